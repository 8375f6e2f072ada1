//! The types and functions of `catalog::items`.

use std::fmt::Debug;

use catalog::items::{
    Accessory, AffixOption, Armor, AttackParameter, AttackType, Bag, Belt, Category, Category1,
    Category2, ChestGroup, ChestKind, DamageType, DoubleHill, DropGroup, DropTier,
    EquipmentStatusBonusType, Item, ItemAffix, ItemGrade, ItemGroup, Material, Money, Parts,
    PartsAttackParameter, PartsAvailableParts, PartsType, Skill, Slot, Tag, TagKind, Text, Utility,
    UtilityOption, UtilityOptionType, Weapon, WeaponAttackParameter, WeaponAvailableParts,
    WeaponCategory,
};
use catalog::{Iter, List, Map};

use super::Keyed;

implements!(Accessory: Keyed);
const_fns! { Accessory {
    all() -> Iter<Accessory>,
    get(id: &str) -> Option<Accessory>,
} }
accessors! { Accessory {
    id: &'static str,
    category2: Category2,
    name: Text,
    grade: ItemGrade,
    inventory_size: [u8; 2],
    entity_tags: List<Tag>,
    price: u32,
    worth_rarity: u32,
    weight: f32,
    noise_level: f32,
    durability: Option<f32>,
} }

implements!(AffixOption: Copy + Debug + PartialEq);
fields! { AffixOption {
    kind: EquipmentStatusBonusType,
    min: f32,
    max: f32,
} }

implements!(Armor: Keyed);
const_fns! { Armor {
    all() -> Iter<Armor>,
    get(id: &str) -> Option<Armor>,
} }
accessors! { Armor {
    id: &'static str,
    category2: Category2,
    name: Text,
    grade: ItemGrade,
    inventory_size: [u8; 2],
    entity_tags: List<Tag>,
    price: u32,
    worth_rarity: u32,
    weight: f32,
    noise_level: f32,
    durability: Option<f32>,
    defense: f32,
    slash_defense: f32,
    strike_defense: f32,
    pierce_defense: f32,
    physics_absorption: f32,
    element_absorption: f32,
    stagger_value: f32,
    guard_stability: f32,
    parts: List<Slot>,
} }

implements!(AttackParameter: Keyed);
converts_from! { AttackParameter { WeaponAttackParameter, PartsAttackParameter } }
variants! { AttackParameter {
    WeaponAttackParameter(WeaponAttackParameter),
    PartsAttackParameter(PartsAttackParameter),
} }
const_fns! { AttackParameter {
    all() -> Iter<AttackParameter>,
    get(category2: Category2, tier: u8) -> Option<AttackParameter>,
} }
accessors! { AttackParameter {
    category2: Category2,
    name: &'static str,
    tier: u8,
    strength: DoubleHill,
    agility: DoubleHill,
} }

implements!(AttackType: Keyed);
variants! { AttackType { Slash, Pierce, Strike, Shot } }
const_fns! { AttackType { all() -> Iter<AttackType> } }
accessors! { AttackType {
    name: &'static str,
    number: i64,
} }

implements!(Bag: Keyed);
const_fns! { Bag {
    all() -> Iter<Bag>,
    get(id: &str) -> Option<Bag>,
} }
accessors! { Bag {
    id: &'static str,
    category2: Category2,
    name: Text,
    grade: ItemGrade,
    inventory_size: [u8; 2],
    entity_tags: List<Tag>,
    price: u32,
    worth_rarity: u32,
    weight: f32,
    noise_level: f32,
    durability: Option<f32>,
    extra_slot_row_column: [u8; 2],
} }

implements!(Belt: Keyed);
const_fns! { Belt {
    all() -> Iter<Belt>,
    get(id: &str) -> Option<Belt>,
} }
accessors! { Belt {
    id: &'static str,
    category2: Category2,
    name: Text,
    grade: ItemGrade,
    inventory_size: [u8; 2],
    entity_tags: List<Tag>,
    price: u32,
    worth_rarity: u32,
    weight: f32,
    noise_level: f32,
    durability: Option<f32>,
    slot_count: u8,
} }

implements!(Category: Keyed);
const_fns! { Category {
    all() -> Iter<Category>,
    get(category2: Category2) -> Option<Category>,
    by_category1(category1: Category1) -> List<Category>,
} }
accessors! { Category {
    category2: Category2,
    category1: Category1,
    name: Text,
    slot: Option<Slot>,
} }

implements!(Category1: Keyed);
variants! { Category1 { Weapon, Armor, Accessory, Bag, Belt, Utility, Material, Money, Parts } }
const_fns! { Category1 { all() -> Iter<Category1> } }
accessors! { Category1 {
    name: &'static str,
    number: i64,
} }

implements!(Category2: Keyed);
variants! { Category2 {
    Sword, Greatsword, Dagger, Spear, Axe, Mace, Staff, Bow, Helmet, BodyArmor, Gloves, Boots,
    Shield, Ring, Necklace, Charm, Pouch, Backpack, Sash, Girdle, Medicine, Food, Throwable,
    Talisman, Metal, Hide, Herb, Remnant, Coin, Ingot, Blade, Striker, Bowstring, Grip, Guard,
    Tassel,
} }
const_fns! { Category2 { all() -> Iter<Category2> } }
accessors! { Category2 {
    name: &'static str,
    number: i64,
} }

implements!(ChestGroup: Keyed);
const_fns! { ChestGroup {
    all() -> Iter<ChestGroup>,
    get(group_id: &str) -> Option<ChestGroup>,
} }
accessors! { ChestGroup {
    group_id: &'static str,
    drop_worth_value: u32,
    drop_equip_kinds_value: DropTier,
    drop_parts_rate_value: DropTier,
    drop_misc_kinds_value: DropTier,
    drop_grade_value: DropTier,
    drop_money_value: DropTier,
    drop_stack_count_value: u32,
    drop_stack_count_alpha: u32,
    weapon_query_tags: List<Tag>,
    main_parts_query_tags: List<Tag>,
    sub_parts_query_tags: List<Tag>,
    armor_query_tags: List<Tag>,
    misc_query_tags: List<Tag>,
    count: u32,
} }

implements!(ChestKind: Keyed);
variants! { ChestKind { Wood, Jewel, Locked } }
const_fns! { ChestKind { all() -> Iter<ChestKind> } }
accessors! { ChestKind {
    name: &'static str,
    number: i64,
} }

implements!(DamageType: Keyed);
variants! { DamageType { Physical, Magic, Ranged, Holy } }
const_fns! { DamageType { all() -> Iter<DamageType> } }
accessors! { DamageType {
    name: &'static str,
    number: i64,
} }

implements!(DoubleHill: Copy + Debug + PartialEq);
fields! { DoubleHill {
    delta1: f64,
    delta2: f64,
    k1: f64,
    k2: f64,
    n1: f64,
    n2: f64,
} }

implements!(DropGroup: Keyed);
converts_from! { DropGroup { ChestGroup, ItemGroup } }
variants! { DropGroup {
    ChestGroup(ChestGroup),
    ItemGroup(ItemGroup),
} }
const_fns! { DropGroup {
    all() -> Iter<DropGroup>,
    get(group_id: &str) -> Option<DropGroup>,
} }
accessors! { DropGroup {
    group_id: &'static str,
    drop_worth_value: u32,
    drop_equip_kinds_value: DropTier,
    drop_parts_rate_value: DropTier,
    drop_misc_kinds_value: DropTier,
    drop_grade_value: DropTier,
    drop_money_value: DropTier,
    drop_stack_count_value: u32,
    drop_stack_count_alpha: u32,
    weapon_query_tags: List<Tag>,
    main_parts_query_tags: List<Tag>,
    sub_parts_query_tags: List<Tag>,
    armor_query_tags: List<Tag>,
    misc_query_tags: List<Tag>,
} }

implements!(DropTier: Keyed);
const_fns! { DropTier {
    all() -> Iter<DropTier>,
    get(tier: u8) -> Option<DropTier>,
    by_drop_equip_kinds_value(drop_equip_kinds_value: u32) -> Option<DropTier>,
    by_drop_parts_rate_value(drop_parts_rate_value: u32) -> Option<DropTier>,
    by_drop_misc_kinds_value(drop_misc_kinds_value: u32) -> Option<DropTier>,
    by_drop_grade_value(drop_grade_value: u32) -> Option<DropTier>,
    by_drop_money_value(drop_money_value: u32) -> Option<DropTier>,
} }
accessors! { DropTier {
    tier: u8,
    drop_equip_kinds_value: u32,
    drop_parts_rate_value: u32,
    drop_misc_kinds_value: u32,
    drop_grade_value: u32,
    drop_money_value: u32,
    weapon_kinds: [u32; 2],
    parts_rate: Map<u8, f32>,
    armor_kinds: [u32; 5],
    misc_kinds: [u32; 7],
    grade_rates: Map<ItemGrade, f32>,
    none_money_rate: f32,
    min_money: u32,
    max_money: u32,
    chest_kinds: Map<ChestKind, u32>,
} }

implements!(EquipmentStatusBonusType: Keyed);
variants! { EquipmentStatusBonusType {
    Strength, Agility, MaxHealth, MaxStamina, StaminaRecovery, AttackRating, AttackSpeed,
    CriticalRate, StunValue, Defense, GuardStability, StaggerResistance, MoveSpeed, CarryWeight,
} }
const_fns! { EquipmentStatusBonusType { all() -> Iter<EquipmentStatusBonusType> } }
accessors! { EquipmentStatusBonusType {
    name: &'static str,
    number: i64,
} }

implements!(Item: Keyed);
converts_from! { Item { Weapon, Armor, Accessory, Bag, Belt, Utility, Material, Money, Parts } }
variants! { Item {
    Weapon(Weapon),
    Armor(Armor),
    Accessory(Accessory),
    Bag(Bag),
    Belt(Belt),
    Utility(Utility),
    Material(Material),
    Money(Money),
    Parts(Parts),
} }
const_fns! { Item {
    all() -> Iter<Item>,
    get(id: &str) -> Option<Item>,
} }
accessors! { Item {
    id: &'static str,
    category2: Category2,
    name: Text,
    grade: ItemGrade,
    inventory_size: [u8; 2],
    entity_tags: List<Tag>,
    price: u32,
    worth_rarity: u32,
    weight: f32,
    noise_level: f32,
    durability: Option<f32>,
} }

implements!(ItemAffix: Keyed);
const_fns! { ItemAffix {
    all() -> Iter<ItemAffix>,
    get(category1: Category1, category2: Category2, grade: ItemGrade) -> Option<ItemAffix>,
} }
accessors! { ItemAffix {
    category1: Category1,
    category2: Category2,
    grade: ItemGrade,
    able_quantity: u8,
    factor: f32,
    minimum_offset: f32,
    options: List<AffixOption>,
} }

implements!(ItemGrade: Keyed);
variants! { ItemGrade { Poor, Common, Uncommon, Rare, Epic, Legendary, Artifact } }
const_fns! { ItemGrade { all() -> Iter<ItemGrade> } }
accessors! { ItemGrade {
    name: &'static str,
    number: i64,
} }

implements!(ItemGroup: Keyed);
const_fns! { ItemGroup {
    all() -> Iter<ItemGroup>,
    get(group_id: &str) -> Option<ItemGroup>,
} }
accessors! { ItemGroup {
    group_id: &'static str,
    drop_worth_value: u32,
    drop_equip_kinds_value: DropTier,
    drop_parts_rate_value: DropTier,
    drop_misc_kinds_value: DropTier,
    drop_grade_value: DropTier,
    drop_money_value: DropTier,
    drop_stack_count_value: u32,
    drop_stack_count_alpha: u32,
    weapon_query_tags: List<Tag>,
    main_parts_query_tags: List<Tag>,
    sub_parts_query_tags: List<Tag>,
    armor_query_tags: List<Tag>,
    misc_query_tags: List<Tag>,
} }

implements!(Material: Keyed);
const_fns! { Material {
    all() -> Iter<Material>,
    get(id: &str) -> Option<Material>,
} }
accessors! { Material {
    id: &'static str,
    category2: Category2,
    name: Text,
    grade: ItemGrade,
    inventory_size: [u8; 2],
    entity_tags: List<Tag>,
    price: u32,
    worth_rarity: u32,
    weight: f32,
    noise_level: f32,
    durability: Option<f32>,
    stack: u32,
} }

implements!(Money: Keyed);
const_fns! { Money {
    all() -> Iter<Money>,
    get(id: &str) -> Option<Money>,
} }
accessors! { Money {
    id: &'static str,
    category2: Category2,
    name: Text,
    grade: ItemGrade,
    inventory_size: [u8; 2],
    entity_tags: List<Tag>,
    price: u32,
    worth_rarity: u32,
    weight: f32,
    noise_level: f32,
    durability: Option<f32>,
    stack: u32,
} }

implements!(Parts: Keyed);
const_fns! { Parts {
    all() -> Iter<Parts>,
    get(id: &str) -> Option<Parts>,
} }
accessors! { Parts {
    id: &'static str,
    category2: Category2,
    name: Text,
    grade: ItemGrade,
    inventory_size: [u8; 2],
    entity_tags: List<Tag>,
    price: u32,
    worth_rarity: u32,
    weight: f32,
    noise_level: f32,
    durability: Option<f32>,
    parts_type: PartsType,
    available_parts: List<PartsAvailableParts>,
} }

implements!(PartsAttackParameter: Keyed);
const_fns! { PartsAttackParameter {
    all() -> Iter<PartsAttackParameter>,
    get(category2: Category2, tier: u8) -> Option<PartsAttackParameter>,
} }
accessors! { PartsAttackParameter {
    category2: Category2,
    name: &'static str,
    tier: u8,
    strength: DoubleHill,
    agility: DoubleHill,
} }

implements!(PartsAvailableParts: Keyed);
converts_from! { PartsAvailableParts { WeaponCategory, Tag } }
variants! { PartsAvailableParts {
    WeaponCategory(WeaponCategory),
    Tag(Tag),
} }

implements!(PartsType: Keyed);
variants! { PartsType { MainParts, SubParts, Ornament } }
const_fns! { PartsType { all() -> Iter<PartsType> } }
accessors! { PartsType {
    name: &'static str,
    number: i64,
} }

implements!(Skill: Keyed);
const_fns! { Skill {
    all() -> Iter<Skill>,
    get(id: &str) -> Option<Skill>,
} }
accessors! { Skill {
    id: &'static str,
    name: Text,
} }

implements!(Slot: Keyed);
variants! { Slot {
    MainHand, OffHand, Head, Torso, Hands, Legs, Feet, Neck, Finger, Trinket, Back, Waist,
} }
const_fns! { Slot { all() -> Iter<Slot> } }
accessors! { Slot {
    name: &'static str,
    number: i64,
} }

implements!(Tag: Keyed);
const_fns! { Tag {
    all() -> Iter<Tag>,
    get(id: &str) -> Option<Tag>,
} }
accessors! { Tag {
    id: &'static str,
    kind: TagKind,
    name: Text,
} }

implements!(TagKind: Keyed);
variants! { TagKind { Region, Concept, Culture } }
const_fns! { TagKind { all() -> Iter<TagKind> } }
accessors! { TagKind {
    name: &'static str,
    number: i64,
} }

implements!(Text: Keyed);
const_fns! { Text {
    all() -> Iter<Text>,
    get(id: &str) -> Option<Text>,
} }
accessors! { Text {
    id: &'static str,
    ko: &'static str,
    en: &'static str,
} }

implements!(Utility: Keyed);
const_fns! { Utility {
    all() -> Iter<Utility>,
    get(id: &str) -> Option<Utility>,
} }
accessors! { Utility {
    id: &'static str,
    category2: Category2,
    name: Text,
    grade: ItemGrade,
    inventory_size: [u8; 2],
    entity_tags: List<Tag>,
    price: u32,
    worth_rarity: u32,
    weight: f32,
    noise_level: f32,
    durability: Option<f32>,
    stack: u32,
    pre_delay: f32,
    effect_duration: f32,
    options: List<UtilityOption>,
} }

implements!(UtilityOption: Copy + Debug + PartialEq);
fields! { UtilityOption {
    kind: UtilityOptionType,
    value: f32,
} }

implements!(UtilityOptionType: Keyed);
variants! { UtilityOptionType {
    RestoreHealth, RestoreStamina, HealthPerSecond, StaminaPerSecond, CurePoison, AttackBoost,
    DefenseBoost, MuffleNoise, Damage, FireDamage, Stun, Blind,
} }
const_fns! { UtilityOptionType { all() -> Iter<UtilityOptionType> } }
accessors! { UtilityOptionType {
    name: &'static str,
    number: i64,
} }

implements!(Weapon: Keyed);
const_fns! { Weapon {
    all() -> Iter<Weapon>,
    get(id: &str) -> Option<Weapon>,
} }
accessors! { Weapon {
    id: &'static str,
    category2: Category2,
    name: Text,
    grade: ItemGrade,
    inventory_size: [u8; 2],
    entity_tags: List<Tag>,
    price: u32,
    worth_rarity: u32,
    weight: f32,
    noise_level: f32,
    durability: Option<f32>,
    available_parts: List<WeaponAvailableParts>,
    attack_type: AttackType,
    damage_type: DamageType,
    attack_rating: [i32; 5],
    damage_deviation: f32,
    hitted_value: [i32; 5],
    hitted_deviation: f32,
    stun_value: [i32; 5],
    stun_deviation: f32,
    critical_rate: f32,
    critical_deviation: f32,
    front_fatal_damage_rate: f32,
    back_fatal_damage_rate: f32,
    sprint_attack_damage_rate: f32,
    charge_attack_damage_rate: f32,
    element_type: Option<&'static str>,
    element_damage: i32,
    range: f32,
    attacks_per_second: f32,
    stamina_cost: u32,
    combat_skill: Skill,
} }

implements!(WeaponAttackParameter: Keyed);
const_fns! { WeaponAttackParameter {
    all() -> Iter<WeaponAttackParameter>,
    get(category2: Category2, tier: u8) -> Option<WeaponAttackParameter>,
} }
accessors! { WeaponAttackParameter {
    category2: Category2,
    name: &'static str,
    tier: u8,
    strength: DoubleHill,
    agility: DoubleHill,
} }

implements!(WeaponAvailableParts: Keyed);
converts_from! { WeaponAvailableParts { Parts, Tag } }
variants! { WeaponAvailableParts {
    Parts(Parts),
    Tag(Tag),
} }

implements!(WeaponCategory: Keyed);
const_fns! { WeaponCategory {
    all() -> Iter<WeaponCategory>,
    get(id: &str) -> Option<WeaponCategory>,
    by_category2(category2: Category2) -> Option<WeaponCategory>,
} }
accessors! { WeaponCategory {
    id: &'static str,
    category2: Category2,
    main_part_slots: u8,
    sub_part_slots: u8,
} }
