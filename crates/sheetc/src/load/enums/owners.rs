//! Which rows of a shared sheet belong to an enum, going by the `enum` column.

use indexmap::IndexSet;

use super::sheet::{EnumRow, EnumSheet};
use crate::diagnostic::facts::enum_sheet::EnumSheetFault;
use crate::diagnostic::{Finding, Location};
use crate::load::part::Part;
use crate::schema::{FieldId, Item};
use crate::suggest::{closest, loose};

pub(super) struct OwnRows<'a> {
    pub(super) rows: Vec<EnumRow<'a>>,
    /// Whether it is known of every row whose it is.
    pub(super) is_whole: bool,
    /// What the `enum` column says of the other rows.
    pub(super) other_owners: Vec<String>,
}

#[derive(Clone, Copy)]
enum RowOwner {
    NotStated,
    /// It is not known, and that has been reported.
    Unknown,
    ThisEnum,
    AnotherEnum,
}

/// A cell of the `enum` column, such as `Grade` or `item.Grade`.
struct OwnerName<'a> {
    /// The loose form of all of it, with no dots.
    whole: String,
    last_step: &'a str,
    loose_last_step: String,
}

/// How well an [`OwnerName`] names an enum. The better match wins where names collide.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum OwnerMatch {
    LastStep,
    Whole,
}

/// An enum that reads the sheet, in the forms in which its name is compared.
struct SharingEnum<'a> {
    item: &'a Item,
    name: String,
    name_with_module: String,
}

/// `all` has the sheets of every enum, this one's included.
pub(super) fn own_rows<'a>(
    sheet: &'a EnumSheet,
    all: &[EnumSheet],
    findings: &mut Vec<Finding>,
) -> OwnRows<'a> {
    let mut rows = Vec::new();
    let mut is_whole = true;
    let mut other_owners = IndexSet::new();
    for part in sheet.parts() {
        let Some(column) = sheet.source.owner else {
            rows.extend(sheet.rows_in(part));
            continue;
        };
        let sharing = enums_sharing(part, all);
        let mut owner = RowOwner::NotStated;
        for row in sheet.rows_in(part) {
            if let Some(stated) = stated_owner(row, column, sheet.item(), &sharing, findings) {
                owner = stated;
            }
            match owner {
                RowOwner::NotStated => {
                    findings.push(Finding::new(EnumSheetFault::NoOwner, row.locate(column)));
                    owner = RowOwner::Unknown;
                    is_whole = false;
                }
                RowOwner::Unknown => is_whole = false,
                RowOwner::ThisEnum => rows.push(row),
                RowOwner::AnotherEnum => other_owners.extend(row.text(column)),
            }
        }
    }
    rows.retain(|row| row.describes_variant());
    OwnRows {
        rows,
        is_whole,
        other_owners: other_owners.into_iter().map(str::to_owned).collect(),
    }
}

fn enums_sharing<'a>(part: &Part, all: &'a [EnumSheet]) -> Vec<SharingEnum<'a>> {
    let sheet = part.grid().whole();
    let is_in_sheet = |other: &Part| other.is_in_sheet_of(&sheet);
    let sharing = all
        .iter()
        .filter(|other| other.parts().iter().any(is_in_sheet));
    sharing
        .map(|other| SharingEnum {
            item: other.item(),
            name: loose(&other.item().name),
            name_with_module: loose(&other.item().joined("")),
        })
        .collect()
}

/// Whose a row is, unless its cell is empty. A misspelt name is reported and read as what it meant.
fn stated_owner(
    row: EnumRow<'_>,
    column: FieldId,
    this: &Item,
    sharing: &[SharingEnum<'_>],
    findings: &mut Vec<Finding>,
) -> Option<RowOwner> {
    if row.is_invalid(column) {
        return Some(RowOwner::Unknown);
    }
    let text = row.name(column)?;
    let name = OwnerName::of(&text);
    let best = sharing.iter().filter_map(|other| name.matches(other)).max();
    let is_own = if best.is_some() {
        let mut own = sharing.iter().filter(|other| other.item == this);
        own.any(|own| name.matches(own) == best)
    } else {
        let names = sharing.iter().map(|other| &*other.item.name);
        let is_misspelt = closest(name.last_step, names) == Some(&*this.name);
        if is_misspelt {
            findings.push(misspelt_owner(&text, this, row.locate(column)));
        }
        is_misspelt
    };
    Some(if is_own {
        RowOwner::ThisEnum
    } else {
        RowOwner::AnotherEnum
    })
}

fn misspelt_owner(value: &str, meant: &Item, cell: Location) -> Finding {
    let fault = EnumSheetFault::MisspeltOwner {
        value: value.to_owned(),
        enum_name: meant.name.clone(),
    };
    let steps_before = value.rfind('.').map_or("", |dot| &value[..=dot]);
    Finding::new(fault, cell)
        .with_value(value)
        .suggesting(Some(format!("{steps_before}{}", meant.name)))
}

impl<'a> OwnerName<'a> {
    fn of(text: &'a str) -> Self {
        let last_step = text.rsplit('.').next().unwrap_or(text);
        Self {
            whole: loose(&text.replace('.', "")),
            last_step,
            loose_last_step: loose(last_step),
        }
    }

    fn matches(&self, other: &SharingEnum<'_>) -> Option<OwnerMatch> {
        if self.whole == other.name || self.whole == other.name_with_module {
            Some(OwnerMatch::Whole)
        } else if self.loose_last_step == other.name {
            Some(OwnerMatch::LastStep)
        } else {
            None
        }
    }
}
