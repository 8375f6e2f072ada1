//! Digging for a chest, and the hint that a miss gives.

use std::cmp::Ordering::{Equal, Greater, Less};

use catalog::treasure::{Facet, Reach, Settings};
use rand_core::Rng;

use super::{Chest, Error, Map, Point, roll_quality};

/// A point of the compass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Direction {
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

impl Direction {
    /// The way from one point to another, which is diagonal unless they share a row or column.
    fn between(from: Point, to: Point) -> Self {
        match (to.x.cmp(&from.x), to.y.cmp(&from.y)) {
            (Equal, Less | Equal) => Self::North,
            (Greater, Less) => Self::NorthEast,
            (Greater, Equal) => Self::East,
            (Greater, Greater) => Self::SouthEast,
            (Equal, Greater) => Self::South,
            (Less, Greater) => Self::SouthWest,
            (Less, Equal) => Self::West,
            (Less, Less) => Self::NorthWest,
        }
    }
}

/// What came of a dig.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Dig {
    /// The chest was within reach.
    Found(Box<Chest>),
    /// The chest is elsewhere.
    Missed {
        /// The way to it.
        direction: Direction,
        /// Whether it is only a few tiles away.
        very_close: bool,
    },
}

/// How many tiles from the chest a dig still finds it.
pub fn reach(cartography: u16) -> u16 {
    Reach::all()
        .filter(|row| row.cartography() <= cartography)
        .map(Reach::tiles)
        .max()
        .unwrap_or(0)
}

impl Map {
    /// Digs at a point. A diagonal step counts as one tile, and a map gives only one chest.
    pub fn dig(
        &mut self,
        rng: &mut impl Rng,
        cartography: u16,
        has_mining_tool: bool,
        facet: Facet,
        at: Point,
    ) -> Result<Dig, Error> {
        let site = self.chart().ok_or(Error::NotDecoded)?.site;
        if self.dug {
            return Err(Error::AlreadyDug);
        }
        if !has_mining_tool {
            return Err(Error::NoMiningTool);
        }
        if facet != self.facet {
            return Err(Error::WrongFacet(self.facet));
        }

        let distance = site.x.abs_diff(at.x).max(site.y.abs_diff(at.y));
        if distance > reach(cartography) {
            let very_close = distance <= Settings::get().very_close();
            return Ok(Dig::Missed {
                direction: Direction::between(at, site),
                very_close,
            });
        }
        self.dug = true;
        let quality = roll_quality(rng, self.level, cartography);
        Ok(Dig::Found(Box::new(Chest::roll(rng, self, quality))))
    }
}
