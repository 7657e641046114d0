//! Where a setting was written, for diagnostics.

use std::sync::Arc;

use crate::run::diagnostic::{Diagnostic, Span};

#[derive(Debug)]
pub(crate) struct Source {
    /// `None` for the settings that the build script gives.
    pub(crate) file: Option<String>,
    pub(crate) text: String,
}

/// Where a setting was written.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub(super) source: Arc<Source>,
    pub(super) span: Span,
}

impl Place {
    pub(crate) fn error(&self, message: impl Into<String>, label: impl Into<String>) -> Diagnostic {
        let diagnostic = Diagnostic::new(message).at(self.span.clone(), label);
        match &self.source.file {
            Some(file) => diagnostic.in_source(file, &self.source.text),
            None => {
                diagnostic.quote(&self.source.text).note("this is in the build script's settings")
            }
        }
    }
}
