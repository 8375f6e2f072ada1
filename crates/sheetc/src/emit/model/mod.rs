//! What one output receives, in terms that belong to no language.
//!
//! Everything that a target leaves out is already gone from a [`Model`], and names and docs are as
//! the designers wrote them. An emitter decides only how its language spells what it finds here.

mod build_tables;
mod build_types;
mod contents;
mod definitions;
mod languages;
mod rows;
mod tables;
mod types;
mod values;

pub(super) use self::contents::Model;
pub(super) use self::definitions::{DefinitionModel, ModuleModel};
pub(super) use self::languages::LanguagesModel;
pub(super) use self::rows::{RowLists, RowNumbering};
pub(super) use self::tables::{BackrefModel, LookupModel, TableKind, TableModel};
pub(super) use self::types::{
    CaseModel, ChoiceModel, EnumModel, FieldModel, GroupType, ModelName, RowType, RowUnionModel,
    ScalarType, StructModel, TypeModel, UnionModel, UnionVariantModel,
};
pub(super) use self::values::{Datum, FieldValues, ModelValue, Referent};
// These are plain data that mean the same in every language, so the model has no copies of them.
pub(super) use crate::load::RowId;
pub(super) use crate::schema::{Int, LookupKind, Storage, TableId};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::emit::samples::with_models;

    fn table<'m>(model: &'m Model<'_>, path: &str) -> &'m TableModel {
        model.tables().find(|table| &*table.path == path).unwrap()
    }

    fn definition_names(model: &Model<'_>) -> String {
        let names: Vec<&str> = model.definitions().map(|it| &*it.name().name).collect();
        names.join(" ")
    }

    /// Each list as the keys of its rows.
    fn keys(model: &Model<'_>, lists: &RowLists) -> Vec<Vec<String>> {
        let keys = |rows: &[RowId]| rows.iter().flat_map(|row| model.key_text(*row)).collect();
        lists.iter().map(keys).collect()
    }

    #[test]
    fn a_target_gets_no_definition_that_only_left_out_columns_use() {
        with_models(|[all, client]| {
            assert_eq!(
                definition_names(&all),
                "Bonus Cheat Effect Gear Item Kind Secret Spare Spawn SpawnPlace SpawnPrize Weapon Zone"
            );
            assert_eq!(
                definition_names(&client),
                "Bonus Effect Gear Item Kind Spare Spawn SpawnPlace SpawnPrize Weapon Zone"
            );
        });
    }

    #[test]
    fn a_left_out_column_takes_its_lookup_along() {
        with_models(|[all, client]| {
            let whole = table(&all, "Weapon");
            let share = table(&client, "Weapon");
            assert_eq!((whole.fields.len(), whole.lookups.len()), (11, 3));
            assert_eq!((share.fields.len(), share.lookups.len()), (10, 2));
        });
    }

    #[test]
    fn an_index_has_no_row_of_a_left_out_table() {
        with_models(|models| {
            let [all, client] = models.each_ref().map(|model| {
                let item = table(model, "Item");
                keys(model, &model.groups(item, &item.lookups[1]))
            });
            assert_eq!(all, [vec!["wand", "axe"], vec!["wish"], vec!["bow"]]);
            assert_eq!(client, [["axe"], ["bow"]]);
        });
    }

    #[test]
    fn a_back_reference_has_a_list_for_every_row() {
        with_models(|[all, _]| {
            let weapon = table(&all, "Weapon");
            let referrers = keys(&all, &all.referrers(weapon, &weapon.backrefs[0]));
            assert_eq!(referrers[0][..2], ["spawn_0, -15", "spawn_3, -15"]);
            assert_eq!(Vec::from_iter(referrers.iter().map(Vec::len)), [100, 0]);
        });
    }
}
