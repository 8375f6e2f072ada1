//! Scores one folder.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use serde::Serialize;

use crate::alarms::Alarms;
use crate::disguise::{self, Disguised};
use crate::plant::{Planted, Planting};
use crate::schema::{Schema, labels};
use crate::set::Set;
use crate::sheetc::Sheetc;
use crate::truth::Truth;
use crate::{Outcome, plain_schema};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Part {
    /// How many planted faults are found
    Plant,
    /// What is reported with none planted
    Alarms,
    /// How the inferred schema compares with the folder's own, or with its labels
    Truth,
    /// Whether other habits change the result
    Disguise,
}

pub struct Scorer {
    pub sheetc: Sheetc,
    pub labels: Option<PathBuf>,
    pub parts: Vec<Part>,
    pub planting: Planting,
}

/// The scores of one folder. A part that was not asked for, or has nothing to go by, is left out.
#[derive(Default, Serialize)]
pub struct Card {
    pub folder: String,
    pub planted: Option<Planted>,
    pub alarms: Option<Alarms>,
    pub truth: Option<Truth>,
    pub disguises: Vec<Disguised>,
}

impl Scorer {
    pub fn score(&self, folder: &Path) -> Outcome<Card> {
        let set = Set::read(folder)?;
        let known = self.known_schema(folder, &set)?;
        let mut card = Card {
            folder: folder.display().to_string(),
            ..Card::default()
        };
        if self.wants(Part::Alarms) {
            card.alarms = Some(Alarms::of(&self.sheetc.check(&set)?, &set));
        }
        if self.wants(Part::Truth)
            && let Some(known) = &known
        {
            card.truth = Some(Truth::of(&set, known, &self.sheetc.infer(&set)?));
        }
        if self.wants(Part::Plant) || self.wants(Part::Disguise) {
            let schema = known.unwrap_or_else(|| plain_schema::read(&set));
            self.score_edits(&set.rewritten(), &schema, &mut card)?;
        }
        Ok(card)
    }

    fn score_edits(&self, set: &Set, schema: &Schema, card: &mut Card) -> Outcome<()> {
        let before = self.sheetc.check(set)?;
        if self.wants(Part::Plant) {
            let planted = Planted::score(&self.sheetc, set, schema, &before, self.planting)?;
            card.planted = Some(planted);
        }
        if self.wants(Part::Disguise) {
            card.disguises = disguise::score(&self.sheetc, set, schema, &before)?;
        }
        Ok(())
    }

    fn wants(&self, part: Part) -> bool {
        self.parts.is_empty() || self.parts.contains(&part)
    }

    fn known_schema(&self, folder: &Path, set: &Set) -> Outcome<Option<Schema>> {
        let absolute = folder.canonicalize()?;
        let name = absolute.file_name().unwrap_or_default().to_string_lossy();
        if let Some(labels) = &self.labels
            && let Some(schema) = labels::read(labels, &name, set)?
        {
            return Ok(Some(schema));
        }
        self.sheetc.declared(&absolute, set)
    }
}
