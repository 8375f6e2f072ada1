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
        let mut zones = self.zones.iter();
        let is_barred = zones.any(|&zone| settings.barred_zones().contains(zone));
        self.walkable && settings.site_terrain().contains(self.terrain) && !is_barred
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
    for _ in 0..Settings::get().site_attempts() {
        if let Some(site) = draw_site(rng, world, facet, sites)
            && is_diggable(facet, site)
            && world.tile(facet, site).can_hold_chest()
        {
            return Ok(site);
        }
    }
    Err(Error::NoSite(facet))
}

fn draw_site(rng: &mut impl Rng, world: &impl World, facet: Facet, sites: Sites) -> Option<Point> {
    match sites {
        Sites::Random => Some(Point {
            x: dice::within(rng, facet.west(), facet.east()),
            y: dice::within(rng, facet.north(), facet.south()),
        }),
        Sites::Fixed => {
            let last = Settings::get().fixed_sites() - 1;
            world.fixed_site(facet, dice::within(rng, 0, last))
        }
    }
}

fn is_diggable(facet: Facet, site: Point) -> bool {
    (facet.west()..=facet.east()).contains(&site.x)
        && (facet.north()..=facet.south()).contains(&site.y)
}
