//! `luban.conf`: JSON that may have comments and trailing commas, and keys in any letter case.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;

use super::text_file::{UnreadableDefinitions, read_text};
use crate::diagnostic::FileName;
use crate::files::Files;
use crate::import::luban::project::{LubanSettings, LubanTarget};

pub(crate) const CONF_FILE: &str = "luban.conf";

/// The option in `xargs` that names the folder for the `path` check.
const ASSET_FOLDER_OPTION: &str = "pathValidator.rootDir=";

/// A string is matched too, so that nothing inside one is taken for a comment.
static COMMENT: LazyLock<Regex> =
    LazyLock::new(|| outside_strings(r"(?<drop>//[^\n]*|(?s:/\*.*?\*/))"));
static TRAILING_COMMA: LazyLock<Regex> =
    LazyLock::new(|| outside_strings(r"(?<drop>,)(?<keep>\s*[\]}])"));

pub(super) struct Conf {
    pub(super) schema_files: Vec<SchemaFile>,
    pub(super) data_folder: FileName,
    pub(super) settings: LubanSettings,
}

pub(super) struct SchemaFile {
    /// A file or a folder.
    pub(super) path: String,
    /// What its sheets define: `table`, `bean` or `enum`.
    pub(super) kind: String,
}

pub(super) fn read_conf(files: &dyn Files) -> Result<Conf, UnreadableDefinitions> {
    let file = FileName::new(CONF_FILE);
    let json = without(
        &TRAILING_COMMA,
        &without(&COMMENT, &read_text(files, &file)?),
    );
    let conf: Value = serde_json::from_str(&json).map_err(|error| UnreadableDefinitions {
        file,
        line: Some(error.line()),
        detail: error.to_string(),
    })?;
    let schema_files = list(&conf, "schemaFiles").iter().map(|entry| SchemaFile {
        path: text(entry, "fileName").to_owned(),
        kind: text(entry, "type").to_lowercase(),
    });
    Ok(Conf {
        schema_files: schema_files.collect(),
        data_folder: FileName::new(text(&conf, "dataDir")),
        settings: settings(&conf),
    })
}

fn settings(conf: &Value) -> LubanSettings {
    let default_groups = list(conf, "groups")
        .iter()
        .filter(|group| member(group, "default") == &Value::Bool(true))
        .flat_map(|group| texts(group, "names"));
    let targets = list(conf, "targets").iter().map(|target| LubanTarget {
        name: text(target, "name").to_owned(),
        groups: texts(target, "groups"),
    });
    let asset_folder = texts(conf, "xargs")
        .iter()
        .find_map(|option| Some(option.trim().strip_prefix(ASSET_FOLDER_OPTION)?.to_owned()));
    LubanSettings {
        default_groups: default_groups.collect(),
        targets: targets.collect(),
        asset_folder,
    }
}

fn outside_strings(pattern: &str) -> Regex {
    Regex::new(&format!(r#""(?:\\.|[^"\\])*"|{pattern}"#)).expect("the pattern is fixed")
}

/// Drops what a pattern marks, but for its line breaks, so that errors name the right line.
fn without(pattern: &Regex, json: &str) -> String {
    let replaced = pattern.replace_all(json, |found: &Captures<'_>| match found.name("drop") {
        Some(dropped) => {
            let breaks: String = dropped.as_str().matches('\n').collect();
            breaks + found.name("keep").map_or("", |kept| kept.as_str())
        }
        None => found[0].to_owned(),
    });
    replaced.into_owned()
}

fn member<'a>(object: &'a Value, key: &str) -> &'a Value {
    let mut members = object.as_object().into_iter().flatten();
    let found = members.find(|(name, _)| name.eq_ignore_ascii_case(key));
    found.map_or(&Value::Null, |(_, value)| value)
}

fn text<'a>(object: &'a Value, key: &str) -> &'a str {
    member(object, key).as_str().unwrap_or_default()
}

fn list<'a>(object: &'a Value, key: &str) -> &'a [Value] {
    member(object, key).as_array().map_or(&[], Vec::as_slice)
}

fn texts(object: &Value, key: &str) -> Vec<String> {
    let texts = list(object, key).iter().filter_map(Value::as_str);
    texts.map(str::to_owned).collect()
}
