//! Typed indices into the lists of an atlas.

use serde::{Deserialize, Serialize};

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub(crate) struct $name(pub(crate) u32);

        impl $name {
            /// The limits on input keep every list within 32 bits.
            pub(crate) fn new(index: usize) -> Self {
                Self(index as u32)
            }

            pub(crate) fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

id! {
    /// An index into `Assets::sprites`.
    SpriteId
}

id! {
    /// An index into `Assets::animations`.
    AnimationId
}

id! {
    /// An index into `Assets::regions`, which counts sprites and glyphs alike.
    RegionId
}
