//! The macro's arguments.

use atlas_format::symbols::DEFAULT_NAME;
use proc_macro2::{Group, TokenStream, TokenTree};
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Ident, LitStr, Token, Visibility};

pub(crate) struct Input {
    /// The runtime's `$crate`, which holds however the dependency is renamed.
    pub(crate) runtime: TokenTree,
    /// What an adapter puts before the enum `Entity`, such as derives of its engine.
    pub(crate) before_entity: TokenStream,
    pub(crate) attributes: Vec<Attribute>,
    pub(crate) visibility: Visibility,
    pub(crate) module: Ident,
    /// The name that the build script gave the atlas.
    pub(crate) atlas: String,
}

impl Parse for Input {
    fn parse(input: ParseStream<'_>) -> syn::Result<Self> {
        let runtime = input.parse()?;
        let before_entity = input.parse::<Group>()?.stream();
        let attributes = input.call(Attribute::parse_outer)?;
        let visibility = input.parse()?;
        input.parse::<Token![mod]>()?;
        let module = input.parse()?;
        let atlas = match input.parse::<Option<Token![=]>>()? {
            Some(_) => input.parse::<LitStr>()?.value(),
            None => DEFAULT_NAME.to_owned(),
        };
        Ok(Self { runtime, before_entity, attributes, visibility, module, atlas })
    }
}
