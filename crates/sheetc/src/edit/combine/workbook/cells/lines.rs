//! Combines what a row or a column says of itself: its size, its style and whether it shows.

use std::fmt::Write;

use crate::edit::combine::difference::Cause;
use crate::edit::combine::layout::{Side, Three};
use crate::edit::combine::pick::Pick;
use crate::edit::combine::workbook::looks::TakenAspects;
use crate::edit::combine::workbook::output::{Output, Topic};
use crate::edit::combine::workbook::read::{Sheet, attributes};
use crate::edit::combine::workbook::sources::{Sources, TabSources};
use crate::edit::combine::workbook::xml::is_true;

/// The names of a row's attributes, or of a column's.
pub(super) struct LineKind {
    /// The size, and the switch that says that someone has set it.
    size: [&'static str; 2],
    /// Programs round a size differently, by up to this much.
    rounding: f64,
    /// The attribute of the sheet that gives the size of the lines that state none.
    usual_size: &'static str,
    style: &'static str,
    style_switch: Option<&'static str>,
    /// What says where it is.
    place: [&'static str; 2],
}

pub(super) const ROW: LineKind = LineKind {
    size: ["ht", "customHeight"],
    rounding: 0.76,
    usual_size: "defaultRowHeight",
    style: "s",
    style_switch: Some("customFormat"),
    place: ["r", "spans"],
};

pub(super) const COLUMN: LineKind = LineKind {
    size: ["width", "customWidth"],
    rounding: 0.2,
    usual_size: "defaultColWidth",
    style: "style",
    style_switch: None,
    place: ["min", "max"],
};

/// Excel's, for a column that must state one.
const USUAL_WIDTH: &str = "9.140625";

/// Attributes as keys and escaped values.
pub(super) type Attributes<'a> = Vec<(&'a str, String)>;

#[derive(Clone, Copy)]
struct Size {
    stated: Option<f64>,
    /// Whether someone has set it, to other than the sheet's usual size.
    is_set: bool,
}

fn get<'a>(written: &'a str, key: &str) -> Option<&'a str> {
    Some(attributes(written).find(|(own, _)| *own == key)?.1)
}

impl LineKind {
    /// A line's attributes but for its place.
    pub(super) fn own<'a>(&self, written: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        let place = self.place;
        attributes(written).filter(move |(key, _)| !place.contains(key))
    }

    /// The result's attributes but for its place, unless they are ours. A version that lacks the
    /// line has none.
    pub(super) fn combine<'a>(
        &self,
        mut lines: Three<Option<&'a str>>,
        tab: &TabSources<'_>,
        topic: &Topic,
        output: &mut Output<'_>,
    ) -> Option<Attributes<'a>> {
        let theirs = lines.theirs?;
        // A line that we removed and that stays all the same is as they have it.
        lines.base = lines.base.filter(|_| lines.ours.is_some());
        let all = lines.map(|line| line.unwrap_or_default());
        let is_as_before = lines.ours.is_some() && self.own(theirs).eq(self.own(all.base));
        if is_as_before && self.style_of(theirs) == 0 {
            return None;
        }
        let mut taken: Vec<&'static str> = Vec::new();
        let sizes = Three::from_fn(|version| self.size(all[version], tab.sheets[version]));
        let pick = Pick::by(&sizes, |one, other| self.is_same_size(*one, *other));
        if output.settle(pick, topic) == Side::Theirs {
            taken.extend(self.size);
        }
        for key in ["hidden", "outlineLevel", "collapsed"] {
            let values = all.map(|line| number(get(line, key)));
            if output.settle(Pick::of(&values), topic) == Side::Theirs {
                taken.push(key);
            }
        }
        let style = self.new_style(lines, tab.all, topic, output);
        if taken.is_empty() && style.is_none() {
            return None;
        }
        let ours = self.own(all.ours).filter(|(key, _)| !taken.contains(key));
        let theirs = self.own(theirs).filter(|(key, _)| taken.contains(key));
        let mut combined: Attributes<'a> = ours
            .chain(theirs)
            .map(|(key, value)| (key, value.into()))
            .collect();
        if let Some(style) = style {
            combined.retain(|(key, _)| *key != self.style && Some(*key) != self.style_switch);
            if style != 0 {
                combined.push((self.style, style.to_string()));
                combined.extend(self.style_switch.map(|switch| (switch, "1".into())));
            }
        }
        // A column that states no width is hidden.
        let size = self.size[0];
        let lacks_size = !combined.is_empty() && combined.iter().all(|(key, _)| *key != size);
        if self.style_switch.is_none() && lacks_size {
            combined.push((size, get(all.theirs, size).unwrap_or(USUAL_WIDTH).into()));
        }
        Some(combined)
    }

    fn size(&self, line: &str, sheet: Option<&Sheet>) -> Size {
        let [size, switch] = self.size;
        let format = sheet.and_then(|sheet| sheet.settings.root.child("sheetFormatPr"));
        let usual = format.and_then(|format| format.get(self.usual_size)?.parse().ok());
        let stated = get(line, size).and_then(|size| size.parse().ok());
        let is_unusual = stated.is_some() && !self.is_near(stated, usual);
        Size {
            is_set: is_unusual && get(line, switch).is_some_and(is_true),
            stated,
        }
    }

    /// Programs fit the sizes that nobody has set, and some mark every size as set.
    fn is_same_size(&self, one: Size, other: Size) -> bool {
        (!one.is_set && !other.is_set) || self.is_near(one.stated, other.stated)
    }

    fn is_near(&self, one: Option<f64>, other: Option<f64>) -> bool {
        let both = one.zip(other);
        both.is_some_and(|(one, other)| (one - other).abs() <= self.rounding)
    }

    fn style_of(&self, line: &str) -> u32 {
        match self.style_switch {
            Some(switch) if number(get(line, switch)) == 0 => 0,
            _ => number(get(line, self.style)),
        }
    }

    fn new_style(
        &self,
        lines: Three<Option<&str>>,
        sources: Sources<'_>,
        topic: &Topic,
        output: &mut Output<'_>,
    ) -> Option<u32> {
        let styles = lines.map(|line| self.style_of(line.unwrap_or_default()));
        let mut looks = Three::from_fn(|version| sources.looks[version].of(styles[version]));
        if lines.base.is_none() {
            looks.base = sources.looks.theirs.of(0);
        }
        let (mut taken, is_disputed) = TakenAspects::of(looks, sources.winner);
        if lines.ours.is_none() && styles.theirs != 0 {
            taken = TakenAspects::ALL;
        } else if is_disputed {
            output.report(topic.clone(), Cause::BothChanged);
        }
        let style = output.styles.style(styles.ours, styles.theirs, taken);
        (style != styles.ours).then_some(style)
    }
}

/// A switch counts as 0 or 1.
fn number(value: Option<&str>) -> u32 {
    value.map_or(0, |value| value.parse().unwrap_or(is_true(value).into()))
}

pub(super) fn write_attribute(xml: &mut String, key: &str, value: &str) {
    let quote = if value.contains('"') { '\'' } else { '"' };
    let _ = write!(xml, " {key}={quote}{value}{quote}");
}
