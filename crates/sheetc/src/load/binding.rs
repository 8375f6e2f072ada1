//! Matches a table's columns to a sheet's headers.

use std::collections::{BTreeMap, HashMap};

use super::plan::Plan;
use crate::diagnostic::{Col, Finding, Relation, Rule, Text, quoted, text};
use crate::notation::wildcard;
use crate::schema::{Field, FieldId, Header, HeaderPattern, ListKind, Table, Type};
use crate::sheet::Row;
use crate::structure::{HeaderCell, HeaderTree, Outline};
use crate::suggest::{Suggester, clean_key, closest, loose};

/// The headers of a column as the project file writes them.
pub(super) fn spellings(header: &Header) -> Vec<String> {
    match header {
        Header::One(name) => vec![name.clone()],
        Header::Each(pattern) => vec![pattern.filled("{}")],
        Header::EachRecord(patterns) => patterns
            .iter()
            .map(|pattern| pattern.filled("{}"))
            .collect(),
        Header::Fields(headers) => headers.iter().flat_map(spellings).collect(),
        Header::Zipped(names) => names.clone(),
    }
}

struct Found {
    col: Col,
    typed: String,
    /// What it is taken for: what was typed, or the header that it misspells.
    name: String,
    loose: String,
    claimed: bool,
}

/// What stands for `{}` in a header.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Filling {
    Number(u64),
    Name(String),
}

pub(super) struct Bound {
    pub(super) plans: Vec<Plan>,
    pub(super) guessed: Vec<FieldId>,
}

pub(super) struct Binder<'a> {
    table: &'a Table,
    row: Option<Row<'a>>,
    headers: Vec<Found>,
    by_loose: HashMap<String, Vec<usize>>,
    /// Every header without `{}` that the table declares.
    declared: Vec<String>,
    /// The headers that were looked for and not found.
    lacking: Vec<String>,
    /// Each pattern, with the names that may fill it besides numbers.
    patterns: Vec<(HeaderPattern, Vec<String>)>,
    findings: Vec<Finding>,
}

impl<'a> Binder<'a> {
    fn new(
        table: &'a Table,
        tree: &HeaderTree,
        row: Option<Row<'a>>,
        renamed: &[(Col, String)],
    ) -> Self {
        let found = |cell: &HeaderCell| {
            let col = cell.col();
            let typed = cell.typed.clone();
            let name = renamed
                .iter()
                .find(|(at, _)| *at == col)
                .map_or_else(|| clean_key(&typed).into_owned(), |(_, name)| name.clone());
            Found {
                col,
                loose: loose(&name),
                typed,
                name,
                claimed: false,
            }
        };
        let headers: Vec<Found> = tree.leaves().into_iter().map(found).collect();
        let mut by_loose: HashMap<String, Vec<usize>> = HashMap::new();
        headers
            .iter()
            .enumerate()
            .for_each(|(at, header)| by_loose.entry(header.loose.clone()).or_default().push(at));
        let declared = table
            .columns
            .iter()
            .flat_map(|field| [spellings(&field.header), field.aliases.clone()].concat())
            .filter(|name| !name.contains("{}"));
        Self {
            table,
            row,
            headers,
            by_loose,
            declared: declared.map(|name| clean_key(&name).into_owned()).collect(),
            lacking: Vec::new(),
            patterns: Vec::new(),
            findings: Vec::new(),
        }
    }

    fn plans(&mut self) -> Vec<Plan> {
        let table = self.table;
        let plan = |field: &Field| {
            let before = self.findings.len();
            let plan = self.header(&field.header, &field.aliases, &field.ty);
            self.findings[before..]
                .iter_mut()
                .for_each(|finding| finding.column = Some(field.name.clone()));
            plan
        };
        table.columns.iter().map(plan).collect()
    }

    /// How many columns a row has the headers of. A pattern that takes any text proves nothing.
    pub(super) fn score(table: &'a Table, tree: &HeaderTree) -> usize {
        let plans = Self::new(table, tree, None, &[]).plans();
        table
            .columns
            .iter()
            .zip(&plans)
            .filter(|(field, plan)| {
                !plan.cols().is_empty()
                    && (spellings(&field.header) != ["{}"] || table.columns.len() == 1)
            })
            .count()
    }

    /// How many of a row's cells are nearly a declared header.
    pub(super) fn near_score(table: &'a Table, tree: &HeaderTree) -> usize {
        let binder = Self::new(table, tree, None, &[]);
        let suggester = Suggester::new(binder.declared.iter().map(Into::into), 1);
        binder
            .headers
            .iter()
            .filter(|header| suggester.suggest(&header.name).is_some())
            .count()
    }

    pub(super) fn bind(
        table: &'a Table,
        outline: &'a Outline,
        findings: &mut Vec<Finding>,
    ) -> Bound {
        let row = outline.header_row();
        let mut binder = Self::new(table, &outline.headers, Some(row), &[]);
        let mut plans = binder.plans();
        let renamed = binder.misspellings();
        if !renamed.is_empty() {
            binder = Self::new(table, &outline.headers, Some(row), &renamed);
            plans = binder.plans();
        }
        let reader = |col: Col| {
            plans
                .iter()
                .position(|plan| plan.cols().contains(&col))
                .map(FieldId)
        };
        for header in &binder.headers {
            let (typed, name) = (quoted(header.typed.trim()), quoted(&header.name));
            let finding = |rule, message| {
                Finding::legacy(rule, row.locate(header.col), message).with_value(&header.typed)
            };
            if renamed.iter().any(|(col, _)| *col == header.col) {
                let mut finding = finding(
                    Rule::MisspeltColumn,
                    text!(
                        "the header {typed} looks like a misspelling of {name}",
                        "{typed} 헤더는 {name}의 오타로 보입니다"
                    ),
                );
                finding.column = reader(header.col).map(|id| table.column(id).name.clone());
                findings.push(finding.suggesting(Some(&header.name)));
            } else if binder.is_unknown(header)
                && !table
                    .columns
                    .iter()
                    .any(|field| spellings(&field.header).is_empty())
            {
                let owner = &table.item.name;
                findings.push(finding(Rule::UnknownColumn, text!("`{owner}` has no column {typed}, so it is not read; declare it, or list it under `ignore`", "`{owner}` 테이블에 {typed} 열이 선언되어 있지 않아 읽지 않습니다. 열을 선언하거나 `ignore`에 넣으세요")));
            }
        }
        findings.append(&mut binder.findings);
        Bound {
            guessed: renamed.iter().filter_map(|(col, _)| reader(*col)).collect(),
            plans,
        }
    }

    fn is_memo(&self, header: &Found) -> bool {
        let layout = &self.table.layout;
        layout
            .ignore
            .iter()
            .any(|pattern| wildcard(pattern, &header.name))
            || layout
                .comment
                .iter()
                .any(|marker| header.name.starts_with(marker))
    }

    fn is_unknown(&self, header: &Found) -> bool {
        !header.claimed && !self.is_memo(header)
    }

    /// The unknown headers that plainly stand for one that is lacking.
    fn misspellings(&self) -> Vec<(Col, String)> {
        let mut renamed: Vec<(Col, String)> = Vec::new();
        for header in self.headers.iter().filter(|header| self.is_unknown(header)) {
            let numbers: Vec<&str> = header
                .name
                .split(|c: char| !c.is_ascii_digit())
                .filter(|digits| !digits.is_empty())
                .collect();
            let filled = self.patterns.iter().flat_map(|(pattern, names)| {
                let numbers = numbers.iter().copied().filter(|_| names.is_empty());
                numbers
                    .chain(names.iter().map(String::as_str))
                    .map(|filling| pattern.filled(filling))
            });
            let is_free = |name: &String| {
                !self.by_loose.contains_key(&loose(name))
                    && renamed.iter().all(|(_, taken)| taken != name)
            };
            let candidates: Vec<String> = self
                .lacking
                .iter()
                .cloned()
                .chain(filled)
                .filter(is_free)
                .collect();
            renamed.extend(
                closest(&header.name, candidates.iter().map(String::as_str))
                    .map(|name| (header.col, name.to_owned())),
            );
        }
        renamed
    }

    fn header(&mut self, header: &Header, aliases: &[String], ty: &Type) -> Plan {
        match (header, ty.written()) {
            (Header::One(name), _) => self.one(name, aliases),
            (Header::Zipped(names), _) => {
                Plan::Zipped(names.iter().map(|name| self.one(name, &[])).collect())
            }
            (Header::Fields(headers), Type::Record(record)) => Plan::Fields(
                headers
                    .iter()
                    .zip(&record.fields)
                    .map(|(header, field)| self.header(header, &[], &field.ty))
                    .collect(),
            ),
            (Header::Each(pattern), Type::List(kind, element)) => self.spread(
                std::slice::from_ref(pattern),
                aliases,
                *kind,
                element,
                |mut only| only.pop().unwrap_or(Plan::Missing),
            ),
            (Header::EachRecord(patterns), Type::List(kind, element)) => {
                self.spread(patterns, &[], *kind, element, Plan::Fields)
            }
            _ => Plan::Missing,
        }
    }

    fn one(&mut self, name: &str, aliases: &[String]) -> Plan {
        let mut matches: Vec<(usize, Option<String>)> = Vec::new();
        for (spelling, right) in [(name, None)].into_iter().chain(
            aliases
                .iter()
                .map(|alias| (alias.as_str(), Some(name.to_owned()))),
        ) {
            let exact = clean_key(spelling);
            let twins = self
                .by_loose
                .get(&loose(spelling))
                .into_iter()
                .flatten()
                .copied();
            let is_contested = self.declared.iter().any(|other| {
                *other != exact
                    && loose(other) == loose(spelling)
                    && other != name
                    && !aliases.contains(other)
            });
            let fits = |header: &Found| {
                header.name == exact
                    || (!is_contested
                        && !self.declared.contains(&header.name)
                        && !self.is_memo(header))
            };
            let fitting: Vec<usize> = twins
                .filter(|at| {
                    fits(&self.headers[*at]) && matches.iter().all(|(known, _)| known != at)
                })
                .collect();
            // `_price` beside `price` is a memo's name, not the same column again.
            let has_exact = fitting.iter().any(|at| self.headers[*at].name == exact);
            matches.extend(
                fitting
                    .into_iter()
                    .filter(|at| {
                        !has_exact
                            || self.headers[*at].name.starts_with('_') == exact.starts_with('_')
                    })
                    .map(|at| (at, right.clone())),
            );
        }
        matches.sort();
        // Listing a column under `ignore` makes memos of its later twins, such as a legend's.
        let first = matches.first().map(|(at, _)| *at);
        matches.retain(|(at, _)| Some(*at) == first || !self.is_memo(&self.headers[*at]));
        self.claim(&matches).unwrap_or_else(|| self.lack(name))
    }

    /// Takes the first of the headers that mean one thing. An alias comes with the right header.
    fn claim(&mut self, matches: &[(usize, Option<String>)]) -> Option<Plan> {
        let ((first, right), others) = matches.split_first()?;
        matches
            .iter()
            .for_each(|(at, _)| self.headers[*at].claimed = true);
        let Some(row) = self.row else {
            return Some(Plan::Cell(self.headers[*first].col));
        };
        let finding = |rule, at: usize, message: Text| {
            Finding::legacy(rule, row.locate(self.headers[at].col), message)
                .with_value(&self.headers[at].typed)
        };
        let earlier = row.locate(self.headers[*first].col);
        let mut findings = Vec::new();
        for (at, _) in others {
            let shown = quoted(&self.headers[*at].name);
            let message = text!(
                "{shown} is the second header for one column; rename or remove one of them",
                "{shown} 헤더가 앞의 헤더와 같은 열을 가리킵니다. 하나를 지우거나 이름을 바꾸세요"
            );
            findings.push(
                finding(Rule::DuplicateColumn, *at, message)
                    .with_related(earlier.clone(), Relation::FirstHeader),
            );
        }
        if let Some(right) = right.as_ref().filter(|_| others.is_empty()) {
            let (shown, name) = (quoted(&self.headers[*first].name), quoted(right));
            findings.push(
                finding(
                    Rule::AliasedColumn,
                    *first,
                    text!(
                        "the header {shown} is an old or misspelt name, and is read as {name}",
                        "{shown} 헤더는 예전 이름이거나 오타이며, {name} 열로 읽습니다"
                    ),
                )
                .suggesting(Some(right)),
            );
        }
        self.findings.append(&mut findings);
        Some(Plan::Cell(self.headers[*first].col))
    }

    fn lack(&mut self, name: &str) -> Plan {
        let Some(row) = self.row else {
            return Plan::Missing;
        };
        let shown = quoted(name);
        let end = Col(row
            .filled()
            .next_back()
            .map_or(0, |(col, _)| col.0.saturating_add(1)));
        self.findings.push(Finding::legacy(
            Rule::MissingColumn,
            row.locate(end),
            text!(
                "the column {shown} is missing; add it to the headers",
                "{shown} 열이 없습니다. 헤더에 추가하세요"
            ),
        ));
        self.lacking.push(name.to_owned());
        Plan::Missing
    }

    fn spread(
        &mut self,
        patterns: &[HeaderPattern],
        aliases: &[String],
        kind: ListKind,
        element: &Type,
        group: fn(Vec<Plan>) -> Plan,
    ) -> Plan {
        let key = if kind == ListKind::Map {
            element.parts().first().map(|key| key.written())
        } else {
            None
        };
        let names: Vec<String> = if let Some(Type::Enum(definition)) = key {
            definition.spellings.keys().cloned().collect()
        } else {
            Vec::new()
        };
        let filling = |text: &str| match key {
            Some(Type::Enum(definition)) => {
                definition.find(text).map(|id| Filling::Number(id.0.into()))
            }
            None | Some(Type::Int(_)) => text
                .parse()
                .ok()
                .filter(|_| !text.starts_with('+'))
                .map(Filling::Number),
            Some(_) => Some(Filling::Name(text.to_owned())),
        };
        let aliases: Vec<HeaderPattern> = aliases
            .iter()
            .filter_map(|alias| HeaderPattern::parse(alias))
            .collect();
        let mut groups: BTreeMap<Filling, (String, Vec<Vec<_>>)> = BTreeMap::new();
        for (at, header) in self.headers.iter().enumerate() {
            let is_declared = || self.declared.iter().any(|name| loose(name) == header.loose);
            let spelt = patterns
                .iter()
                .enumerate()
                .map(|(field, pattern)| (field, pattern, false))
                .chain(aliases.iter().map(|alias| (0, alias, true)));
            let fitting = spelt.filter_map(|(field, pattern, aliased)| {
                pattern
                    .capture(&header.name)
                    .and_then(|text| Some((filling(text)?, text, field, aliased)))
            });
            let best =
                fitting
                    .min_by_key(|(_, text, ..)| text.len())
                    .filter(|(_, text, field, _)| {
                        let pattern = &patterns[*field];
                        // A pattern that spells out a header's start outranks the marks of a memo.
                        let is_spelt_out = || {
                            !pattern.before.is_empty()
                                && pattern.filled(text) == header.name
                                && text.len() < header.name.len()
                        };
                        !is_declared() && (!self.is_memo(header) || is_spelt_out())
                    });
            if let Some((filling, text, field, aliased)) = best {
                groups
                    .entry(filling)
                    .or_insert_with(|| (text.to_owned(), vec![Vec::new(); patterns.len()]))
                    .1[field]
                    .push((at, aliased.then(|| patterns[0].filled(text))));
            }
        }
        self.patterns.extend(
            patterns
                .iter()
                .map(|pattern| (pattern.clone(), names.clone())),
        );
        if groups.is_empty() {
            return self.lack(&patterns[0].filled(if key.is_none() {
                "1"
            } else {
                names.first().map_or("{}", String::as_str)
            }));
        }
        if let ListKind::Array(length) = kind {
            let width = groups.values().next().map_or(0, |(text, _)| text.len());
            let lowest = groups
                .keys()
                .next()
                .map_or(1, |first| if *first == Filling::Number(0) { 0 } else { 1 });
            for number in lowest.. {
                if groups.len() >= length.into() {
                    break;
                }
                groups.entry(Filling::Number(number)).or_insert_with(|| {
                    (
                        format!("{number:0width$}"),
                        vec![Vec::new(); patterns.len()],
                    )
                });
            }
            groups = groups.into_iter().take(length.into()).collect();
        }
        let mut entries: Vec<(String, Plan)> = Vec::new();
        for (text, matches) in groups.into_values() {
            let fields = patterns
                .iter()
                .zip(&matches)
                .map(|(pattern, matches)| {
                    self.claim(matches)
                        .unwrap_or_else(|| self.lack(&pattern.filled(&text)))
                })
                .collect();
            entries.push((text, group(fields)));
        }
        if key.is_none() {
            return Plan::Elements(entries.into_iter().map(|(_, plan)| plan).collect());
        }
        entries.sort_by_key(|(_, plan)| plan.first());
        Plan::Entries(entries)
    }
}
