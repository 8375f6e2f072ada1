//! The comments in an inferred project file. They are in English only, because the same sheets must
//! give the same file in every locale.

use super::hypothesis::{
    ColumnDoubt, LayoutDoubt, NumberAmbiguity, ReferenceObstacle, TableDoubt, TagTarget,
};
use super::sheets::LeftOutSheet;
use crate::diagnostic::quoted;

pub(super) const OPENING: &str =
    "Inferred from the sheets. A comment marks each guess that is worth a look.";

/// More cells would not fit at the end of a column's line.
const MOST_LISTED_CELLS: usize = 4;

pub(super) fn left_out(sheet: &LeftOutSheet) -> String {
    format!("Left out: {}: {}.", sheet.place, sheet.why.text().en)
}

/// A sentence to stand above a table.
pub(super) fn table_doubt(doubt: &TableDoubt) -> String {
    match doubt {
        TableDoubt::DescriptionRow { number } => {
            format!("Row {number} is taken to describe the columns.")
        }
        TableDoubt::StrayRow { number } => {
            format!("Row {number} is unlike the others, and is taken for a mistake.")
        }
        TableDoubt::NoHeaders => {
            "The first row is like the others, so the columns go by their letters.".to_owned()
        }
        TableDoubt::UnnameableHeader { header } => {
            let header = quoted(header);
            format!("The header {header} has `{{}}` in it, so it is not read.")
        }
        TableDoubt::HeaderRows { first, last } => {
            format!("Rows {first} to {last} are taken to be the headers.")
        }
        TableDoubt::SharesItsSheet => {
            "It is taken to be one of several tables on its sheet.".to_owned()
        }
        TableDoubt::JoinedSheets { sheets } => {
            format!("{sheets} sheets have the same headers, and are taken to be one table.")
        }
        TableDoubt::RepeatedKeys { repeats, rows } => {
            format!("{repeats} of {rows} rows repeat an earlier key.")
        }
    }
}

/// A phrase to stand at the end of a column's line.
pub(super) fn column_doubt(doubt: &ColumnDoubt) -> String {
    match doubt {
        ColumnDoubt::AlwaysEmpty => "always empty".to_owned(),
        ColumnDoubt::AmbiguousNumbers(ambiguity) => {
            format!("kept as typed; {}", choices(*ambiguity))
        }
        ColumnDoubt::TakenApartDespiteType => {
            "taken apart, though the row of types calls it text".to_owned()
        }
        ColumnDoubt::TextAmongNumbers { cells } => {
            let listed = cells.iter().take(MOST_LISTED_CELLS);
            let listed: Vec<String> = listed.map(ToString::to_string).collect();
            format!("numbers, except at {}", listed.join(", "))
        }
        ColumnDoubt::ReferenceByName => "guessed mostly from the name".to_owned(),
        ColumnDoubt::ReferenceByValues => "guessed mostly from the values".to_owned(),
        ColumnDoubt::ValuesNameNoRow { misses, values } => {
            format!("{misses} of {values} different values name no row")
        }
        ColumnDoubt::UnstatedReference {
            tables,
            found,
            values,
            obstacle,
        } => {
            let tables = tables.join(", ");
            let obstacle = reference_obstacle(*obstacle);
            format!(
                "may be a Ref<{tables}>: {found} of {values} different values are found, but {obstacle}"
            )
        }
        ColumnDoubt::TargetDependsOn { by, targets } => {
            let targets: Vec<String> = targets.iter().map(tag_target).collect();
            format!(
                "depends on {}, which `by` can state: {}",
                quoted(by),
                targets.join(", ")
            )
        }
        ColumnDoubt::NoValueIsAKey { table } => {
            format!("named like a Ref<{table}>, but no value is a key there")
        }
    }
}

fn choices(ambiguity: NumberAmbiguity) -> &'static str {
    match ambiguity {
        NumberAmbiguity::ThousandsOrLists => "use u32 for thousands, or Vec<u32> for lists",
        NumberAmbiguity::DecimalsOrLists => "use f64 for decimals, or Vec<u32> for lists",
        NumberAmbiguity::DecimalsOrThousands => {
            "use f64 for decimals, or u32 with decimal = \",\" for thousands"
        }
        NumberAmbiguity::DecimalsOrVersions => "use f64 if 1.10 is the same as 1.1",
    }
}

fn reference_obstacle(obstacle: ReferenceObstacle) -> &'static str {
    match obstacle {
        ReferenceObstacle::MayBeChance => "that may be chance",
        ReferenceObstacle::IdsFromElsewhere => "others seem to belong elsewhere",
        ReferenceObstacle::IgnoresCase => "some only in another case of letters",
        ReferenceObstacle::MarkerInAPart => "a part of a cell or of a key names no row on purpose",
        ReferenceObstacle::TablesOverlap => "the tables share keys, or their keys differ in type",
        ReferenceObstacle::ValueOfAnotherType => "another could be no key there",
        ReferenceObstacle::IsATarget => "other columns refer to this one",
        ReferenceObstacle::TargetIsNested => "the ids there are a field of a struct",
    }
}

fn tag_target(target: &TagTarget) -> String {
    format!(
        "Ref<{}> for {}",
        target.tables.join(", "),
        quoted(&target.tag)
    )
}

/// A phrase to stand at the end of a field's line.
pub(super) fn layout_doubt(doubt: LayoutDoubt) -> &'static str {
    match doubt {
        LayoutDoubt::Span => "taken to run on into the columns with no header",
        LayoutDoubt::UnnamedFields => "the sheet does not name the fields",
        LayoutDoubt::OverRows => "a row with no key is taken to continue the one above",
        LayoutDoubt::Union => "taken for a union, because the values differ in kind by their tag",
    }
}
