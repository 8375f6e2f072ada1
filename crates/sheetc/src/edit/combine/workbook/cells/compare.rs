//! The three versions of a cell, and what the result is to hold.

use crate::diagnostic::Address;

use crate::edit::combine::layout::{Side, Three, Version};
use crate::edit::combine::pick::Pick;
use crate::edit::combine::workbook::formula::{Block, Formula, Host, reconcile};
use crate::edit::combine::workbook::looks::{Look, TakenAspects};
use crate::edit::combine::workbook::read::{
    FormulaKind, Sheet, SheetCell, SheetFormula, Text, Value,
};
use crate::edit::combine::workbook::sources::TabSources;

/// Spreadsheet programs keep 15 digits of a number, and some write more.
const LAST_DIGIT: f64 = 1e-14;

/// A cell of one version.
#[derive(Clone, Copy)]
pub(super) struct OwnCell<'a> {
    pub(super) sheet: &'a Sheet,
    pub(super) address: Address,
    /// There is none if the sheet does not list it.
    pub(super) cell: Option<&'a SheetCell>,
    /// Its own, or else its row's or its column's.
    pub(super) style: u32,
}

impl<'a> OwnCell<'a> {
    #[inline]
    pub(super) fn formula(&self) -> Option<&'a SheetFormula> {
        self.sheet.formula(self.cell?)
    }
}

pub(super) enum Content<'a> {
    Value(Value<'a>),
    /// A result of an array formula in another cell.
    Spilled,
    Formula(Box<CellFormula>),
}

/// A formula that points at the result's cells.
#[derive(Clone)]
pub(crate) struct CellFormula {
    pub(super) formula: Formula,
    /// What it fills, if it is an array formula.
    pub(super) array: Option<Block>,
}

/// Whose content a cell gets.
pub(super) struct Verdict {
    pub(super) pick: Pick,
    /// A formula that has the changes of both.
    pub(super) reconciled: Option<CellFormula>,
}

pub(super) struct CellView<'a> {
    pub(super) tab: &'a TabSources<'a>,
    pub(super) address: Address,
    pub(super) cells: Three<Option<OwnCell<'a>>>,
}

impl<'a> CellView<'a> {
    /// Whether both sides have the same plain value, which is so in nearly every cell.
    #[inline]
    pub(super) fn is_plainly_agreed(&self) -> bool {
        let is_plain = |side| self.cells[side].is_some_and(|own| own.formula().is_none());
        is_plain(Side::Ours)
            && is_plain(Side::Theirs)
            && self.value(Version::Ours) == self.value(Version::Theirs)
    }

    /// A version's value, or its formula's stored result.
    #[inline]
    pub(super) fn value(&self, version: Version) -> Value<'a> {
        match self.cells[version] {
            Some(OwnCell {
                sheet,
                cell: Some(cell),
                ..
            }) => self.tab.all.books[version].value(sheet, cell),
            _ => Value::Empty,
        }
    }

    pub(super) fn contents(&self) -> Three<Content<'a>> {
        Three::from_fn(|version| {
            let Some(own) = self.cells[version] else {
                return Content::Value(Value::Empty);
            };
            match own.formula() {
                Some(formula) => {
                    Content::Formula(self.mapped(version, own.address, formula).into())
                }
                None if own.sheet.is_in_array(own.address) => Content::Spilled,
                None => Content::Value(self.value(version)),
            }
        })
    }

    fn mapped(&self, version: Version, cell: Address, own: &SheetFormula) -> CellFormula {
        let mapping = &self.tab.mappings[version];
        // A side that removed the rows above has not taken the cell out of its chain.
        let in_base = self.cells.base.and_then(|base| base.formula());
        let host = if own.continues_chain || in_base.is_some_and(|it| it.continues_chain) {
            Host::Chain(cell)
        } else {
            Host::Cell(cell)
        };
        let array = match own.kind {
            FormulaKind::Array(block) | FormulaKind::DataTable(block) => Some(Block {
                bottom: self.address.row + (block.bottom - block.top),
                right: u32::from(self.address.col.0) + (block.right - block.left),
                ..Block::single(self.address)
            }),
            _ => None,
        };
        CellFormula {
            formula: mapping.formula(&own.formula, host),
            array,
        }
    }

    pub(super) fn verdict(&self, contents: &Three<Content<'a>>) -> Verdict {
        let mut reconciled = None;
        let pick = match (self.cells.ours, self.cells.theirs) {
            (_, None) => Pick::Ours,
            (None, _) => Pick::Theirs,
            _ => Pick::by(&Three::from_fn(|version| version), |one, other| {
                self.is_same((*one, &contents[*one]), (*other, &contents[*other]))
            }),
        };
        if pick == Pick::Disputed {
            reconciled = self.reconciled(contents);
        }
        let pick = match pick {
            Pick::Disputed if reconciled.is_some() => Pick::Ours,
            Pick::Disputed if !self.has_edited(Side::Theirs, contents) => Pick::Ours,
            Pick::Disputed if !self.has_edited(Side::Ours, contents) => Pick::Theirs,
            _ => pick,
        };
        Verdict { pick, reconciled }
    }

    fn reconciled(&self, contents: &Three<Content<'a>>) -> Option<CellFormula> {
        let formulas = contents.map(Content::formula);
        let array = formulas.ours?.array;
        let texts = formulas.map(|own| own.map(|own| &own.formula));
        let formula = reconcile(texts, &self.tab.mappings)?;
        (array == formulas.theirs?.array).then_some(CellFormula { formula, array })
    }

    /// Whether a side's content differs from the base's by more than moving cells would explain.
    pub(super) fn has_edited(&self, side: Side, contents: &Three<Content<'a>>) -> bool {
        let base = (Version::Base, &contents.base);
        if self.is_same(base, (side.into(), &contents[side])) {
            return false;
        }
        let written = self.cells.map(|own| {
            let own = own.as_ref()?;
            Some((own.address, &own.formula()?.formula))
        });
        let (Some((from, old)), Some((to, new))) = (written.base, written[side]) else {
            return true;
        };
        !old.is_same(new) && !old.copied(from, to).is_same(new)
    }

    pub(super) fn is_same(
        &self,
        one: (Version, &Content<'_>),
        other: (Version, &Content<'_>),
    ) -> bool {
        match (one.1, other.1) {
            (Content::Value(Value::Text(text)), Content::Value(Value::Text(other_text))) => {
                text == other_text || self.is_same_text((one.0, *text), (other.0, *other_text))
            }
            (Content::Value(one), Content::Value(other)) => is_same_value(*one, *other),
            (Content::Spilled, Content::Spilled) => true,
            (Content::Formula(one), Content::Formula(other)) => {
                one.array == other.array && one.formula.is_same(&other.formula)
            }
            // LibreOffice saves TRUE as a formula.
            (Content::Formula(formula), Content::Value(Value::Bool(value)))
            | (Content::Value(Value::Bool(value)), Content::Formula(formula)) => {
                formula.formula.key() == value.to_string().to_uppercase()
            }
            _ => false,
        }
    }

    fn is_same_text(&self, one: (Version, Text<'_>), other: (Version, Text<'_>)) -> bool {
        let accents = |(version, text): (Version, Text<'_>)| {
            let style = self.cells[version].map_or(0, |own| own.style);
            self.tab.all.looks[version].accents(text, style)
        };
        one.1.plain() == other.1.plain() && accents(one) == accents(other)
    }

    /// Where the base lacks the cell, it had the look that a side gives to any.
    #[inline]
    pub(super) fn base_look(&self, side: Side) -> &'a Look {
        let looks = self.tab.all.looks;
        match self.cells.base {
            Some(base) => looks.base.of(base.style),
            None => looks[side].of(0),
        }
    }

    /// What of their look the result gets, and whether both sides changed any of it.
    #[inline]
    pub(super) fn taken_aspects(&self) -> (TakenAspects, bool) {
        let all = self.tab.all;
        match (self.cells.ours, self.cells.theirs) {
            (_, None) => (TakenAspects::default(), false),
            (None, _) => (TakenAspects::ALL, false),
            (Some(ours), Some(theirs)) => {
                let looks = Three {
                    base: self.base_look(Side::Theirs),
                    ours: all.looks.ours.of(ours.style),
                    theirs: all.looks.theirs.of(theirs.style),
                };
                let (taken, is_disputed) = TakenAspects::of(looks, all.winner);
                let is_hidden = |own: OwnCell<'_>| own.sheet.is_under_merge(own.address);
                if (is_disputed || !taken.is_empty()) && is_hidden(ours) && is_hidden(theirs) {
                    return (taken.under_merge(), false);
                }
                (taken, is_disputed)
            }
        }
    }
}

impl Content<'_> {
    pub(super) fn formula(&self) -> Option<&CellFormula> {
        match self {
            Self::Formula(formula) => Some(formula),
            _ => None,
        }
    }
}

fn is_same_value(one: Value<'_>, other: Value<'_>) -> bool {
    if one == other {
        return true;
    }
    let (Value::Number(one), Value::Number(other)) = (one, other) else {
        return false;
    };
    let (Ok(one), Ok(other)) = (one.trim().parse::<f64>(), other.trim().parse::<f64>()) else {
        return false;
    };
    let is_whole = one.fract() == 0.0 && other.fract() == 0.0;
    let rounded = |number: f64| format!("{number:.14e}");
    one == other
        || (!is_whole
            && (one - other).abs() <= one.abs() * LAST_DIGIT
            && rounded(one) == rounded(other))
}
