//! Turning materials into equipment.

use catalog::village::{Equipment, Recipe, Smith};

use super::{Error, Village};

impl Village {
    /// Uses up a recipe's materials, puts its piece in the bag and returns that piece.
    ///
    /// The recipe must list `smith` and ask for no more than `level`. The piece arrives at once:
    /// waiting for [`Recipe::seconds`] is up to the game.
    pub fn forge(&mut self, recipe: Recipe, smith: Smith, level: u32) -> Result<Equipment, Error> {
        if level < recipe.level() {
            return Err(Error::LevelTooLow {
                needed: recipe.level(),
                level,
            });
        }
        if !recipe.smiths().contains(smith) {
            return Err(Error::WrongSmith(smith));
        }

        // The materials come out of a copy, so that a shortage of the last one wastes none.
        let mut materials = self.materials.clone();
        for (material, needed) in recipe.materials() {
            let held = materials.count(material);
            if materials.take(material, needed).is_none() {
                return Err(Error::NotEnoughMaterial {
                    material,
                    needed,
                    held,
                });
            }
        }
        self.bag.add(recipe.output(), 1)?;
        self.materials = materials;
        Ok(recipe.output())
    }
}
