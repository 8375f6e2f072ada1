//! Listing and reading a project's files, wherever they are. This stage does not know what they hold.

mod disk;
mod drafts;
mod found;
mod glob;
mod glob_step;
mod interface;
mod path_pattern;
#[cfg(feature = "cli")]
mod revision;

pub(crate) use self::disk::Disk;
pub(crate) use self::drafts::Drafts;
pub(crate) use self::found::{FoundFiles, SkippedPath};
pub(crate) use self::glob::expand_glob;
pub(crate) use self::interface::{EntryKind, Files, Version};
#[cfg(test)]
pub(crate) use self::interface::{FolderEntry, Metadata};
pub(crate) use self::path_pattern::PathPattern;
#[cfg(feature = "cli")]
pub(crate) use self::revision::{GitHistory, GitSettings, NoMergeBase, Revision};
