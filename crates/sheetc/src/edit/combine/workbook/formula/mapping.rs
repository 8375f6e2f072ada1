//! Makes a version's formula point at the same cells in the result.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::Formula;
use super::lookups::counts_in;
use super::reference::{Area, End, Ends, LAST_COLUMN, LAST_ROW, Reference, Target, lines_of};
use super::table_columns::{ChangedColumn, changed_columns, with_new_names};
use crate::diagnostic::Address;
use crate::edit::combine::alignment::AlignedTab;
use crate::edit::combine::axis::{Axes, Axis, address};
use crate::edit::combine::layout::{TabIndex, TabLayout, Three, Version};
use crate::sheet::Book;

/// Which tab or table column of the result a name means. Formulas ignore the case of a tab's name.
pub(crate) struct TabNames {
    /// A removed tab has no index.
    of_versions: Three<HashMap<String, Option<TabIndex>>>,
    of_result: HashMap<String, TabIndex>,
    changed_columns: Three<Vec<ChangedColumn>>,
}

impl TabNames {
    pub(crate) fn new(
        books: &Three<Book>,
        layout: &[TabLayout],
        aligned: &[AlignedTab<'_>],
    ) -> Self {
        let of_versions = Three::from_fn(|version| {
            let tabs = books[version].tabs.iter().enumerate();
            let named = tabs.filter_map(|(at, tab)| {
                let is_it = |listed: &TabLayout| listed.origin[version] == Some(TabIndex(at));
                let index = layout.iter().position(is_it).map(TabIndex);
                Some((tab.name.as_ref()?.to_lowercase(), index))
            });
            named.collect()
        });
        let listed = layout.iter().enumerate();
        let of_result =
            listed.filter_map(|(at, tab)| Some((tab.name.as_ref()?.to_lowercase(), TabIndex(at))));
        Self {
            of_versions,
            of_result: of_result.collect(),
            changed_columns: Three::from_fn(|version| {
                changed_columns(&books[version], version, aligned)
            }),
        }
    }

    pub(crate) fn in_result(&self, name: &str) -> Option<TabIndex> {
        self.of_result.get(&name.to_lowercase()).copied()
    }
}

/// Where a formula is in its version, which decides what its relative references mean.
#[derive(Clone, Copy)]
pub(crate) enum Host {
    /// In no cell, as a chart's. Every reference means the cells that it names.
    Nowhere,
    Cell(Address),
    /// In a cell whose formula continues the one above, as a running total does. A reference to
    /// that cell means whichever is above in the result.
    Chain(Address),
    /// In a rule for many cells, and written for this one. The result is written for A1.
    Rule(Address),
    /// In a defined name, where a relative reference is relative to the cell that uses it.
    Name,
    /// It is the cell at which a picture starts or ends, which a sort does not move.
    Corner,
}

#[derive(Clone, Copy)]
pub(crate) struct Mapping<'a> {
    pub(crate) version: Version,
    pub(crate) tabs: &'a [AlignedTab<'a>],
    pub(crate) names: &'a TabNames,
    /// The tab that a reference means if it names none.
    pub(crate) own_tab: Option<TabIndex>,
}

impl<'a> Mapping<'a> {
    pub(crate) fn formula(&self, formula: &Formula, host: Host) -> Formula {
        let mut mapped = with_new_names(formula, &self.names.changed_columns[self.version]);
        let counts = counts_in(&mapped);
        for reference in &mut mapped.references {
            *reference = self.reference(reference, host).unwrap_or(Reference::BROKEN);
        }
        let is_in_cell = matches!(host, Host::Cell(_) | Host::Chain(_));
        for count in counts {
            // Outside a cell, a relative range means other lines wherever it is used.
            if (is_in_cell || count.range.area().is_some_and(Area::is_fixed))
                && let Some(axes) = self.axes(self.tab_of(&count.range).flatten())
            {
                count.follow(&mut mapped, axes);
            }
        }
        mapped
    }

    /// Whether a range of a cell's formula has other lines in the result, because its own were moved apart.
    pub(crate) fn scatters_range(&self, formula: &Formula, cell: Address) -> bool {
        formula.references.iter().any(|reference| {
            let tab = self.tab_of(reference).flatten();
            let (Some(area), Some(axes)) = (reference.area(), self.axes(tab)) else {
                return false;
            };
            let is_running = |ends: &Ends| tab == self.own_tab && runs_to(*ends, cell.row);
            let rows = area.rows.filter(|ends| !is_running(ends));
            scatters(&axes.rows, rows) || scatters(&axes.columns, area.columns)
        })
    }

    /// Whether each range of a formula has as many lines in the result, and in the same order.
    pub(crate) fn keeps_ranges(&self, formula: &Formula) -> bool {
        formula.references.iter().all(|reference| {
            let Some(area) = reference.area() else {
                return true;
            };
            let tab = self.tab_of(reference).flatten();
            self.axes(tab).is_some_and(|axes| {
                keeps_lines(&axes.rows, area.rows) && keeps_lines(&axes.columns, area.columns)
            })
        })
    }

    /// The version's rows and columns in the tab that a reference of the result means.
    pub(super) fn axes_in_result(&self, reference: &Reference) -> Option<&'a Axes> {
        match &reference.tab {
            Some(name) => self.axes(self.names.in_result(name)),
            None => self.axes(self.own_tab),
        }
    }

    fn axes(&self, tab: Option<TabIndex>) -> Option<&'a Axes> {
        self.tabs.get(tab?.0)?.axes(self.version)
    }

    /// There is no answer for an unknown tab, and no index for a removed one.
    fn tab_of(&self, reference: &Reference) -> Option<Option<TabIndex>> {
        match &reference.tab {
            Some(name) => {
                let tabs = &self.names.of_versions[self.version];
                tabs.get(&name.to_lowercase()).copied()
            }
            None => self.own_tab.map(Some),
        }
    }

    /// There is none if its cells are removed.
    fn reference(&self, reference: &Reference, host: Host) -> Option<Reference> {
        let mut mapped = reference.clone();
        let Some(tab) = self.tab_of(reference) else {
            return Some(mapped);
        };
        if tab.is_none() && reference.target == Target::Name {
            return Some(mapped);
        }
        if mapped.tab.is_some() {
            mapped.tab = self.tabs[tab?.0].layout.name.clone();
        }
        match (&mut mapped.target, host) {
            (Target::Cells(area), _) => self.map_area(area, tab?, host)?,
            (Target::Elsewhere(area), Host::Rule(first)) => area.copy(first, address(0, 0)),
            _ => {}
        }
        Some(mapped)
    }

    fn map_area(&self, area: &mut Area, tab: TabIndex, host: Host) -> Option<()> {
        let axes = self.axes(Some(tab))?;
        let is_own_tab = Some(tab) == self.own_tab;
        let mut rows = Lines::new(&axes.rows, LAST_ROW);
        let mut columns = Lines::new(&axes.columns, LAST_COLUMN);
        match host {
            Host::Chain(cell) if is_own_tab && is_just_above(*area, cell) => {
                let own = axes.position(cell)?;
                area.copy(cell, own);
                return Some(());
            }
            Host::Cell(cell) | Host::Chain(cell) if is_own_tab => rows.own_line = Some(cell.row),
            Host::Rule(_) => rows.keeps_relative = is_own_tab,
            Host::Name => {
                rows.keeps_relative = true;
                columns.keeps_relative = true;
            }
            Host::Corner => {
                rows.keeps_place = true;
                columns.keeps_place = true;
            }
            _ => {}
        }
        rows.map(&mut area.rows)?;
        columns.map(&mut area.columns)?;
        if let Host::Rule(first) = host {
            let own = self.axes(self.own_tab)?;
            let col = u32::from(first.col.0);
            let col = own.columns.position(col).unwrap_or(own.columns.place(col));
            let moved_row = own.rows.place(first.row);
            let row = if is_own_tab { first.row } else { moved_row };
            area.copy(address(row, col), address(0, 0));
        }
        Some(())
    }
}

fn is_just_above(area: Area, cell: Address) -> bool {
    let mut ends = area.rows.iter().chain(&area.columns).flatten();
    let corner = area.block().corner();
    !area.is_range
        && ends.all(|end| !end.is_fixed)
        && corner.col == cell.col
        && corner.row + 1 == cell.row
}

fn scatters(axis: &Axis, ends: Option<Ends>) -> bool {
    ends.is_some_and(|ends| !axis.keeps_together(lines_of(ends)))
}

/// Whether a range goes from a fixed line to this one, as that of a running sum does.
fn runs_to([one, other]: Ends, line: u32) -> bool {
    let relative = if one.is_fixed { other } else { one };
    one.is_fixed != other.is_fixed && relative.line == line
}

fn keeps_lines(axis: &Axis, ends: Option<Ends>) -> bool {
    let Some(lines) = ends.map(lines_of) else {
        return axis.is_unmoved();
    };
    let more = lines.end() - lines.start();
    let is_as_long = |span: RangeInclusive<u32>| {
        let origins = [span.start(), span.end()].map(|end| axis.origin(*end));
        span.end() - span.start() == more && origins == [Some(*lines.start()), Some(*lines.end())]
    };
    (more == 0 || !axis.is_reordered())
        && axis.keeps_all(lines.clone())
        && axis.span(lines.clone()).is_some_and(is_as_long)
}

/// How the rows, or the columns, of a reference move.
struct Lines<'a> {
    axis: &'a Axis,
    last: u32,
    /// A relative end on this line follows it, as in `SUM($B$2:B9)` in row 9.
    own_line: Option<u32>,
    keeps_relative: bool,
    keeps_place: bool,
}

impl<'a> Lines<'a> {
    fn new(axis: &'a Axis, last: u32) -> Self {
        Self {
            axis,
            last,
            own_line: None,
            keeps_relative: false,
            keeps_place: false,
        }
    }

    /// Whether a range from a fixed line to the formula's own would no longer end there.
    fn loses_own_line(&self, ends: Ends) -> bool {
        let Some(relative) = ends.iter().position(|end| !end.is_fixed) else {
            return false;
        };
        let line = ends[relative].line;
        if !ends[1 - relative].is_fixed || Some(line) != self.own_line {
            return false;
        }
        let span = self.axis.span(lines_of(ends));
        span.map(|span| [*span.start(), *span.end()][relative]) != self.axis.position(line)
    }

    /// There is no answer if all the lines are removed.
    fn map(&self, ends: &mut Option<Ends>) -> Option<()> {
        let Some(ends) = ends.as_mut().filter(|_| !self.axis.is_unmoved()) else {
            return Some(());
        };
        let follows = |end: &End| !end.is_fixed && Some(end.line) == self.own_line;
        let stays = self.keeps_relative && !(ends[0].is_fixed && ends[1].is_fixed);
        if self.keeps_place || stays || self.loses_own_line(*ends) {
            for end in ends {
                if follows(end) {
                    end.line = self.axis.position(end.line)?.min(self.last);
                } else if end.is_fixed || !self.keeps_relative {
                    end.line = self.axis.place(end.line).min(self.last);
                }
            }
            return Some(());
        }
        let lines = lines_of(*ends);
        let span = self.axis.span(lines.clone())?;
        if ends[0].line > ends[1].line {
            ends.swap(0, 1);
        }
        let is_whole = lines == (0..=self.last);
        ends[0].line = if is_whole { 0 } else { *span.start() }.min(self.last);
        // A range that runs to the sheet's edge still does.
        if *lines.end() != self.last {
            ends[1].line = (*span.end()).min(self.last);
        }
        Some(())
    }
}
