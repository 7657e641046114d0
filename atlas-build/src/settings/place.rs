//! Where a setting was written, for diagnostics.

use std::sync::{Arc, OnceLock};

use crate::run::diagnostic::{Diagnostic, Span};

#[derive(Debug)]
pub(crate) struct Source {
    /// `None` for the settings that the build script gives.
    pub(crate) file: Option<String>,
    pub(crate) text: String,
    /// Kept, because each of many errors would otherwise count the lines above it.
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    pub(crate) fn new(file: Option<String>, text: String) -> Self {
        Self { file, text, line_starts: OnceLock::new() }
    }

    /// The number of lines above the byte at `position`, and where its own line starts.
    fn line_of(&self, position: usize) -> (usize, usize) {
        let starts = self.line_starts.get_or_init(|| {
            [0].into_iter().chain(self.text.match_indices('\n').map(|(end, _)| end + 1)).collect()
        });
        let above = starts.partition_point(|&start| start <= position) - 1;
        (above, starts[above])
    }
}

/// Where a setting was written.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub(super) source: Arc<Source>,
    pub(super) span: Span,
}

impl Place {
    pub(crate) fn error(&self, message: impl Into<String>, label: impl Into<String>) -> Diagnostic {
        let (lines_above, start) = self.source.line_of(self.span.start);
        let diagnostic = Diagnostic::new(message)
            .at(self.span.start - start..self.span.end - start, label)
            .quote_below(lines_above, &self.source.text[start..]);
        match &self.source.file {
            Some(file) => diagnostic.in_file(file),
            None => diagnostic.note("this is in the build script's settings"),
        }
    }
}
