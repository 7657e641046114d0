//! What the end-to-end tests and benchmarks share.

pub mod art;
pub mod aseprite;
pub mod bench;
pub mod board;
mod folder;
pub mod gl;
mod live_game;
mod packed;
mod project;
pub mod truetype;
mod wine;

use std::path::PathBuf;

pub use folder::Folder;
pub use live_game::LiveGame;
pub use packed::Packed;
pub use project::{Project, Run, cross_cargo};
pub use wine::WindowsProgram;

atlas_runtime::include_atlas!(
    /// The art of [`art::samples`], and what lies in `fixtures/main`.
    pub mod atlas
);

atlas_runtime::include_atlas!(
    /// The same as [`atlas`], packed and compressed as for a release build.
    pub mod release = "release"
);

atlas_runtime::include_atlas!(
    /// The same as [`atlas`], with `smooth`.
    pub mod smooth = "smooth"
);

atlas_runtime::include_atlas!(
    /// The art of [`art::cuttable`], with `cut`.
    pub mod cut = "cut"
);

atlas_runtime::include_atlas!(
    /// The same without.
    pub mod uncut = "uncut"
);

atlas_runtime::include_atlas!(
    /// Six sprites on six pages.
    pub mod paged = "paged"
);

atlas_runtime::include_atlas!(
    /// One sprite that reaches to the end of a long page.
    pub mod far = "far"
);

atlas_runtime::include_atlas!(
    /// One sprite, for the test that counts what unloading it frees.
    pub mod unloaded = "unloaded"
);

atlas_runtime::include_atlas!(
    /// The fonts of `fixtures/text`.
    pub mod text = "text"
);

atlas_runtime::include_atlas!(
    /// Two standalone JPEGs.
    pub mod paintings = "paintings"
);

atlas_runtime::include_atlas!(
    /// The maps and the project of `fixtures/levels`.
    pub mod levels = "levels"
);

/// What the examples in the documentation take for granted.
pub mod manual {
    pub use atlas_runtime::*;

    include_atlas!(pub mod atlas = "manual");
}

/// A path in the corpus of other tools' files.
pub fn corpus(path: &str) -> PathBuf {
    let root = std::env::var_os("ATLAS_CORPUS").expect("ATLAS_CORPUS names the corpus");
    PathBuf::from(root).join(path)
}

/// A path in this repository.
pub fn repository(path: &str) -> PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("a workspace").join(path)
}

/// Settings under which a property test runs the same cases every time.
#[macro_export]
macro_rules! seeded {
    ($cases:expr) => {
        proptest::test_runner::Config {
            cases: $cases,
            rng_seed: proptest::test_runner::RngSeed::Fixed(2),
            failure_persistence: None,
            max_shrink_iters: 200,
            ..Default::default()
        }
    };
}
