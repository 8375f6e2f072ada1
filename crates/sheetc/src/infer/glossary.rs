//! The things that most games have tables of, in English, Chinese, Korean and Japanese.

/// The words for one kind of thing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct GameThing(&'static str);

pub(super) const ITEM: GameThing = GameThing("item goods 道具 物品 아이템 アイテム");

const THINGS: &[GameThing] = &[
    ITEM,
    GameThing("skill ability spell 技能 스킬 スキル"),
    GameThing("monster enemy mob 怪物 敌人 敵人 몬스터 モンスター エネミー 敵"),
    GameThing("character hero actor 角色 英雄 캐릭터 영웅 キャラクター キャラ"),
    GameThing("unit 单位 單位 유닛 ユニット"),
    GameThing("equipment equip gear 装备 裝備 장비 装備"),
    GameThing("weapon 武器 무기"),
    GameThing("armor armour 防具 방어구"),
    GameThing("quest task mission 任务 任務 퀘스트 미션 クエスト ミッション"),
    GameThing("stage 关卡 關卡 스테이지 ステージ"),
    GameThing("map 地图 地圖 맵 マップ"),
    GameThing("scene 场景 場景 씬 シーン"),
    GameThing("dungeon 副本 던전 ダンジョン"),
    GameThing("chapter 章节 章節 챕터 チャプター"),
    GameThing("buff 增益 버프 バフ"),
    GameThing("effect 效果 特效 효과 이펙트 効果 エフェクト"),
    GameThing("card 卡牌 卡片 카드 カード"),
    GameThing("pet 宠物 寵物 펫 ペット"),
    GameThing("shop store 商店 상점 ショップ"),
    GameThing("building 建筑 建築 건물 建物"),
    GameThing("recipe 配方 레시피 レシピ"),
    GameThing("dialog dialogue 对话 對話 대화 会話"),
    GameThing("event 事件 이벤트 イベント"),
    GameThing("bullet projectile 子弹 子彈 투사체 弾"),
    GameThing("achievement 成就 업적 実績"),
    GameThing("job profession 职业 職業 직업 ジョブ"),
    GameThing("talent 天赋 天賦 특성"),
    GameThing("reward 奖励 獎勵 보상 報酬"),
    GameThing("drop loot 掉落 드랍 드롭 ドロップ"),
    GameThing("sound audio sfx music bgm 音效 사운드 サウンド"),
    GameThing("icon 图标 圖標 아이콘 アイコン"),
    GameThing("window 窗口 界面 윈도우 ウィンドウ"),
    GameThing("npc"),
];

/// What a player is given, or makes things of. These are most often items.
const GOODS: GameThing = GameThing(
    "reward award prize drop loot material ingredient product 奖励 獎勵 掉落 材料 产出 \
     보상 드랍 드롭 재료 報酬 ドロップ 素材",
);
/// What a player pays, which is items or an amount.
const PAYMENT: GameThing =
    GameThing("cost price consume require requirement 消耗 花费 비용 소모 コスト 消費");

impl GameThing {
    /// The thing for which this is a word.
    pub(super) fn called(word: &str) -> Option<Self> {
        let mut things = THINGS.iter().copied();
        things.find(|thing| thing.words().any(|it| it == word))
    }

    /// The same, but `携带技能` is a skill too.
    pub(super) fn at_end_of(word: &str) -> Option<Self> {
        THINGS.iter().copied().find(|thing| thing.ends(word))
    }

    /// Scripts with no spaces glue words together. One character alone ends too many others.
    fn ends(self, word: &str) -> bool {
        let may_be_glued = |it: &str| !it.is_ascii() && it.chars().count() > 1;
        self.words()
            .any(|it| it == word || (word.ends_with(it) && may_be_glued(it)))
    }

    fn words(self) -> impl Iterator<Item = &'static str> {
        self.0.split(' ')
    }
}

pub(super) fn means_goods(word: &str) -> bool {
    GOODS.ends(word)
}

pub(super) fn means_payment(word: &str) -> bool {
    PAYMENT.ends(word)
}
