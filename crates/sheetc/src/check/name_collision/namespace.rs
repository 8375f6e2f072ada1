//! A set of Rust names, in which each may be claimed once.

use std::collections::HashMap;

use crate::diagnostic::facts::name_collision::{CollisionRemedy, NameCollision};
use crate::diagnostic::{Finding, Location, Relation};

#[derive(Default)]
pub(super) struct Namespace {
    owners: HashMap<String, NameOwner>,
    findings: Vec<Finding>,
}

/// What has a name.
#[derive(Clone)]
pub(super) enum NameOwner {
    /// The code that is generated for every project.
    Builtin,
    Project(Location),
}

impl Namespace {
    /// Takes a name that generated code needs for itself.
    pub(super) fn reserve(&mut self, rust_name: &str) {
        self.owners.insert(rust_name.to_owned(), NameOwner::Builtin);
    }

    /// Takes the Rust name of something in the project, or reports that it is taken.
    pub(super) fn claim(
        &mut self,
        name: &str,
        rust_name: String,
        at: &Location,
        remedy: CollisionRemedy,
    ) {
        let Some(owner) = self.owner(&rust_name) else {
            self.owners
                .insert(rust_name, NameOwner::Project(at.clone()));
            return;
        };
        let fact = NameCollision {
            name: name.to_owned(),
            rust_name,
            remedy,
        };
        self.findings.push(collision(fact, at.clone(), owner));
    }

    pub(super) fn owner(&self, rust_name: &str) -> Option<NameOwner> {
        self.owners.get(rust_name).cloned()
    }

    pub(super) fn into_findings(self) -> Vec<Finding> {
        self.findings
    }
}

pub(super) fn collision(fact: NameCollision, at: Location, owner: NameOwner) -> Finding {
    let name = fact.name.clone();
    let finding = Finding::new(fact, at).with_value(name);
    match owner {
        NameOwner::Builtin => finding,
        NameOwner::Project(first) => finding.with_related(first, Relation::NameTaken),
    }
}
