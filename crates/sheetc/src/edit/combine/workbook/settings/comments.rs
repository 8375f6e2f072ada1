//! Combines a sheet's comments, and the boxes in which Excel shows them.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::bytes::{Captures, Regex};

use super::item::{Item, mention};
use super::owner::{Owner, mentioned};
use super::ranges::{Entry, combine_entries};
use crate::diagnostic::Address;
use crate::edit::combine::axis::address;
use crate::edit::combine::difference::{Cause, Subject};
use crate::edit::combine::layout::{Side, Three, Version};
use crate::edit::combine::workbook::output::Output;
use crate::edit::combine::workbook::read::Text;
use crate::edit::combine::workbook::xml::{Document, Element};

const COMMENTS_TYPE: &str =
    "application/vnd.openxmlformats-officedocument.spreadsheetml.comments+xml";
const BOXES_TYPE: &str = "application/vnd.openxmlformats-officedocument.vmlDrawing";
/// Each sheet's shapes are numbered in a block of this size.
const SHAPES_IN_BLOCK: usize = 1024;
const NAMESPACES: &str = r#"xmlns:v="urn:schemas-microsoft-com:vml" xmlns:o="urn:schemas-microsoft-com:office:office" xmlns:x="urn:schemas-microsoft-com:office:excel""#;

// The boxes are in VML, which Excel does not always write as well-formed XML.
static SHAPE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?s-u)<(?:\w+:)?shape\s.*?</(?:\w+:)?shape>"));
static LINE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?-u)(<(?:\w+:)?(Row|Column)>)\s*(\d+)"));
static ANCHOR: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?-u)(<(?:\w+:)?Anchor>)([\d,\s]+)"));
static NOTE: LazyLock<Regex> = LazyLock::new(|| pattern(r#"ObjectType=["']Note"#));
static SHAPE_NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?-u)_x0000_s(\d+)"));

fn pattern(text: &'static str) -> Regex {
    Regex::new(text).expect("the patterns in this file are valid")
}

/// The part with a version's comments.
struct Comments {
    path: String,
    document: Document,
}

impl Comments {
    fn of(owner: &Owner<'_>, version: Version) -> Option<Self> {
        let link = owner
            .links(version)
            .iter()
            .find(|link| link.kind() == "comments")?;
        Some(Self {
            path: link.target.clone(),
            document: owner.archive(version).document(&link.target)?,
        })
    }

    /// Each with its cell, its plain text and its place in the list, as programs differ in the rest.
    fn items(&self, owner: &Owner<'_>, version: Version) -> Vec<Item> {
        let comments = self.document.root.list("commentList").enumerate();
        let items = comments.map(|(at, comment)| {
            let mut runs = String::new();
            comment
                .named("text")
                .for_each(|text| text.write_children(&mut runs));
            let mut plain = Element::new("comment").with("id", at);
            plain.set_or_unset("ref", comment.get("ref"));
            plain.set_text(&Text::Rich(&runs).plain());
            Item::new(owner, version, plain)
        });
        items.collect()
    }
}

/// Whether a side's comments differ from the base's.
pub(super) fn has_changed_comments(owner: &Owner<'_>, side: Side) -> bool {
    let [base, own] = [Version::Base, side.into()].map(|version| {
        let items = Comments::of(owner, version).map(|own| own.items(owner, version));
        let items = items.unwrap_or_default().into_iter();
        let mut keys: Vec<_> = items.map(|item| (item.first_cell(), item.shape)).collect();
        keys.sort_unstable();
        keys
    });
    base != own
}

/// Gives the sheet's element for the boxes, if it needs a new one.
pub(super) fn combine_comments(owner: &Owner<'_>, output: &mut Output<'_>) -> Option<Element> {
    report_controls(owner, output);
    let parts = Three::from_fn(|version| Comments::of(owner, version));
    let items = |version| {
        parts[version]
            .as_ref()
            .map_or_else(Vec::new, |own| own.items(owner, version))
    };
    let entries = combine_entries(owner, &Subject::Comment, items, output);
    let document = combined_document(&parts, &entries)?;
    match &parts.ours {
        Some(own) if own.document == document => return None,
        Some(own) if entries.is_empty() => {
            let links = owner.links(Version::Ours).iter();
            links
                .filter(|link| link.target == own.path)
                .for_each(|link| output.draft.unlink(owner.path, link));
        }
        Some(own) => output.draft.put(&own.path, document.written()),
        None if entries.is_empty() => return None,
        None => {
            let path = output.draft.add("xl/comments1.xml", Some(COMMENTS_TYPE));
            output.draft.put(&path, document.written());
            output.draft.link_to(owner.path, "comments", &path);
        }
    }
    write_boxes(owner, &entries, output)
}

fn combined_document(parts: &Three<Option<Comments>>, entries: &[Entry]) -> Option<Document> {
    let mut document = parts
        .ours
        .as_ref()
        .or(parts.theirs.as_ref())?
        .document
        .clone();
    let root = &mut document.root;
    let mut authors: Vec<Element> = root.list("authors").cloned().collect();
    let lists = parts.map(|part| {
        let lists = part
            .iter()
            .flat_map(|part| part.document.root.list("commentList"));
        lists.collect::<Vec<_>>()
    });
    let mut comments = Vec::new();
    for entry in entries {
        let from = &parts[entry.side].as_ref()?.document.root;
        let mut comment = (*lists[entry.side].get(entry.element.number("id")? as usize)?).clone();
        comment.set_or_unset("ref", entry.element.get("ref"));
        if entry.side == Side::Theirs {
            let author = from
                .list("authors")
                .nth(comment.number("authorId").unwrap_or(0) as usize);
            let name = author.map(Element::text).unwrap_or_default();
            let known = authors.iter().position(|own| own.text() == name);
            comment.set("authorId", known.unwrap_or(authors.len()));
            if known.is_none() {
                authors.push(root.sibling("author"));
                authors.last_mut()?.set_text(&name);
            }
            comment.retain(|child| child.local_name() == "text");
            comment
                .elements_mut()
                .for_each(|text| text.remove("phoneticPr"));
            comment.move_between(from, root);
        }
        comments.push(comment);
    }
    let order = ["authors", "commentList", "extLst"];
    root.set_list("authors", authors, &order);
    root.set_list("commentList", comments, &order);
    Some(document)
}

/// The path and the content of a version's boxes.
fn boxes_of<'a>(owner: &Owner<'a>, version: Version) -> Option<(&'a str, &'a [u8])> {
    let element = owner.named(version, "legacyDrawing").next()?;
    let link = *mentioned(element, owner.links(version)).first()?;
    Some((&link.target, owner.archive(version).content(&link.target)?))
}

/// Buttons and the like are among the boxes, and are not copied.
fn report_controls(owner: &Owner<'_>, output: &mut Output<'_>) {
    let counts = Three::from_fn(|version| {
        let boxes = boxes_of(owner, version).map_or(&[][..], |(_, boxes)| boxes);
        SHAPE
            .find_iter(boxes)
            .filter(|shape| !NOTE.is_match(shape.as_bytes()))
            .count()
    });
    if counts.theirs != counts.base && counts.theirs != counts.ours {
        let subject = Subject::Setting("controls".into());
        output.report(owner.topic(subject, None), Cause::CannotCarry);
    }
}

fn write_boxes(owner: &Owner<'_>, entries: &[Entry], output: &mut Output<'_>) -> Option<Element> {
    let own = boxes_of(owner, Version::Ours);
    let block = own.map_or_else(|| output.new_shape_block(), |_| 0);
    let empty = format!(
        r#"<xml {NAMESPACES}><o:shapelayout v:ext="edit"><o:idmap v:ext="edit" data="{block}"/></o:shapelayout><v:shapetype id="_x0000_t202" coordsize="21600,21600" o:spt="202" path="m,l,21600r21600,l21600,xe"><v:stroke joinstyle="miter"/><v:path gradientshapeok="t" o:connecttype="rect"/></v:shapetype></xml>"#
    );
    let old = own.map_or(empty.as_bytes(), |(_, boxes)| boxes);
    let moves = entries
        .iter()
        .filter_map(|entry| Some((entry.origins.ours?, entry.cells.corner())));
    let mut moves: HashMap<Address, Address> = moves.collect();
    let mut boxes = SHAPE
        .replace_all(old, |shape: &Captures<'_>| moved_box(&shape[0], &mut moves))
        .into_owned();

    let numbers = SHAPE_NUMBER
        .captures_iter(old)
        .filter_map(|found| number(&found[1]));
    let last = numbers
        .max()
        .map_or(block * SHAPES_IN_BLOCK, |last| last as usize);
    let lacks_box = |entry: &&Entry| {
        entry
            .origins
            .ours
            .is_none_or(|own| moves.contains_key(&own))
    };
    let added = entries.iter().filter(lacks_box).zip(last + 1..);
    let added: String = added
        .map(|(entry, number)| new_box(entry.cells.corner(), number))
        .collect();
    let end = memchr::memmem::rfind(&boxes, b"</").unwrap_or(boxes.len());
    boxes.splice(end..end, added.bytes());

    if let Some((path, _)) = own {
        output.draft.put(path, boxes);
        return None;
    }
    let path = output
        .draft
        .add("xl/drawings/vmlDrawing1.vml", Some(BOXES_TYPE));
    output.draft.put(&path, boxes);
    let mut element = owner.root.sibling("legacyDrawing");
    mention(
        &mut element,
        &output.draft.link_to(owner.path, "vmlDrawing", &path),
        &owner.root,
    );
    Some(element)
}

fn number(digits: &[u8]) -> Option<u32> {
    str::from_utf8(digits).ok()?.trim().parse().ok()
}

/// A shape at its comment's new cell, or nothing if the comment is gone. It takes its move.
fn moved_box(shape: &[u8], moves: &mut HashMap<Address, Address>) -> Vec<u8> {
    let line = |name: &[u8]| number(&LINE.captures_iter(shape).find(|found| &found[2] == name)?[3]);
    let Some((row, col)) = line(b"Row")
        .zip(line(b"Column"))
        .filter(|_| NOTE.is_match(shape))
    else {
        return shape.to_vec();
    };
    let from = address(row, col);
    let to = match moves.remove(&from) {
        None => return Vec::new(),
        Some(to) if to == from => return shape.to_vec(),
        Some(to) => to,
    };
    let placed = LINE.replace_all(shape, |found: &Captures<'_>| {
        let line = if &found[2] == b"Row" {
            to.row
        } else {
            to.col.0.into()
        };
        [&found[1], line.to_string().as_bytes()].concat()
    });
    // An anchor is a column, an offset, a row and an offset for each of two corners.
    let steps = [
        i64::from(to.col.0) - i64::from(col),
        0,
        i64::from(to.row) - i64::from(row),
        0,
    ];
    let anchored = ANCHOR.replace(&placed, |found: &Captures<'_>| {
        let numbers = found[2].split(|byte| *byte == b',').filter_map(number);
        let moved = numbers.zip(steps.iter().cycle());
        let moved: Vec<String> = moved
            .map(|(old, step)| (i64::from(old) + step).max(0).to_string())
            .collect();
        [&found[1], moved.join(", ").as_bytes()].concat()
    });
    anchored.into_owned()
}

/// The box that Excel gives to a new comment.
fn new_box(cell: Address, number: usize) -> String {
    let Address { row, col } = cell;
    let col = u32::from(col.0);
    let anchor = format!(
        "{}, 15, {row}, 2, {}, 15, {}, 16",
        col + 1,
        col + 3,
        row + 3
    );
    format!(
        r##"<v:shape {NAMESPACES} id="_x0000_s{number}" type="#_x0000_t202" style="position:absolute;width:108pt;height:59.25pt;visibility:hidden" fillcolor="#ffffe1" o:insetmode="auto"><v:fill color2="#ffffe1"/><v:shadow on="t" color="black" obscured="t"/><v:path o:connecttype="none"/><v:textbox><div style="text-align:left"></div></v:textbox><x:ClientData ObjectType="Note"><x:MoveWithCells/><x:SizeWithCells/><x:Anchor>{anchor}</x:Anchor><x:AutoFill>False</x:AutoFill><x:Row>{row}</x:Row><x:Column>{col}</x:Column></x:ClientData></v:shape>"##
    )
}
