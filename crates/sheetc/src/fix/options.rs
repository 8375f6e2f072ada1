//! What a run of `fix` may do.

#[derive(Clone, Copy)]
pub(crate) struct FixOptions {
    pub(crate) scope: FixScope,
    pub(crate) mode: WriteMode,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FixScope {
    /// Only the fixes that leave the data as it was already read.
    Safe,
    /// Also the suggestions that change what a cell means.
    Suggested,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum WriteMode {
    Write,
    DryRun,
}
