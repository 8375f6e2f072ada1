//! Questions about a repository's commits.

use std::io;
use std::path::Path;

use super::git::Repository;

/// The commits of the repository that a folder is in.
pub(crate) struct GitHistory(Repository);

pub(crate) enum NoMergeBase<'a> {
    /// The error holds what git complained of, which is nothing if there is only no such revision.
    UnknownRevision {
        name: &'a str,
        error: io::Error,
    },
    NoCommonCommit,
}

impl GitHistory {
    pub(crate) fn around(folder: &Path) -> Self {
        Self(Repository::around(folder))
    }

    /// The short name of the commit at which two revisions parted.
    pub(crate) fn merge_base<'a>(
        &self,
        one: &'a str,
        other: &'a str,
    ) -> Result<String, NoMergeBase<'a>> {
        let resolve = |name: &'a str| {
            self.0
                .resolve(name)
                .map_err(|error| NoMergeBase::UnknownRevision { name, error })
        };
        let base = self.0.merge_base(&resolve(one)?, &resolve(other)?);
        base.map_err(|_| NoMergeBase::NoCommonCommit)
    }

    pub(crate) fn is_shallow(&self) -> bool {
        self.0.is_shallow()
    }
}
