//! Manuals, which speed up training.

use catalog::artefacts::{Settings, Skill};

use super::Error;

/// The manuals that someone has picked up. The default is none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Manuals(Vec<Skill>);

impl Manuals {
    /// Uses up a manual. A second one of the same skill is refused.
    pub fn pick_up(&mut self, skill: Skill) -> Result<(), Error> {
        if self.0.contains(&skill) {
            return Err(Error::AlreadyStudying(skill));
        }
        self.0.push(skill);
        Ok(())
    }

    /// What manuals add to training the skill.
    pub fn training_bonus(&self, skill: Skill) -> u8 {
        if self.0.contains(&skill) {
            Settings::get().manual_bonus()
        } else {
            0
        }
    }
}
