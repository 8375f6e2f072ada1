//! A treasure map, and decoding it.

use catalog::Decimal;
use catalog::treasure::{Facet, Level, Package, Settings};
use rand_core::Rng;

use super::{Error, Point, Sites, World, find_site, quality::passes};
use crate::dice;

/// A treasure map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    /// How hard and how rich it is.
    pub level: Level,
    /// The theme of its loot.
    pub package: Package,
    /// The world that it leads to.
    pub facet: Facet,
    chart: Option<Chart>,
    pub(super) dug: bool,
}

/// What decoding settles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chart {
    /// Where the chest is buried.
    pub site: Point,
    /// The land that the map shows.
    pub window: Window,
}

/// A square of land around a chest. Near an edge it reaches past the facet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// Its lowest x.
    pub west: i64,
    /// Its lowest y.
    pub north: i64,
    /// Its side, in tiles.
    pub size: u16,
}

impl Window {
    fn around(rng: &mut impl Rng, site: Point, size: u16) -> Self {
        let least = (Decimal::from(size) * Settings::get().min_window_lead()).floor();
        let most = (Decimal::from(size) * Settings::get().max_window_lead()).floor();
        let mut start = |chest: u16| i64::from(chest) - dice::between(rng, least, most);
        Self {
            west: start(site.x),
            north: start(site.y),
            size,
        }
    }
}

impl Map {
    /// A map that is not yet decoded.
    pub fn new(level: Level, package: Package, facet: Facet) -> Self {
        Self {
            level,
            package,
            facet,
            chart: None,
            dug: false,
        }
    }

    /// The site and window, once the map is decoded.
    pub fn chart(&self) -> Option<Chart> {
        self.chart
    }

    /// Whether the map stays with its owner on death, as it does once decoded.
    pub fn is_blessed(&self) -> bool {
        self.chart.is_some()
    }

    /// Tries to decode the map, and tells whether that worked. A failure may be tried again.
    pub fn decode(
        &mut self,
        rng: &mut impl Rng,
        cartography: u16,
        world: &impl World,
        sites: Sites,
    ) -> Result<bool, Error> {
        if self.chart.is_some() {
            return Err(Error::AlreadyDecoded);
        }
        if !passes(rng, self.level, cartography.into()) {
            return Ok(false);
        }
        let site = find_site(rng, world, self.facet, sites)?;
        self.chart = Some(Chart {
            site,
            window: Window::around(rng, site, self.facet.window()),
        });
        Ok(true)
    }
}
