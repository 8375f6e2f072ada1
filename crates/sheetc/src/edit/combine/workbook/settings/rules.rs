//! Combines validations and conditional formats: rules, each for a set of cells.
//!
//! Programs split and join the entries of one rule freely, so a rule is known by what it says, and
//! each of its cells is combined by itself.

use indexmap::IndexMap;

use super::cell_sets::{cells_where, overlap};
use super::choice::decide;
use super::item::Item;
use super::owner::Owner;
use crate::edit::combine::difference::{Cause, Subject};
use crate::edit::combine::layout::{Side, Three, Version};
use crate::edit::combine::pick::Pick;
use crate::edit::combine::workbook::formula::{Block, Formula};
use crate::edit::combine::workbook::output::Output;
use crate::edit::combine::workbook::xml::Element;

/// One version of a rule.
struct Rule {
    /// Its first pointer, which was its cells, is blank.
    item: Item,
    cells: Vec<Block>,
    priority: u32,
}

/// A rule's shape and formulas.
type RuleKey = (u64, Vec<String>);

/// A rule as the result has it.
struct CombinedRule {
    versions: Three<Option<Rule>>,
    side: Side,
    pointers: Vec<Formula>,
    cells: Vec<Block>,
}

/// Takes each version's entries, each with a `sqref`. There is no answer if the result's are ours.
pub(super) fn combine_rules(
    owner: &Owner<'_>,
    subject: &Subject,
    entries: impl Fn(Version) -> Vec<Element>,
    output: &mut Output<'_>,
) -> Option<Vec<Element>> {
    let rules = Three::from_fn(|version| rules_of(owner, version, entries(version)));
    let combined = matched(rules).into_iter();
    let combined =
        combined.filter_map(|versions| CombinedRule::of(versions, owner, subject, output));
    let mut combined: Vec<CombinedRule> = combined.collect();
    if *subject == Subject::Validation {
        separate(&mut combined, owner, output);
    } else if let Some(cell) = first_reordered(&combined) {
        output.report(
            owner.topic(subject.clone(), Some(cell.corner())),
            Cause::CannotCarry,
        );
    }
    if combined.iter().all(CombinedRule::is_ours) {
        return None;
    }
    combined.sort_by_key(CombinedRule::priority);
    let placed = combined.into_iter().filter_map(|mut rule| {
        *rule.pointers.first_mut()? = Formula::of_blocks(&rule.cells);
        let item = &rule.versions[rule.side].as_ref()?.item;
        item.placed(&rule.pointers, owner, output)
    });
    Some(placed.collect())
}

fn rules_of(owner: &Owner<'_>, version: Version, entries: Vec<Element>) -> IndexMap<RuleKey, Rule> {
    let mut rules = IndexMap::new();
    for entry in entries {
        let priority = entry
            .child("cfRule")
            .and_then(|rule| rule.number("priority"));
        let mut item = Item::new(owner, version, entry);
        let (Some(cells), Some(written)) = (item.pointers.first_mut(), item.written.first_mut())
        else {
            continue;
        };
        *written = Formula::default();
        let cells: Vec<Block> = std::mem::take(cells).blocks().collect();
        if cells.is_empty() {
            continue;
        }
        let key = (item.shape, item.pointers.iter().map(Formula::key).collect());
        let rule = rules.entry(key).or_insert(Rule {
            item,
            cells: Vec::new(),
            priority: priority.unwrap_or(0),
        });
        rule.cells.extend(cells);
    }
    rules
}

/// A rule that a side lacks may be one that has its shape and its cells, but other formulas.
fn matched(rules: Three<IndexMap<RuleKey, Rule>>) -> Vec<Three<Option<Rule>>> {
    let Three {
        base,
        mut ours,
        mut theirs,
    } = rules;
    let mut all = Vec::new();
    for (key, rule) in base {
        all.push(Three {
            ours: ours.swap_remove(&key),
            theirs: theirs.swap_remove(&key),
            base: Some(rule),
        });
    }
    for versions in &mut all {
        for (side, unmatched) in [(Side::Ours, &mut ours), (Side::Theirs, &mut theirs)] {
            if versions[side].is_none() {
                versions[side] = versions
                    .base
                    .as_ref()
                    .and_then(|base| take_like(base, unmatched));
            }
        }
    }
    for (key, rule) in ours {
        all.push(Three {
            base: None,
            theirs: theirs.swap_remove(&key),
            ours: Some(rule),
        });
    }
    all.extend(theirs.into_values().map(|rule| Three {
        base: None,
        ours: None,
        theirs: Some(rule),
    }));
    all
}

fn take_like(base: &Rule, unmatched: &mut IndexMap<RuleKey, Rule>) -> Option<Rule> {
    let is_like =
        |own: &Rule| own.item.shape == base.item.shape && overlap(&own.cells, &base.cells);
    let at = unmatched.values().position(is_like)?;
    Some(unmatched.swap_remove_index(at)?.1)
}

fn cells_of(rule: &Option<Rule>) -> &[Block] {
    rule.as_ref().map_or(&[], |rule| &rule.cells)
}

impl CombinedRule {
    fn of(
        versions: Three<Option<Rule>>,
        owner: &Owner<'_>,
        subject: &Subject,
        output: &mut Output<'_>,
    ) -> Option<Self> {
        let sets = [&versions.base, &versions.ours, &versions.theirs].map(cells_of);
        let cells = cells_where(
            sets,
            |[base, ours, theirs]| if ours == base { theirs } else { ours },
        );
        let items = versions.map(|rule| rule.as_ref().map(|rule| &rule.item));
        let (pick, pointers) = match (items.ours, items.theirs) {
            (None, _) => (Pick::Theirs, None),
            (_, None) => (Pick::Ours, None),
            _ => decide(items, owner),
        };
        let first = sets.iter().find_map(|cells| cells.first());
        let topic = owner.topic(subject.clone(), first.map(|block| block.corner()));
        let side = output.settle(pick, &topic);
        let item = items[side]?;
        let is_edited = items.base.is_some_and(|base| !item.is_unedited(base));
        if is_edited && cells.is_empty() && items[side.opposite()].is_none() {
            output.report(topic, Cause::BothChanged);
        }
        Some(Self {
            pointers: pointers.unwrap_or_else(|| item.pointers.clone()),
            versions,
            side,
            cells,
        })
    }

    fn is_ours(&self) -> bool {
        let Some(ours) = &self.versions.ours else {
            return self.cells.is_empty();
        };
        self.side == Side::Ours
            && self.pointers == ours.item.pointers
            && self.cells == cells_where([&ours.cells], |[own]| own)
    }

    /// Of two with one number, a new rule comes first, as in Excel.
    fn priority(&self) -> (u32, bool) {
        let own = self
            .versions
            .ours
            .as_ref()
            .or(self.versions.theirs.as_ref());
        (
            own.map_or(0, |own| own.priority),
            self.versions.base.is_some(),
        )
    }

    /// The cells that it has from one side alone.
    fn gained_from(&self, side: Side) -> Vec<Block> {
        let other = cells_of(&self.versions[side.opposite()]);
        cells_where([&self.cells, other], |[result, other]| result && !other)
    }
}

/// A cell may have one validation only, so two that the sides gave it are in dispute.
fn separate(rules: &mut [CombinedRule], owner: &Owner<'_>, output: &mut Output<'_>) {
    let gains = |side| {
        let gains = rules.iter().map(|rule| rule.gained_from(side)).enumerate();
        gains
            .filter(|(_, cells)| !cells.is_empty())
            .collect::<Vec<_>>()
    };
    let [our_gains, their_gains] = Side::BOTH.map(gains);
    for (theirs, their_cells) in &their_gains {
        for (ours, our_cells) in our_gains.iter().filter(|(ours, _)| ours != theirs) {
            let both = cells_where([our_cells, their_cells], |[ours, theirs]| ours && theirs);
            let Some(first) = both.first() else {
                continue;
            };
            let topic = owner.topic(Subject::Validation, Some(first.corner()));
            let loser = match output.settle(Pick::Disputed, &topic) {
                Side::Ours => &mut rules[*theirs],
                Side::Theirs => &mut rules[*ours],
            };
            loser.cells = cells_where([&loser.cells, &both], |[own, lost]| own && !lost);
        }
    }
}

/// The cells of a conditional format that only they have put before another for those cells.
fn first_reordered(rules: &[CombinedRule]) -> Option<Block> {
    let common = rules.iter().filter_map(|rule| {
        let Three { base, ours, theirs } = &rule.versions;
        let priorities = [base.as_ref()?, ours.as_ref()?, theirs.as_ref()?].map(|own| own.priority);
        Some((priorities, &rule.cells))
    });
    let mut common: Vec<_> = common.collect();
    common.sort_by_key(|(priorities, _)| *priorities);
    if common.is_sorted_by_key(|([_, _, theirs], _)| *theirs) {
        return None;
    }
    common.iter().enumerate().find_map(|(at, (first, cells))| {
        let mut swapped = common[at + 1..]
            .iter()
            .filter(|(later, _)| later[0] > first[0] && later[1] > first[1] && later[2] < first[2]);
        // Programs number rules for different ranges in an order of their own.
        swapped.find(|(_, other)| other == cells)?;
        cells.first().copied()
    })
}
