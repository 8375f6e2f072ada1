//! `sheetc init` on a Luban project.

use serde_json::json;

use crate::support::{Folder, NOTHING, assert_contains, assert_lacks, workbook};

const CONF: &str = "\u{FEFF}{
    // Comments and trailing commas are allowed.
    \"groups\": [{\"names\": [\"c\"], \"default\": true}, {\"names\": [\"s\"], \"default\": true},],
    \"schemaFiles\": [
        {\"fileName\": \"Defines\", \"type\": \"\"}, /* XML */
        {\"fileName\": \"Tables\", \"type\": \"table\"},
        {\"fileName\": \"Beans\", \"type\": \"bean\"},
        {\"fileName\": \"Enums\", \"type\": \"enum\"},
    ],
    \"dataDir\": \"Datas\",
    \"targets\": [{\"name\": \"client\", \"groups\": [\"c\"]}, {\"name\": \"server\", \"groups\": [\"s\"]}],
}";

fn luban(xml: &str, files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new(files);
    folder.write("luban.conf", CONF);
    folder.write("Defines/game.xml", format!("<module>{xml}</module>"));
    folder
}

/// Runs `init`, and gives what it said.
fn init(folder: &Folder) -> String {
    folder.sheetc("init .").exits_with(0).err
}

#[test]
fn a_marked_file_defines_its_table_and_blanks_are_zero() {
    let sheet = "##var,id,name,name@en,#memo,price#default=5,tags,rate\n\
                 ##type,int,string,,,int,\"(list#sep=|/),string\",float?\n\
                 ##group,,c,,,s,,\n\
                 ##,,Shown in the shop,,,,,\n\
                 ,1,도끼,Axe,heavy,,\"a,b|c/d\",null\n\
                 ##,2,dropped,,,,,\n\
                 dev,3,,,,0,,0.5\n";
    let folder = luban("", &[("Datas/shop/#Item-goods.csv", sheet)]);
    init(&folder);
    let expected = json!({ "Item": [
        { "id": 1, "name": "도끼", "name_en": "Axe", "price": 5, "tags": ["a,b", "c", "d"], "rate": null },
        { "id": 3, "name": "", "name_en": "", "price": 0, "tags": [], "rate": 0.5 },
    ] });
    assert_eq!(folder.export(), expected);
    assert_eq!(folder.findings(), ["skipped-row B6"]);
    assert_contains(&folder.read("sheetc.toml"), "Shown in the shop");

    let client = folder.sheetc("export --target client").exits_with(0).out;
    assert_contains(&client, "Axe");
    assert_lacks(&client, "price");
}

#[test]
fn beans_inherit_across_modules_and_those_with_children_are_unions() {
    let xml = r#"
        <module name="fx">
            <bean name="Effect"><var name="chance" type="int"/>
                <bean name="Harm"><bean name="Burn" alias="화상"><var name="turns" type="int"/></bean></bean>
            </bean>
        </module>
        <module name="skill">
            <bean name="Heal" parent="fx.Effect"><var name="amount" type="int"/></bean>
            <bean name="Named"><var name="id" type="int"/></bean>
            <bean name="Skill" parent="Named"><var name="effects" type="(list#sep=;),(fx.Effect#sep=,)"/></bean>
            <table name="TbSkill" value="Skill" input="SKILLS.csv"/>
        </module>"#;
    let sheet = "##var,id,effects,unused\n,1,\"화상,50,3;skill.Heal,100,7\",x\n";
    let folder = luban(xml, &[("Datas/skills.csv", sheet)]);
    init(&folder);
    let effects = json!([
        { "Burn": { "chance": 50, "turns": 3 } },
        { "Heal": { "chance": 100, "amount": 7 } },
    ]);
    assert_eq!(folder.export()["Skill"][0]["effects"], effects);
    assert_eq!(folder.findings(), NOTHING);
}

#[test]
fn a_table_of_a_bean_with_children_has_a_table_for_each() {
    let xml = r#"
        <bean name="Base"><var name="id" type="int"/>
            <bean name="Sword" alias="검"><var name="attack" type="int"/></bean>
            <bean name="Item"><var name="heal" type="int"/></bean>
        </bean>
        <table name="TbItem" value="Base" input="items.csv"/>"#;
    let sheet = "##var,$type,id,attack,heal\n,검,1,7,\n,Item,2,,30\n";
    let folder = luban(xml, &[("Datas/items.csv", sheet)]);
    assert_contains(&init(&folder), "`Item` is called `Item2`");
    let export = folder.export();
    assert_eq!(export["Sword"], json!([{ "id": 1, "attack": 7 }]));
    assert_eq!(export["Item2"], json!([{ "id": 2, "heal": 30 }]));
}

#[test]
fn definitions_in_sheets_are_read_and_enums_stay_in_theirs() {
    let tables = "##var,full_name,value_type,define_from_excel,input,index,mode\n\
                  ,loot.TbChest,Chest,false,chests,,\n";
    let beans = "##var,full_name,[*fields,fields]\n##var,,name,type\n\
                 ,loot.Drop,grade,Grade\n,,count,int\n\
                 ,loot.Chest,id,int\n,,drops,\"list,Drop\"\n,,access,Access\n";
    let enums = "##var,full_name,flags,[*items,,items]\n##var,,,name,alias,value\n\
                 ,loot.Grade,,Common,일반,\n,,,Rare,,5\n\
                 ,loot.Access,true,Read,,1\n,,,Write,,0x2\n";
    let chests = "##var,id,[*drops,drops],access\n##var,,count,grade,\n\
                  ,1,2,일반,Read|Write\n,,0x1,5,\n";
    let folder = luban(
        "",
        &[
            ("Tables/tables.csv", tables),
            ("Beans/beans.csv", beans),
            ("Enums/enums.csv", enums),
            ("Datas/chests/wood.csv", chests),
        ],
    );
    init(&folder);
    let drops = json!([{ "grade": "Common", "count": 2 }, { "grade": "Rare", "count": 1 }]);
    let expected = json!([{ "id": 1, "drops": drops, "access": ["Read", "Write"] }]);
    assert_eq!(folder.export()["Chest"], expected);
    assert_eq!(folder.findings(), NOTHING);

    folder.append("Enums/enums.csv", ",,,Open,,4\n");
    folder.write(
        "Datas/chests/zinc.csv",
        chests.replace(",1,2,일반,Read|Write", ",2,2,Rare,Open"),
    );
    assert_eq!(folder.export()["Chest"][1]["access"], json!(["Open"]));
}

#[test]
fn merged_headers_and_column_sheets_are_read() {
    let xml = r#"
        <bean name="Size"><var name="w" type="int"/><var name="h" type="int"/></bean>
        <bean name="Room"><var name="id" type="int"/><var name="size" type="Size"/></bean>
        <table name="TbRoom" value="Room" input="Sheet1@rooms.xlsx"/>
        <table name="TbRules" value="Rules" mode="one" readSchemaFromFile="1" input="rules.csv"/>"#;
    let rules = "##column#var,##type,##,\nlives,int,At the start,3\n";
    let folder = luban(xml, &[("Datas/rules.csv", rules)]);
    let rooms = workbook(|sheet| {
        sheet.write_row(0, 0, ["##var", "id"]).unwrap();
        sheet
            .merge_range(0, 2, 0, 3, "size", &Default::default())
            .unwrap();
        sheet.write_row(1, 1, [1, 4, 5]).unwrap();
    });
    folder.write("Datas/rooms.xlsx", rooms);
    init(&folder);
    let expected =
        json!({ "Room": [{ "id": 1, "size": { "w": 4, "h": 5 } }], "Rules": { "lives": 3 } });
    assert_eq!(folder.export(), expected);
}

const CHECKED: &str = r#"
    <bean name="Item"><var name="id" type="int"/><var name="level" type="int#range=[1,9]"/></bean>
    <bean name="Cost" sep=":">
        <var name="item" type="int#ref=TbItem"/><var name="spare" type="int#ref=TbItem"/>
        <var name="count" type="int#range=(0,]"/>
    </bean>
    <bean name="Shop">
        <var name="id" type="int"/>
        <var name="gift" type="int#ref=TbItem?"/>
        <var name="costs" type="(list#sep=;#size=[1,2]),Cost"/>
    </bean>
    <table name="TbItem" value="Item" input="items.csv"/>
    <table name="TbShop" value="Shop" input="shops.csv"/>"#;

fn checked(items: &str, shops: &str) -> Folder {
    let items = format!("##var,id,level\n{items}\n");
    let shops = format!("##var,id,gift,costs\n{shops}\n");
    luban(
        CHECKED,
        &[("Datas/items.csv", &items), ("Datas/shops.csv", &shops)],
    )
}

#[test]
fn validators_become_checks() {
    let folder = checked(",1,9", ",1,0,1:1:1");
    init(&folder);
    assert_eq!(folder.findings(), NOTHING);
    assert_eq!(folder.export()["Shop"][0]["gift"], 0);

    folder.append("Datas/items.csv", ",2,10\n");
    folder.append(
        "Datas/shops.csv",
        ",2,7,1:1:1\n,3,1,7:1:1\n,4,1,1:1:0\n,5,1,\n",
    );
    let expected = [
        "out-of-range C3",
        "failed-rule C3",
        "dangling-ref D4",
        "failed-rule D5",
        "failed-rule D6",
    ];
    assert_eq!(folder.findings(), expected);
}

#[test]
fn a_check_that_fails_already_is_a_warning_and_only_that_one() {
    let folder = checked(",1,10", ",1,0,1:7:1");
    let said = init(&folder);
    assert_contains(&said, "`range=[1,9]` of `TbItem.level` is only a warning");
    assert_contains(&said, "`Cost.spare` has its key's type");
    assert_contains(&folder.read("sheetc.toml"), "item = \"Ref<Item>\"");
    let summary = folder.check().summary();
    assert_eq!((summary.errors, summary.warnings), (0, 2));
}

#[test]
fn what_cannot_be_carried_over_is_named_and_the_rest_exports() {
    let xml = r#"
        <bean name="Tree"><var name="children" type="list,Tree"/></bean>
        <bean name="Loop" parent="Loop2"/><bean name="Loop2" parent="Loop"/>
        <bean name="Npc">
            <var name="id" type="int"/><var name="all" type="int#ref=TbScript"/>
            <var name="tree" type="Tree"/><var name="odd" type="Nothing"/>
        </bean>
        <table name="TbNpc" value="Npc" input="npcs.csv"/>
        <table name="TbScript" value="Npc" input="scripts"/>
        <table name="TbLoop" value="Loop" input="npcs.csv"/>"#;
    let npcs = "##var,id,all,tree,odd\n,1,4,},x\n,1,5,},y\n";
    let folder = luban(
        xml,
        &[("Datas/npcs.csv", npcs), ("Datas/scripts/a.lua", "")],
    );
    let said = init(&folder);
    for remark in [
        "left out the table `TbScript`: it has data in Datas/scripts/a.lua",
        "left out the table `TbLoop`",
        "left out `ref=TbScript` of `Npc.all`",
        "`TbNpc.tree` is read as text: `Tree` can hold itself",
        "there is no type called `Nothing`",
        "the table `TbNpc` is a plain list",
    ] {
        assert_contains(&said, remark);
        assert_contains(&folder.read("sheetc.toml"), remark);
    }
    assert_eq!(folder.export()["Npc"][1]["all"], 5);

    std::fs::remove_file(folder.join("sheetc.toml")).unwrap();
    let in_korean = folder.sheetc("init . --lang ko").err;
    assert_contains(&in_korean, "`TbScript` 테이블을 제외했습니다");
}

#[test]
fn a_union_loses_only_the_leaves_that_hold_it() {
    let xml = r#"
        <bean name="Test">
            <bean name="Level"><var name="least" type="int"/></bean>
            <bean name="All"><var name="tests" type="list,Test"/></bean>
        </bean>"#;
    let sheet = "##var,id,[first,first],*more\n##type,int,Test,,\"list,Test#sep=:\"\n\
                 ##var,,$type,$value,\n,1,Level,3,Level:4\n";
    let folder = luban(xml, &[("Datas/#Gate.csv", sheet)]);
    assert_contains(&init(&folder), "left out `All`: `Test` can hold itself");
    let gate = &folder.export()["Gate"][0];
    assert_eq!(gate["first"], json!({ "Level": { "least": 3 } }));
    assert_eq!(gate["more"], json!([{ "Level": { "least": 4 } }]));
}

#[test]
fn a_malformed_definition_is_reported_with_its_line() {
    let sheet = [("Datas/#Item.csv", "##var,id\n##type,int\n,1\n")];
    let folder = luban("\n<bean name=\"A\">\n</enum>", &sheet);
    assert_contains(&folder.sheetc("init .").exits_with(2).err, "game.xml:3");
    folder.write("luban.conf", "/* a\nb */ {\n\"dataDir\" \"Datas\"}");
    assert_contains(&folder.sheetc("init .").exits_with(2).err, "luban.conf:3");
    assert!(!folder.join("sheetc.toml").exists());
}

#[test]
fn check_says_that_init_translates_a_luban_project() {
    let folder = luban("", &[("Datas/#Item.csv", "##var,id\n##type,int\n,1\n")]);
    assert_contains(&folder.sheetc("check .").err, "`sheetc init .` translates");
    init(&folder);
    assert_eq!(folder.sheetc("check .").err, "");
}
