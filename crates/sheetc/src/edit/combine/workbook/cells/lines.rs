//! Combines what a row or a column says of itself: its size, its style and whether it shows.

use std::fmt::Write;

use crate::edit::combine::difference::Cause;
use crate::edit::combine::layout::{Side, Three};
use crate::edit::combine::pick::Pick;
use crate::edit::combine::workbook::looks::TakenAspects;
use crate::edit::combine::workbook::output::{Output, Topic};
use crate::edit::combine::workbook::read::attributes;
use crate::edit::combine::workbook::sources::Sources;
use crate::edit::combine::workbook::xml::is_true;

/// The names of a row's attributes, or of a column's.
pub(super) struct LineKind {
    /// The size, and the switch that says that someone has set it.
    size: [&'static str; 2],
    /// Programs round a size differently, by up to this much.
    rounding: f64,
    style: &'static str,
    style_switch: Option<&'static str>,
    /// What says where it is.
    place: [&'static str; 2],
}

pub(super) const ROW: LineKind = LineKind {
    size: ["ht", "customHeight"],
    rounding: 0.76,
    style: "s",
    style_switch: Some("customFormat"),
    place: ["r", "spans"],
};

pub(super) const COLUMN: LineKind = LineKind {
    size: ["width", "customWidth"],
    rounding: 0.2,
    style: "style",
    style_switch: None,
    place: ["min", "max"],
};

/// Attributes as keys and escaped values.
pub(super) type Attributes<'a> = Vec<(&'a str, String)>;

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
        lines: Three<Option<&'a str>>,
        sources: Sources<'_>,
        topic: &Topic,
        output: &mut Output<'_>,
    ) -> Option<Attributes<'a>> {
        let theirs = lines.theirs?;
        let all = lines.map(|line| line.unwrap_or_default());
        let mut taken: Vec<&'static str> = Vec::new();
        let sizes = all.map(|line| self.size(line));
        if output.settle(
            Pick::by(&sizes, |one, other| self.is_same_size(*one, *other)),
            topic,
        ) == Side::Theirs
        {
            taken.extend(self.size);
        }
        for key in ["hidden", "outlineLevel", "collapsed"] {
            let values = all.map(|line| number(get(line, key)));
            if output.settle(Pick::of(&values), topic) == Side::Theirs {
                taken.push(key);
            }
        }
        let style = self.new_style(lines, sources, topic, output);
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
        if self.style_switch.is_none() && !combined.iter().any(|(key, _)| *key == size) {
            let width = get(all.theirs, size).filter(|_| !combined.is_empty());
            combined.extend(width.map(|width| (size, width.into())));
        }
        Some(combined)
    }

    fn size(&self, line: &str) -> Option<f64> {
        let [size, switch] = self.size;
        get(line, switch).filter(|switch| is_true(switch))?;
        get(line, size)?.parse().ok()
    }

    fn is_same_size(&self, one: Option<f64>, other: Option<f64>) -> bool {
        match one.zip(other) {
            Some((one, other)) => (one - other).abs() <= self.rounding,
            None => one == other,
        }
    }

    fn new_style(
        &self,
        lines: Three<Option<&str>>,
        sources: Sources<'_>,
        topic: &Topic,
        output: &mut Output<'_>,
    ) -> Option<u32> {
        let styles = lines.map(|line| {
            let line = line.unwrap_or_default();
            let applies = self
                .style_switch
                .is_none_or(|switch| number(get(line, switch)) == 1);
            if applies {
                number(get(line, self.style))
            } else {
                0
            }
        });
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
