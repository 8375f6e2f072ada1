//! Which table, column or rule a line of a printed project file belongs to.

use toml::Table;

pub(crate) struct PlaceInProjectFile {
    /// The steps of the section's header, such as `tables`, `Item` and `columns`.
    section: Vec<String>,
    /// What the line itself says.
    entry: Table,
}

impl PlaceInProjectFile {
    /// `line` counts from 1.
    pub(crate) fn of(project_file: &str, line: u32) -> Option<Self> {
        let lines: Vec<&str> = project_file.lines().take(line as usize).collect();
        let header = lines.iter().rev().find(|line| line.starts_with('['))?;
        let steps = toml_edit::Key::parse(header.trim_matches(['[', ']'])).ok()?;
        Some(Self {
            section: steps.iter().map(|step| step.get().to_owned()).collect(),
            entry: lines.last()?.parse().unwrap_or_default(),
        })
    }

    /// The name that the section declares in a group such as `tables` or `enums`.
    pub(crate) fn declared_in(&self, group: &str) -> Option<&str> {
        match &self.section[..] {
            [first, name, ..] if first == group => Some(name),
            _ => None,
        }
    }

    pub(crate) fn column(&self) -> Option<&str> {
        if self.section.get(2)? != "columns" {
            return None;
        }
        self.entry.keys().next().map(String::as_str)
    }

    pub(crate) fn condition(&self) -> Option<&str> {
        if self.section.get(2)? != "rules" {
            return None;
        }
        self.entry.get("assert")?.as_str()
    }
}
