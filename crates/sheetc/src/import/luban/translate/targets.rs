//! Luban's groups as targets: what is in a group goes to each target that has that group.

use crate::import::luban::project::LubanSettings;
use crate::schema::document::{At, Many, Named, WrittenOutput};

/// The group that stands for all.
const EVERY_GROUP: &str = "*";

pub(super) fn outputs(settings: &LubanSettings) -> Named<WrittenOutput> {
    let mut outputs = Named::default();
    for name in names_of_targets(settings, &[EVERY_GROUP.to_owned()]) {
        let plain = name.replace(|c: char| !c.is_ascii_alphanumeric(), "-");
        let output = WrittenOutput {
            name: Some(format!("catalog-{}", plain.to_lowercase()).into()),
            ..WrittenOutput::default()
        };
        outputs.push(name, output);
    }
    outputs
}

/// The `targets` of a table, which is in the default groups if it states none.
pub(super) fn of_table(
    settings: &LubanSettings,
    groups: &[String],
) -> Option<At<Many<At<String>>>> {
    if groups.is_empty() {
        return of_column(settings, &settings.default_groups);
    }
    of_column(settings, groups)
}

/// The `targets` of a column. `None` if all get it.
pub(super) fn of_column(
    settings: &LubanSettings,
    groups: &[String],
) -> Option<At<Many<At<String>>>> {
    let names = names_of_targets(settings, groups);
    let all = names_of_targets(settings, &[EVERY_GROUP.to_owned()]);
    (!groups.is_empty() && names != all).then(|| Many::of(names).into())
}

fn names_of_targets<'a>(settings: &'a LubanSettings, groups: &[String]) -> Vec<&'a str> {
    let mut names = Vec::new();
    for target in &settings.targets {
        let has = |group: &String| group == EVERY_GROUP || target.groups.contains(group);
        if groups.iter().any(has) && !names.contains(&target.name.as_str()) {
            names.push(target.name.as_str());
        }
    }
    names
}
