//! Tells when commands no longer need a buffer or a texture.
//!
//! The queue's writes, and our own submissions, run before whatever the user has recorded and not yet
//! submitted. So nothing that those commands read may be reused until they have run or been dropped.

use std::sync::Arc;

/// A resource has one, and the commands that use the resource hold clones.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lease(Arc<()>);

impl Lease {
    pub(crate) fn is_idle(&self) -> bool {
        Arc::strong_count(&self.0) == 1
    }
}

/// A count that rises at most once for each submission, however many draws that holds.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Frame(u64);

impl Frame {
    /// What has gone unused for this many frames is freed.
    pub(crate) const PATIENCE: u64 = 60;

    pub(crate) fn next(self) -> Self {
        Self(self.0 + 1)
    }

    pub(crate) fn is_recent(self, now: Self) -> bool {
        now.0 - self.0 <= Self::PATIENCE
    }
}
