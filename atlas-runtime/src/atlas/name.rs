//! How handles print.

/// For a handle with a method `name`: `Display` prints the asset name, and `Debug` the type too.
macro_rules! print_by_name {
    ($handle:ident) => {
        impl std::fmt::Display for $handle {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(self.name())
            }
        }

        impl std::fmt::Debug for $handle {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(formatter, "{}({:?})", stringify!($handle), self.name())
            }
        }
    };
}

pub(crate) use print_by_name;
