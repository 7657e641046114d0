//! What the handles of levels, layers, objects and tiles are made of.

use std::marker::PhantomData;

use crate::atlas::Atlas;

/// Keys, unlike indices, still find their things after a hot reload.
pub(crate) struct Handle<S, K> {
    pub(crate) atlas: Atlas,
    pub(crate) key: K,
    pub(super) schema: PhantomData<fn() -> S>,
}

/// The constructor, and the traits that deriving would ask of the schema too. Handles are equal
/// if `$identity` gives the same for their atlases and keys.
macro_rules! handle {
    ($name:ident, $key:ty) => {
        handle!($name, $key, |_, key: $key| key);
    };
    ($name:ident, $key:ty, $identity:expr) => {
        impl<S> $name<S> {
            #[doc(hidden)]
            pub const fn __new(atlas: Atlas, key: $key) -> Self {
                Self(Handle { atlas, key, schema: std::marker::PhantomData })
            }

            /// The same, with the types of its atlas or with none: `let level: atlas::Level = level.typed()`.
            pub const fn typed<Other>(self) -> $name<Other> {
                $name::__new(self.0.atlas, self.0.key)
            }
        }

        impl<S> Clone for $name<S> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<S> Copy for $name<S> {}

        impl<S, Other> PartialEq<$name<Other>> for $name<S> {
            fn eq(&self, other: &$name<Other>) -> bool {
                let atlas = self.0.atlas;
                atlas == other.0.atlas
                    && $identity(atlas, self.0.key) == $identity(atlas, other.0.key)
            }
        }

        impl<S> Eq for $name<S> {}

        impl<S> std::hash::Hash for $name<S> {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                $identity(self.0.atlas, self.0.key).hash(state);
            }
        }
    };
}

pub(super) use handle;

impl<S, K: Copy> Clone for Handle<S, K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S, K: Copy> Copy for Handle<S, K> {}
