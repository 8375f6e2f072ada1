//! Combines a sheet's Excel tables.
//!
//! Excel takes a workbook for damaged unless each table lists the columns that its range has, by
//! the names in its header cells. So the columns are listed anew from the result.

mod columns;

use super::choice::{by_key, decide, settle};
use super::item::{Item, mention};
use super::owner::{OwnPart, Owner, group, mentioned, without_children};

use crate::edit::combine::difference::{Cause, Subject};
use crate::edit::combine::layout::{Three, Version};
use crate::edit::combine::pick::Pick;
use crate::edit::combine::workbook::cells::Outcomes;
use crate::edit::combine::workbook::formula::{Block, Formula};
use crate::edit::combine::workbook::output::{Output, Topic};
use crate::edit::combine::workbook::sources::TabSources;
use crate::edit::combine::workbook::xml::{Document, Element};

const TABLE_TYPE: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.table+xml";
const ORDER: [&str; 5] = [
    "autoFilter",
    "sortState",
    "tableColumns",
    "tableStyleInfo",
    "extLst",
];

/// One version of a table.
struct Table<'a> {
    /// What the sheet lists.
    entry: &'a Element,
    path: &'a str,
    document: Document,
    cells: Block,
}

/// The sheet's entries for the tables of the result.
pub(super) fn combine_tables(
    sheet: &Owner<'_>,
    tab: &TabSources<'_>,
    outcomes: &Outcomes<'_>,
    output: &mut Output<'_>,
) -> Vec<Element> {
    let mut entries = Vec::new();
    let mut taken: Vec<Block> = Vec::new();
    for (key, tables) in by_key(|version| tables_of(sheet, version)) {
        let Some(home) = tables.ours.as_ref().or(tables.theirs.as_ref()) else {
            continue;
        };
        let combiner = TableCombiner::new(sheet, &tables, home, tab, outcomes);
        let Some((mut document, cells)) = combiner.combine(output) else {
            continue;
        };
        let is_new = tables.ours.is_none();
        if taken.iter().any(|other| other.overlaps(cells)) || (is_new && is_name_taken(sheet, &key))
        {
            output.report(combiner.topic.clone(), Cause::CannotCarry);
            continue;
        }
        taken.push(cells);
        if !is_new {
            if document != home.document {
                output.draft.put(home.path, document.written());
            }
            entries.push(home.entry.clone());
            continue;
        }
        document.root.set("id", output.new_table_id());
        let path = output.draft.add("xl/tables/table1.xml", Some(TABLE_TYPE));
        output.draft.put(&path, document.written());
        let mut entry = sheet.root.sibling("tablePart");
        mention(
            &mut entry,
            &output.draft.link_to(sheet.path, "table", &path),
            &sheet.root,
        );
        entries.push(entry);
    }
    entries
}

/// By their names in lower case.
fn tables_of<'a>(sheet: &Owner<'a>, version: Version) -> Vec<(String, Table<'a>)> {
    let tables = sheet.list(version, "tableParts").filter_map(|entry| {
        let path = &mentioned(entry, sheet.links(version)).first()?.target;
        let document = sheet.archive(version).document(path)?;
        let table = Table {
            cells: cells_of(&document.root)?,
            entry,
            path,
            document,
        };
        Some((name_of(&table.document.root).to_lowercase(), table))
    });
    tables.collect()
}

fn name_of(table: &Element) -> &str {
    table
        .get("displayName")
        .or(table.get("name"))
        .unwrap_or_default()
}

fn cells_of(table: &Element) -> Option<Block> {
    Formula::parse(table.get("ref")?).blocks().next()
}

fn header_rows(table: &Element) -> u32 {
    table.number("headerRowCount").unwrap_or(1).min(1)
}

/// Whether we have given a table's name to a new one of our own, in any tab.
fn is_name_taken(sheet: &Owner<'_>, key: &str) -> bool {
    let has_it = |version| {
        let book = &sheet.sources.books[version];
        let links = book
            .sheets
            .iter()
            .flat_map(|own| book.archive.links(&own.path));
        let tables = links.filter(|link| link.kind() == "table");
        let mut tables = tables.filter_map(|link| book.archive.document(&link.target));
        tables.any(|table| name_of(&table.root).to_lowercase() == key)
    };
    has_it(Version::Ours) && !has_it(Version::Base)
}

struct TableCombiner<'a> {
    owner: Owner<'a>,
    tables: &'a Three<Option<Table<'a>>>,
    home: &'a Table<'a>,
    tab: &'a TabSources<'a>,
    outcomes: &'a Outcomes<'a>,
    topic: Topic,
}

impl<'a> TableCombiner<'a> {
    fn new(
        sheet: &Owner<'a>,
        tables: &'a Three<Option<Table<'a>>>,
        home: &'a Table<'a>,
        tab: &'a TabSources<'a>,
        outcomes: &'a Outcomes<'a>,
    ) -> Self {
        let parts = tables.map(|table| {
            let table = table.as_ref()?;
            Some(OwnPart {
                path: table.path,
                root: &table.document.root,
            })
        });
        Self {
            topic: sheet.topic(
                Subject::ExcelTable(name_of(&home.document.root).into()),
                None,
            ),
            owner: Owner {
                parts,
                path: home.path,
                root: without_children(&home.document.root),
                ..sheet.clone()
            },
            tables,
            home,
            tab,
            outcomes,
        }
    }

    fn items(
        &self,
        element_of: impl Fn(Version, &Table<'_>) -> Option<Element>,
    ) -> Three<Option<Item>> {
        Three::from_fn(|version| {
            let element = element_of(version, self.tables[version].as_ref()?)?;
            Some(Item::new(&self.owner, version, element))
        })
    }

    fn settle(&self, items: &Three<Option<Item>>, output: &mut Output<'_>) -> Option<Element> {
        settle(items.map(Option::as_ref), &self.owner, &self.topic, output).element
    }

    /// LibreOffice saves a table with nothing but its range, its filter and its columns' names.
    fn is_bare(&self, version: Version) -> bool {
        let has_style = |version| self.owner.named(version, "tableStyleInfo").next().is_some();
        has_style(Version::Base) && !has_style(version)
    }

    /// The versions of some detail, where a bare table has the base's.
    fn details(
        &self,
        element_of: impl Fn(Version, &Table<'_>) -> Option<Element>,
    ) -> Three<Option<Item>> {
        let mut items = self.items(element_of);
        if self.is_bare(Version::Theirs) && items.theirs.is_some() && items.ours.is_some() {
            items.theirs.clone_from(&items.base);
        } else if self.is_bare(Version::Ours) && items.ours.is_some() && items.theirs.is_some() {
            let unchanged = items.theirs.as_ref().zip(items.base.as_ref());
            if !unchanged.is_some_and(|(theirs, base)| theirs.is_unedited(base)) {
                items.base.clone_from(&items.ours);
            }
        }
        items
    }

    /// There is none if a side removed it.
    fn combine(&self, output: &mut Output<'_>) -> Option<(Document, Block)> {
        let frames = self.items(|_, table| {
            let mut frame = without_children(&table.document.root);
            frame.attributes.retain(|(key, _)| {
                ["ref", "headerRowCount", "totalsRowCount"].contains(&key.as_str())
            });
            Some(frame)
        });
        let frame = self.settle(&frames, output)?;
        let mut cells = cells_of(&frame)?;
        let mut document = self.home.document.clone();
        let root = &mut document.root;
        if self.tables.ours.is_none() {
            if !self.owner.links(Version::Theirs).is_empty() {
                output.report(self.topic.clone(), Cause::CannotCarry);
                return None;
            }
            let bare = Item::new(&self.owner, Version::Theirs, without_children(root));
            *root = bare.placed(&bare.pointers, &self.owner, output)?;
        }
        for key in ["headerRowCount", "totalsRowCount"] {
            root.set_or_unset(key, frame.get(key));
        }
        // A table has a row for data even if it has no data.
        let totals = root.number("totalsRowCount").unwrap_or(0).min(1);
        if Some(cells) != cells_of(root) {
            cells.bottom = cells.bottom.max(cells.top + header_rows(root) + totals);
        }
        if Some(cells) != cells_of(root) {
            root.set("ref", Formula::of_blocks(&[cells]));
        }
        for name in ["autoFilter", "sortState", "tableStyleInfo"] {
            self.combine_child(root, name, output);
        }
        let filtered = Block {
            bottom: cells.bottom.saturating_sub(totals),
            ..cells
        };
        if let Some(filter) = root
            .child_mut("autoFilter")
            .filter(|_| cells != self.home.cells)
        {
            filter.set("ref", Formula::of_blocks(&[filtered]));
        }
        let columns = self.columns(cells, header_rows(root), output);
        if root.child("tableColumns").is_none() {
            root.insert(root.sibling("tableColumns").with("count", 0), &ORDER);
        }
        root.set_list("tableColumns", columns, &ORDER);
        Some((document, cells))
    }

    fn combine_child(&self, root: &mut Element, name: &str, output: &mut Output<'_>) {
        let group_of = |_, table: &Table<'_>| Some(group(table.document.root.named(name)));
        let items = match name {
            "autoFilter" => self.items(group_of),
            _ => self.details(group_of),
        };
        let items = items.map(Option::as_ref);
        // How it was last sorted is only a memory, and not worth a conflict.
        let is_disputed = name == "sortState" && decide(items, &self.owner).0 == Pick::Disputed;
        let settled = (!is_disputed).then(|| settle(items, &self.owner, &self.topic, output));
        let new = settled
            .and_then(|settled| settled.element)
            .unwrap_or_default();
        if !root.named(name).eq(new.elements()) {
            root.remove(name);
            new.elements()
                .for_each(|child| root.insert(child.clone(), &ORDER));
        }
    }
}
