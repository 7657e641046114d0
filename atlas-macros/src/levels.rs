//! The constants of levels, and the types of their entities and properties. What a level holds stays
//! in the blob, so no edit of its cells changes a token.

use atlas_format::level::symbols::{Kind, LevelSymbol, Name, Record, WorldSymbols};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::quote;

use crate::docs::code;

pub(crate) fn items(
    runtime: &TokenTree,
    before_entity: &TokenStream,
    world: &WorldSymbols,
) -> TokenStream {
    if world.levels.is_empty() {
        return TokenStream::new();
    }
    let types = Types { runtime };
    let entity = types.entity(&world.classes);
    let structs = world.structs.iter().map(|record| types.structure(record));
    let enums = world.enums.iter().map(|(name, variants)| types.enumeration(name, variants));
    let aliases =
        ["Level", "Layer", "LayerCopy", "Object", "ObjectId", "Tile", "Tileset"].map(|name| {
            let (doc, name) =
                (format!("The runtime's `{name}`, with this atlas's types."), identifier(name));
            quote!(#[doc = #doc] pub type #name = #runtime::#name<Entity>;)
        });
    let all = world.levels.iter().map(|level| identifier(&level.name.identifier));
    // The compiler's lexer is optimised, and a macro that builds tokens one by one is not.
    let levels: String = world.levels.iter().map(level).collect();
    let tilesets: String = world.tilesets.iter().map(tileset).collect();
    let [levels, tilesets]: [TokenStream; 2] = [levels, tilesets]
        .map(|text| text.parse().expect("names are identifiers, and texts are escaped"));
    let int_grids = world.int_grids.iter().map(|(module, values)| {
        let (module, names) = (identifier(module), values.iter().map(|(name, _)| identifier(name)));
        let values = values.iter().map(|(_, value)| value);
        quote!(pub mod #module { #(pub const #names: i32 = #values;)* })
    });
    quote! {
        #before_entity
        #entity
        #(#structs)*
        #(#enums)*
        #(#aliases)*

        /// The levels, and for each a module of its layers and named objects.
        pub mod level {
            /// All of them.
            pub const ALL: &[super::Level] = &[#(#all),*];
            #levels
        }

        /// The tilesets of the levels.
        pub mod tileset {
            #tilesets
        }

        /// For each IntGrid layer, the values that have names.
        #[allow(missing_docs)]
        pub mod int_grid {
            #(#int_grids)*
        }
    }
}

fn level(LevelSymbol { name, module, file, layers, objects }: &LevelSymbol) -> String {
    let Name { identifier: constant, key: level, .. } = name;
    let [own, parts] = ["", "The layers of "]
        .map(|start| format!("{start}{} in {}.", code(&name.text), code(file)));
    let mut text = format!(
        "#[doc = {own:?}] pub const {constant}: super::Level = super::Level::__new(super::ATLAS, {level});
        #[doc = {parts:?}] pub mod {module} {{"
    );
    for Name { text: name, identifier, key } in layers {
        text += &format!(
            "#[doc = {:?}] pub const {identifier}: super::super::Layer =
                super::super::Layer::__new(super::super::ATLAS, [{level}, {key}]);",
            code(name)
        );
    }
    if !objects.is_empty() {
        text += &format!(
            "#[doc = \"The objects whose names are unique.\"] #[allow(missing_docs)] pub mod object {{
            use super::super::super::ObjectId as Id;
            const fn id(key: u64) -> Id {{ Id::__new(super::super::super::ATLAS, [{level}, key]) }}"
        );
        for (identifier, key) in objects.lines().filter_map(|line| line.split_once(' ')) {
            text += &format!("pub const {identifier}: Id = id({key});");
        }
        text += "}";
    }
    text + "}"
}

fn tileset(Name { text, identifier, key }: &Name) -> String {
    format!(
        "#[doc = {:?}] pub const {identifier}: super::Tileset = super::Tileset::__new(super::ATLAS, {key});",
        code(text)
    )
}

struct Types<'a> {
    runtime: &'a TokenTree,
}

impl Types<'_> {
    fn entity(&self, classes: &[Record]) -> TokenStream {
        let runtime = self.runtime;
        let variants = classes.iter().map(|Record { name, fields }| {
            let doc = if name.text.is_empty() { "No class.".to_owned() } else { code(&name.text) };
            let (name, declared) = (identifier(&name.identifier), self.declared(fields, quote!()));
            if fields.is_empty() {
                quote!(#[doc = #doc] #name)
            } else {
                quote!(#[doc = #doc] #name { #declared })
            }
        });
        let mut arms =
            classes.iter().map(|Record { name: Name { identifier: name, key, .. }, fields }| {
                let (name, fields) = (identifier(name), self.filled(fields));
                (key, quote!(Self::#name { #fields }))
            });
        let unclassed = arms.next().map(|(_, value)| value);
        let arms =
            arms.map(|(key, value)| quote!(#runtime::__private::Value::Record(#key, _) => #value));
        let field =
            self.field(&identifier("Entity"), quote!(match value { #(#arms,)* _ => #unclassed }));
        quote! {
            /// The class of an object, with its fields.
            #[derive(Clone, Copy, Debug, PartialEq)]
            #[allow(non_camel_case_types, clippy::large_enum_variant)]
            pub enum Entity { #(#variants),* }
            #field

            impl #runtime::Schema for Entity {
                type Level = LevelProperties;
                type Layer = LayerProperties;
                type Tile = TileProperties;
            }
        }
    }

    fn structure(&self, Record { name, fields }: &Record) -> TokenStream {
        let (doc, name) =
            (format!("The fields of {}.", code(&name.text)), identifier(&name.identifier));
        let (declared, filled) = (self.declared(fields, quote!(pub)), self.filled(fields));
        let field = self.field(&name, quote!(Self { #filled }));
        quote! {
            #[doc = #doc]
            #[derive(Clone, Copy, Debug, PartialEq)]
            #[allow(non_camel_case_types)]
            pub struct #name { #declared }
            #field
        }
    }

    fn enumeration(&self, name: &Name, variants: &[Name]) -> TokenStream {
        let (runtime, doc, name) = (self.runtime, code(&name.text), identifier(&name.identifier));
        let docs = variants.iter().map(|variant| code(&variant.text));
        let names: Vec<Ident> = variants.iter().map(|it| identifier(&it.identifier)).collect();
        let (first, keys) = (&names[0], variants.iter().map(|variant| variant.key));
        let arms = quote!(#(#runtime::__private::Value::Variant(#keys) => Self::#names,)*);
        let field = self.field(&name, quote!(match value { #arms _ => Self::#first }));
        quote! {
            #[doc = #doc]
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
            #[allow(non_camel_case_types)]
            pub enum #name { #(#[doc = #docs] #names),* }
            #field
        }
    }

    fn field(&self, name: &Ident, body: TokenStream) -> TokenStream {
        let runtime = self.runtime;
        quote! {
            impl #runtime::Field for #name {
                #[allow(unused_variables, clippy::match_single_binding)]
                fn read(value: &'static #runtime::__private::Value, atlas: #runtime::Atlas) -> Self {
                    #body
                }
            }
        }
    }

    fn declared(&self, fields: &[(Name, Kind)], visibility: TokenStream) -> TokenStream {
        let fields = fields.iter().map(|(name, kind)| {
            let (doc, name, kind) =
                (code(&name.text), identifier(&name.identifier), self.kind(kind));
            quote!(#[doc = #doc] #visibility #name: #kind,)
        });
        fields.collect()
    }

    fn filled(&self, fields: &[(Name, Kind)]) -> TokenStream {
        let runtime = self.runtime;
        let fields = fields.iter().map(|(Name { identifier: name, key, .. }, _)| {
            let name = identifier(name);
            quote!(#name: #runtime::Field::read(value.field(#key), atlas),)
        });
        fields.collect()
    }

    fn kind(&self, kind: &Kind) -> TokenStream {
        let runtime = self.runtime;
        match kind {
            Kind::Bool => quote!(bool),
            Kind::Integer => quote!(i32),
            Kind::Float => quote!(f32),
            Kind::Text => quote!(&'static str),
            Kind::Color => quote!(#runtime::Color),
            Kind::Point => quote!([f32; 2]),
            Kind::Sprite => quote!(#runtime::Sprite),
            Kind::Level => quote!(Level),
            Kind::Object => quote!(ObjectId),
            Kind::Tile => quote!(Tile),
            Kind::Unknown | Kind::Mixed => quote!(#runtime::Property),
            Kind::Enum(name) | Kind::Struct(name) => {
                let name = identifier(name);
                quote!(#name)
            }
            Kind::List(item) => {
                let item = self.kind(item);
                quote!(#runtime::List<#item>)
            }
            Kind::Option(inner) => {
                let inner = self.kind(inner);
                quote!(::core::option::Option<#inner>)
            }
        }
    }
}

fn identifier(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}
