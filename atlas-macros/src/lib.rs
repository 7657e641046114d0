//! The procedural half of `atlas_runtime::include_atlas!`. Use it through `atlas2d-runtime`.

mod docs;
mod expand;
mod levels;
mod load;
mod parse;
mod properties;

/// Expands `$crate; ATTRIBUTES VISIBILITY mod NAME = "ATLAS"` into a module of constants.
#[doc(hidden)]
#[proc_macro]
pub fn include_atlas(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let input = syn::parse_macro_input!(input as parse::Input);
    match load::load(&input.atlas) {
        Ok(atlas) => expand::module(&input, &atlas),
        Err(message) => expand::failure(&input, &message),
    }
    .into()
}
