//! Tables: their families, sources, keys and columns.

use super::document::At;
use super::parse::Parsed;
use super::resolve::{DeclaredColumn, Resolver};
use super::{
    FieldId, Layout, Lookup, LookupKind, SheetSource, SourceText, Table, TableId, Type, layout,
};
use crate::diagnostic::{quoted, text};

/// Inheritance deeper than this is taken for a circle.
const DEEPEST: usize = 16;

pub(super) fn steps(path: &str) -> Vec<String> {
    path.split("::")
        .map(|step| step.trim().to_owned())
        .collect()
}

impl Resolver<'_> {
    /// Makes every table with all that a reference to it needs, but with no column resolved.
    pub(super) fn outline_tables(&mut self, files: &[Parsed]) {
        let mut layouts: Vec<Layout> = Vec::new();
        for Parsed { source, document } in files {
            let mut layout = layouts.first().cloned().unwrap_or_default();
            if let Some(keys) = &document.layout {
                self.apply_layout(source, keys, &mut layout);
            }
            layouts.push(layout);
        }
        for at in 0..self.tables.len() {
            let table = self.outline(TableId(at as u32), &layouts);
            self.schema.tables.push(table);
        }
        for at in 0..self.tables.len() {
            if self
                .schema
                .lineage(TableId(at as u32))
                .nth(DEEPEST)
                .is_some()
            {
                self.wrong(
                    self.tables[at].item.at.clone(),
                    text!(
                        "the tables that this one extends form a circle",
                        "`extends`가 순환합니다"
                    ),
                );
                (self.schema.tables[at].parent, self.schema.tables[at].broken) = (None, true);
            }
        }
        self.columns = vec![Vec::new(); self.tables.len()];
        for id in self.parents_first() {
            self.inherit(id);
        }
        for id in self.parents_first().into_iter().rev() {
            let table = self.schema.table(id);
            let children: Vec<TableId> = self
                .schema
                .tables
                .iter()
                .filter(|child| child.parent == Some(id))
                .map(|child| child.id)
                .collect();
            let members = if table.is_abstract {
                children
                    .iter()
                    .flat_map(|child| self.schema.table(*child).members.clone())
                    .collect()
            } else {
                vec![id]
            };
            let table = &mut self.schema.tables[id.0 as usize];
            (table.children, table.members) = (children, members);
        }
    }

    fn parents_first(&self) -> Vec<TableId> {
        let mut ids: Vec<TableId> = self.schema.tables.iter().map(|table| table.id).collect();
        ids.sort_by_key(|id| self.schema.lineage(*id).count());
        ids
    }

    fn outline(&mut self, id: TableId, layouts: &[Layout]) -> Table {
        let declaration = self.tables[id.0 as usize].clone();
        let (origin, written) = (&declaration.origin, declaration.written);
        let is_abstract = written.is_abstract == Some(true);
        let parent = written.extends.as_ref().and_then(|name| {
            let parent = self.table_named(origin, &name.span, &steps(name))?;
            if self.tables[parent.0 as usize].written.is_abstract != Some(true) {
                let shown = quoted(name);
                self.wrong_at(
                    origin,
                    &name.span,
                    text!(
                        "only a table with `abstract = true` can be extended, and {shown} is not one",
                        "`abstract = true`인 테이블만 확장할 수 있는데 {shown} 테이블은 그렇지 않습니다"
                    ),
                );
                return None;
            }
            Some(parent)
        });
        let sources: Vec<SheetSource> = written
            .source
            .iter()
            .flat_map(|list| &list.0)
            .map(|text| source(origin.source, text))
            .collect();
        let singleton = written.singleton.as_deref() == Some(&true);
        let misfit = match (is_abstract, sources.is_empty()) {
            (true, false) => Some(text!(
                "an abstract table has no `source`; the tables that extend it do",
                "추상 테이블에는 `source`를 쓰지 않습니다. 확장하는 테이블에 쓰세요"
            )),
            (false, true) => Some(text!(
                "this table needs a `source`, the file that holds its rows",
                "이 테이블에는 행이 든 파일을 가리키는 `source`가 필요합니다"
            )),
            _ if singleton
                && (is_abstract || written.extends.is_some() || written.key.is_some()) =>
            {
                Some(text!(
                    "a singleton has no key and takes no part in inheritance",
                    "싱글턴에는 키를 둘 수 없고 상속도 쓸 수 없습니다"
                ))
            }
            _ if !is_abstract && written.extends.is_none() && written.columns.0.is_empty() => {
                Some(text!(
                    "this table needs `columns`",
                    "이 테이블에는 `columns`가 필요합니다"
                ))
            }
            _ => None,
        };
        let broken = misfit.is_some() || parent.is_some() != written.extends.is_some();
        if let Some(why) = misfit {
            self.wrong(declaration.item.at.clone(), why);
        }
        Table {
            id,
            path: declaration.item.joined(".").into(),
            item: declaration.item.clone(),
            parent,
            children: Vec::new(),
            members: Vec::new(),
            is_abstract,
            singleton,
            broken,
            sources,
            layout: layouts[origin.file].clone(),
            columns: Vec::new(),
            inherited: 0,
            key: Vec::new(),
            lookups: Vec::new(),
            retired: written
                .retired
                .as_deref()
                .map(layout::texts)
                .unwrap_or_default(),
            referenced_by: Vec::new(),
            target_filter: self.target_filter(origin.source, written.targets.as_ref()),
            storage: written.storage,
            constants: written.constants,
            allow: self.allowed(origin.source, written.allow.as_ref()),
            assertions: Vec::new(),
        }
    }

    fn inherit(&mut self, id: TableId) {
        let at = id.0 as usize;
        let declaration = self.tables[at].clone();
        let (origin, written) = (&declaration.origin, declaration.written);
        let lineage: Vec<TableId> = self.schema.lineage(id).map(|table| table.id).collect();
        let mut layout = self.schema.tables[at].layout.clone();
        for table in lineage.iter().rev() {
            let table = self.tables[table.0 as usize].clone();
            self.apply_layout(
                table.origin.source,
                &table.written.layout_keys(),
                &mut layout,
            );
        }
        self.schema.tables[at].layout = layout;
        if let Some(parent) = lineage.get(1) {
            self.columns[at] = self.columns[parent.0 as usize].clone();
            let parent = self.schema.table(*parent);
            let (key, retired, allow) = (
                parent.key.clone(),
                parent.retired.clone(),
                parent.allow.clone(),
            );
            let Table {
                storage,
                constants,
                broken,
                ..
            } = *parent;
            let table = &mut self.schema.tables[at];
            table.key = key;
            table.retired.extend(retired);
            table.allow.extend(allow);
            table.inherited = self.columns[at].len();
            table.storage = table.storage.or(storage);
            table.constants = table.constants.or(constants);
            table.broken |= broken;
        }
        for (name, column) in &written.columns.0 {
            if self.columns[at]
                .iter()
                .any(|other| other.name.value == name.value)
            {
                let shown = quoted(name);
                self.wrong_at(
                    origin,
                    &name.span,
                    text!(
                        "the table already inherits a column {shown}",
                        "{shown} 열은 이미 상속받았습니다"
                    ),
                );
            } else {
                self.columns[at].push(DeclaredColumn {
                    origin: origin.clone(),
                    name,
                    column,
                });
            }
        }
        let Some(key) = &written.key else { return };
        match self.columns_named(origin.source, id, &key.0) {
            Some(own)
                if self.schema.tables[at].key.is_empty() || self.schema.tables[at].key == own =>
            {
                self.schema.tables[at].key = own
            }
            Some(_) => self.wrong_at(
                origin,
                &key.span,
                text!(
                    "the table already inherits another key",
                    "이미 다른 키를 상속받았습니다"
                ),
            ),
            None => self.schema.tables[at].broken = true,
        }
    }

    pub(super) fn column_named(
        &mut self,
        source: &SourceText,
        table: TableId,
        name: &At<String>,
    ) -> Option<FieldId> {
        let columns = self.columns[table.0 as usize].clone();
        let names: Vec<&str> = columns.iter().map(|column| column.name.as_str()).collect();
        let outline = self.schema.table(table);
        if outline.broken && !names.contains(&name.as_str()) {
            return None;
        }
        let owner = outline.item.name.clone();
        self.one_of(
            source,
            name,
            &names,
            &text!("a column of `{owner}`", "`{owner}` 테이블의 열"),
        )
        .map(FieldId)
    }

    pub(super) fn columns_named(
        &mut self,
        source: &SourceText,
        table: TableId,
        names: &[At<String>],
    ) -> Option<Vec<FieldId>> {
        let found: Vec<_> = names
            .iter()
            .map(|name| self.column_named(source, table, name))
            .collect();
        if let Some(at) =
            (1..found.len()).find(|at| found[*at].is_some() && found[..*at].contains(&found[*at]))
        {
            self.wrong(
                source.locate(&names[at].span),
                text!("this column is listed twice", "같은 열이 두 번 나옵니다"),
            );
            return None;
        }
        found.into_iter().collect()
    }

    /// Resolves the columns and lookups of every table.
    pub(super) fn fill_tables(&mut self) {
        for id in self.parents_first() {
            let at = id.0 as usize;
            let declaration = self.tables[at].clone();
            let parent = self.schema.tables[at]
                .parent
                .map(|parent| self.schema.table(parent));
            let inherited = parent
                .map(|parent| parent.columns.clone())
                .unwrap_or_default();
            let lookups = parent
                .iter()
                .flat_map(|parent| &parent.lookups)
                .map(|lookup| Lookup {
                    inherited: true,
                    ..lookup.clone()
                })
                .collect();
            self.schema.tables[at].lookups = lookups;
            self.schema.tables[at].columns =
                self.fields(&declaration.item, &self.columns[at].clone(), inherited);
            let table = &mut self.schema.tables[at];
            table.layout.text.one_column = !table.layout.transposed
                && matches!(&table.columns[..], [only] if matches!(only.header, super::Header::One(_)));
            let mut wanted = vec![(table.key.clone(), LookupKind::Key)];
            wanted.extend(
                table
                    .own_fields()
                    .filter(|(_, field)| field.unique)
                    .map(|(id, _)| (vec![id], LookupKind::Unique)),
            );
            wanted.extend(
                table
                    .own_fields()
                    .filter(|(_, field)| field.index && !field.unique)
                    .map(|(id, _)| (vec![id], LookupKind::Index)),
            );
            for names in declaration.written.indexes.iter().flatten() {
                wanted.extend(
                    self.columns_named(declaration.origin.source, id, &names.0)
                        .map(|columns| (columns, LookupKind::Index)),
                );
            }
            for (columns, kind) in wanted
                .into_iter()
                .filter(|(columns, _)| !columns.is_empty())
            {
                self.add_lookup(id, columns, kind);
            }
            if let Some(retired) =
                declaration.written.retired.as_ref().filter(|_| {
                    self.schema.tables[at].key.is_empty() && !self.schema.tables[at].broken
                })
            {
                self.wrong_at(
                    &declaration.origin,
                    &retired.span,
                    text!(
                        "`retired` needs a table with a `key`",
                        "`retired`는 `key`가 있는 테이블에만 쓸 수 있습니다"
                    ),
                );
            }
        }
    }

    pub(super) fn add_lookup(&mut self, id: TableId, columns: Vec<FieldId>, kind: LookupKind) {
        let table = self.schema.table(id);
        if table.lookups.iter().any(|known| {
            known.columns == columns
                && (known.kind == kind
                    || (kind, known.kind) == (LookupKind::Index, LookupKind::Unique))
        }) {
            return;
        }
        let unfit = columns.iter().map(|id| table.column(*id)).find(|field| {
            !(if kind == LookupKind::Key {
                &field.ty
            } else {
                field.ty.required()
            })
            .can_identify()
        });
        if let Some(field) = unfit {
            let (shown, ty) = (
                quoted(&field.name).to_string(),
                self.schema.spell(&field.ty),
            );
            return self.wrong(
                field.at.clone(),
                text!(
                    "rows cannot be found by {shown}, because it is `{ty}`",
                    "{shown} 열은 `{ty}` 타입이므로 행을 찾는 데 쓸 수 없습니다"
                ),
            );
        }
        let family: Vec<TableId> = self
            .schema
            .tables
            .iter()
            .map(|table| table.id)
            .filter(|other| self.schema.lineage(*other).any(|table| table.id == id))
            .collect();
        for member in family.into_iter().filter(|_| kind != LookupKind::Index) {
            for column in &columns {
                match self.schema.tables[member.0 as usize]
                    .columns
                    .get_mut(column.0)
                    .map(|field| &mut field.ty)
                {
                    Some(ty @ Type::Text) => *ty = Type::Id,
                    Some(Type::Option(ty)) if ty.is_text() => **ty = Type::Id,
                    _ => {}
                }
            }
        }
        self.schema.tables[id.0 as usize].lookups.push(Lookup {
            columns,
            kind,
            inherited: false,
        });
    }
}

/// Splits `file#sheet` at the first `#` that follows an extension: both names may hold one.
fn source(written_in: &SourceText, text: &At<String>) -> SheetSource {
    let has_extension = |file: &str| {
        file.rsplit_once('.').is_some_and(|(_, end)| {
            !end.is_empty() && end.chars().all(|c| c.is_ascii_alphabetic() || c == '*')
        })
    };
    let split = text
        .match_indices('#')
        .map(|(at, _)| (&text[..at], &text[at + 1..]))
        .find(|(file, _)| has_extension(file));
    let (file, sheet) = split.map_or((text.as_str(), None), |(file, sheet)| {
        (file, Some(sheet.to_owned()))
    });
    SheetSource {
        file: written_in.file.sibling(file),
        sheet,
        at: written_in.locate(&text.span),
    }
}
