//! What rules cost, counted in visits, and that sparing work changes no finding.

use super::*;
use crate::pipeline::analyse;

const ROWS: usize = 100;

/// Each `ALL` stands for the whole table.
const CONDITIONS: &[&str] = &[
    "price <= ALL.map(|it| it.price).max()",
    "price * 2 <= ALL.map(|it| it.price).max()",
    "weight * 90 > ALL.filter(|it| it.id > 60).sum(|it| it.price + it.weight)",
    "ALL.all(|a| a.price < ALL.max(|b| b.price))",
    "ALL.count(|a| a.id > 40 && a.price * 2 > ALL.max(|b| b.weight)) < price",
    "ALL.map(|it| it.weight).contains(price)",
    "[price, weight].all(|x| x * 99 > ALL.sum(|it| it.weight))",
    "ALL.count(|it| it.price == price) == 1",
    "price < ALL.sum(|it| 1 / it.weight)",
    "price < ALL.filter(|it| it.id > 999).max(|it| it.price)",
];

fn project(rule: &str, most_weight: usize) -> [String; 2] {
    let schema = format!(
        "format = 1
        [tables.Item]
        source = 'items.csv'
        key = 'id'
        rules = [{{ {rule} }}]
        [tables.Item.columns]
        id = 'u32'
        kind = 'u32'
        price = 'u32'
        weight = {{ type = 'u32', max = {most_weight} }}"
    );
    let mut sheet = "id,kind,price,weight\n".to_owned();
    for id in 0..ROWS {
        sheet += &format!("{id},{},{},{}\n", id % 3, id * 7 % 83, id % 71);
    }
    [schema, sheet]
}

/// All that the findings of a rule say, apart from the rule's own text.
fn findings_of(rule: &str, all: &str, most_weight: usize) -> Vec<String> {
    let [schema, sheet] = project(&rule.replace("ALL", all), most_weight);
    let analysis = analyse(&[("sheetc.toml", &schema), ("items.csv", &sheet)]);
    assert_eq!(
        analysis.catalog.schema.tables[0].assertions.len(),
        1,
        "{rule}"
    );
    let findings = analysis.findings.iter();
    findings
        .map(|finding| format!("{finding:?}").replace(all, "ALL"))
        .collect()
}

fn assert_same_as_without_invariants(rule: &str) {
    // It is the whole table too, but it seems to depend on the row.
    let subject = if rule.contains("group_by") {
        "rows"
    } else {
        "self"
    };
    let varying =
        format!("(if [{subject}].all(|_| true) {{ Item::all() }} else {{ Item::all() }})");
    for most_weight in [69, 99] {
        let once = findings_of(rule, "Item::all()", most_weight);
        assert_eq!(once, findings_of(rule, &varying, most_weight), "{rule}");
    }
}

#[test]
fn working_out_an_invariant_once_changes_no_finding() {
    for condition in CONDITIONS {
        assert_same_as_without_invariants(&format!("assert = '{condition}'"));
    }
    let condition = "rows.sum(|row| row.price / ALL.max(|it| it.weight)) < 2";
    assert_same_as_without_invariants(&format!("assert = '{condition}', group_by = 'kind'"));
}

/// Whether a rule can be checked with this much fuel.
fn gets_by(condition: &str, fuel: usize) -> bool {
    let condition = condition.replace("ALL", "Item::all()");
    let [schema, sheet] = project(&format!("assert = '{condition}'"), ROWS);
    let catalog = analyse(&[("sheetc.toml", &schema), ("items.csv", &sheet)]).catalog;
    let table = &catalog.schema.tables[0];
    let rule = &table.assertions[0];
    let wrong_cells = HashSet::new();
    let run = RuleRun {
        catalog: &catalog,
        table,
        rule,
        reporter: FailureReporter::new(&catalog, table, rule, &wrong_cells),
    };
    let rows: Vec<RowId> = catalog.rows(table.id).collect();
    let subjects: Vec<&[RowId]> = rows.chunks(1).collect();
    run.check_with_fuel(&subjects, fuel as u64).is_some()
}

#[test]
fn what_does_not_depend_on_the_row_is_visited_once() {
    assert!(gets_by("price <= ALL.map(|it| it.price).max()", 2 * ROWS));
    assert!(gets_by(
        "ALL.all(|a| a.price <= ALL.max(|b| b.price))",
        2 * ROWS
    ));
}

#[test]
fn a_search_for_each_row_needs_fuel_for_each_pair() {
    let condition = "ALL.count(|it| it.id == id) == 1";
    assert!(gets_by(condition, ROWS * ROWS));
    assert!(!gets_by(condition, ROWS * ROWS - 1));
}

#[test]
fn a_rule_is_refused_if_the_rows_that_are_tried_first_are_too_costly() {
    let costly_at = |id| format!("id != {id} || ALL.count(|it| it.id == id) == 1");
    let tried = SUBJECTS_PER_TRIAL / 2;
    assert!(!gets_by(&costly_at(tried), 2 * ROWS));
    assert!(gets_by(&costly_at(tried + 1), 2 * ROWS));
}
