//! The live catalog with the `live` feature, and the `const` one without it.

#[cfg(feature = "live")]
pub use catalog_dev::*;
#[cfg(not(feature = "live"))]
pub use catalog_release::*;
