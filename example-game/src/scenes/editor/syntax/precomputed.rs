//! Highlighting without a parser: the build script's tokens for the sample, moved along by edits.
//! Text typed inside a token takes its colour, and other new text stays plain.

use std::ops::Range;

use super::token::{Edit, Kind, Token};
use crate::scenes::SAMPLE;

const SAMPLE_TOKENS: &[Token] = &include!(concat!(env!("OUT_DIR"), "/sample_tokens.rs"));

pub(crate) struct Highlighter {
    /// In the order of the text.
    tokens: Vec<Token>,
}

impl Highlighter {
    pub(crate) fn new(text: &str) -> Self {
        Self { tokens: if text == SAMPLE { SAMPLE_TOKENS.to_vec() } else { Vec::new() } }
    }

    pub(crate) fn edit(&mut self, _text: &str, edit: Edit) {
        let (start, old_end) = (edit.start.offset, edit.old_end.offset);
        let moved = |offset: usize| offset.saturating_sub(old_end) + edit.new_end.offset;
        self.tokens.retain_mut(|Token { bytes, .. }| {
            if bytes.start >= start {
                bytes.start = moved(bytes.start);
            }
            if bytes.end > start {
                bytes.end = moved(bytes.end);
            }
            bytes.start < bytes.end
        });
    }

    pub(crate) fn tokens(&self, _text: &str, bytes: Range<usize>) -> Vec<Token> {
        let first = self.tokens.partition_point(|token| token.bytes.end <= bytes.start);
        let reaching =
            self.tokens[first..].iter().take_while(|token| token.bytes.start < bytes.end);
        reaching.cloned().collect()
    }
}
