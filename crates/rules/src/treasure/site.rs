//! Choosing where a chest is buried.

use catalog::treasure::{Facet, Settings, Terrain, Zone};
use rand_core::Rng;

use super::Error;
use crate::dice;

/// A tile's place in a facet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    /// Grows to the east.
    pub x: u16,
    /// Grows to the south.
    pub y: u16,
}

/// What the game knows about one tile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tile {
    /// Its ground.
    pub terrain: Terrain,
    /// Whether one can stand on it.
    pub walkable: bool,
    /// The regions that it lies in.
    pub zones: Vec<Zone>,
}

impl Tile {
    /// Whether a chest may be buried here.
    pub fn can_hold_chest(&self) -> bool {
        let settings = Settings::get();
        self.walkable
            && settings.site_terrain().contains(self.terrain)
            && !self
                .zones
                .iter()
                .any(|&zone| settings.barred_zones().contains(zone))
    }
}

/// The game's land.
pub trait World {
    /// The tile at a point.
    fn tile(&self, facet: Facet, at: Point) -> Tile;

    /// An entry of the fixed list of sites, from 0. Only [`Sites::Fixed`] asks for it.
    fn fixed_site(&self, _facet: Facet, _index: u16) -> Option<Point> {
        None
    }
}

/// Where sites come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sites {
    /// Anywhere in the facet's diggable area.
    #[default]
    Random,
    /// From [`World::fixed_site`].
    Fixed,
}

/// Draws sites until one is in the diggable area and can hold a chest, or the attempts run out.
pub fn find_site(
    rng: &mut impl Rng,
    world: &impl World,
    facet: Facet,
    sites: Sites,
) -> Result<Point, Error> {
    let settings = Settings::get();
    let (xs, ys) = (facet.west()..=facet.east(), facet.north()..=facet.south());
    // A draw lies between two `u16`s, so it is one too.
    let mut draw = |least: u16, most: u16| dice::between(rng, least.into(), most.into()) as u16;
    (0..settings.site_attempts())
        .filter_map(|_| match sites {
            Sites::Random => Some(Point {
                x: draw(facet.west(), facet.east()),
                y: draw(facet.north(), facet.south()),
            }),
            Sites::Fixed => world.fixed_site(facet, draw(0, settings.fixed_sites() - 1)),
        })
        .find(|&at| {
            xs.contains(&at.x) && ys.contains(&at.y) && world.tile(facet, at).can_hold_chest()
        })
        .ok_or(Error::NoSite(facet))
}
