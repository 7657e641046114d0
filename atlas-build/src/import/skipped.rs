//! What a build says of the art that it leaves out.

/// A file that a build left out, though it looks like art: an export whose source lies beside it,
/// or a sheet in a format that is not read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skipped {
    /// The file, below the asset directory.
    pub file: String,
    /// The file that was used instead. Empty if there is none.
    pub source: String,
    /// Why, in words that follow the file's name, such as "an export of hero.aseprite".
    pub reason: String,
}
