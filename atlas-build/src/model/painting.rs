//! A page whose pixels are still in their file.

use std::fmt::Debug;
use std::sync::Arc;

use atlas_format::Bitmap;
use serde::{Deserialize, Serialize};

use crate::run::diagnostic::Diagnostic;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Painting {
    /// A hash of all that its pixels depend on.
    pub(crate) key: u64,
    /// Whether its file is a JPEG that decodes to those very pixels.
    pub(crate) is_jpeg: bool,
    /// Present once the import is over.
    #[serde(skip)]
    pub(crate) source: Option<Arc<dyn Source>>,
}

/// It reads the file anew for each call, and keeps nothing.
pub(crate) trait Source: Debug + Send + Sync {
    fn bytes(&self) -> Result<Vec<u8>, Diagnostic>;
    fn pixels(&self) -> Result<Bitmap, Diagnostic>;
}

impl Painting {
    pub(crate) fn source(&self) -> &dyn Source {
        self.source.as_deref().expect("the import has attached it")
    }
}

impl PartialEq for Painting {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}
