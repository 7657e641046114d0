//! The typed form of custom properties: a constant with fields for each sprite, and a function
//! for each property, for sprites that are only known at run time.

use std::collections::{BTreeMap, BTreeSet};

use atlas_format::Symbols;
use atlas_format::symbols::{Kind, Property, Value};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{format_ident, quote};

use crate::docs::code;

pub(crate) fn items(runtime: &TokenTree, symbols: &Symbols) -> TokenStream {
    let mut by_sprite = BTreeMap::<u32, Vec<(&Property, &Value)>>::new();
    for property in &symbols.properties {
        for (sprite, value) in &property.values {
            by_sprite.entry(*sprite).or_default().push((property, value));
        }
    }
    let mut items: TokenStream =
        symbols.properties.iter().map(|property| function(runtime, property)).collect();
    // Sprites with the same properties get the same type, so that they can share a list.
    let mut types = BTreeSet::new();
    for (sprite, entries) in by_sprite {
        let fields: Vec<Ident> =
            entries.iter().map(|(property, _)| identifier(&property.field)).collect();
        let name = type_name(&fields);
        if types.insert(name.clone()) {
            items.extend(structure(&name, entries.iter().map(|&(property, _)| property)));
        }
        let symbol = &symbols.sprites[sprite as usize];
        let (constant, doc) =
            (identifier(&symbol.constant), format!("The properties of {}.", code(&symbol.file)));
        let values = entries.iter().map(|(property, value)| literal(value, &property.kind));
        items.extend(quote! {
            #[doc = #doc]
            pub const #constant: #name = #name { #(#fields: #values),* };
        });
    }
    items
}

/// The name depends on the fields alone, so no other asset can change it. Fields are in lower
/// case and so never contain the separator, which makes the name unique.
fn type_name(fields: &[Ident]) -> Ident {
    let fields: Vec<String> = fields.iter().map(Ident::to_string).collect();
    format_ident!("Properties_{}", fields.join("_And_"))
}

fn structure<'a>(name: &Ident, properties: impl Iterator<Item = &'a Property>) -> TokenStream {
    let fields = properties.map(|property| {
        let (field, kind, doc) =
            (identifier(&property.field), kind(&property.kind), code(&property.key));
        quote!(#[doc = #doc] pub #field: #kind)
    });
    quote! {
        /// The properties of a sprite.
        #[allow(non_camel_case_types)]
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct #name { #(#fields),* }
    }
}

fn function(runtime: &TokenTree, property: &Property) -> TokenStream {
    let (name, result) = (identifier(&property.field), kind(&property.kind));
    let doc = format!("The property {} of a sprite, if it has that.", code(&property.key));
    let arms = property.values.iter().map(|(sprite, value)| {
        let value = literal(value, &property.kind);
        quote!(#sprite => ::core::option::Option::Some(#value))
    });
    quote! {
        #[doc = #doc]
        pub fn #name(sprite: #runtime::Sprite) -> ::core::option::Option<#result> {
            match sprite.__index_in(super::ATLAS)? {
                #(#arms,)*
                _ => ::core::option::Option::None,
            }
        }
    }
}

fn kind(of: &Kind) -> TokenStream {
    match of {
        Kind::Bool => quote!(bool),
        Kind::Integer => quote!(i32),
        Kind::Float => quote!(f32),
        Kind::Text => quote!(&'static str),
        Kind::List(item) => {
            let item = kind(item);
            quote!(&'static [#item])
        }
    }
}

fn literal(value: &Value, kind: &Kind) -> TokenStream {
    match (value, kind) {
        (Value::Bool(value), _) => quote!(#value),
        (&Value::Integer(value), Kind::Float) => literal(&Value::Float(value as f32), kind),
        (Value::Integer(value), _) => quote!(#value),
        (Value::Float(value), _) => quote!(#value),
        (Value::Text(value), _) => quote!(#value),
        (Value::List(values), _) => {
            let item = if let Kind::List(item) = kind { item } else { kind };
            let values = values.iter().map(|value| literal(value, item));
            quote!(&[#(#values),*])
        }
    }
}

fn identifier(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

#[cfg(test)]
mod tests {
    use super::*;
    use atlas_format::symbols::Symbol;

    /// The code for sprites that have one property each.
    fn generated(fields: &[&str]) -> String {
        let mut symbols = Symbols::default();
        for (sprite, &field) in (0..).zip(fields) {
            symbols.sprites.push(Symbol {
                constant: field.to_uppercase(),
                file: String::new(),
                implied: false,
            });
            symbols.properties.push(Property {
                key: field.to_owned(),
                field: field.to_owned(),
                kind: Kind::Bool,
                values: vec![(sprite, Value::Bool(true))],
            });
        }
        items(&identifier("runtime").into(), &symbols).to_string()
    }

    #[test]
    fn another_asset_renames_no_type() {
        for fields in [&["solid"][..], &["flying", "solid"]] {
            assert!(generated(fields).contains("const SOLID : Properties_solid ="));
        }
    }

    #[test]
    fn different_fields_give_different_names() {
        let sets = [&["a", "b"][..], &["a_b"], &["a_and_b"], &["ab"], &["a_", "b"], &["a", "_b"]];
        let name = |set: &[&str]| type_name(&Vec::from_iter(set.iter().copied().map(identifier)));
        assert_eq!(BTreeSet::from(sets.map(name)).len(), sets.len());
    }
}
