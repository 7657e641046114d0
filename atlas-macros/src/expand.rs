//! Turns an atlas into a module.

use std::path::Path;

use atlas_format::symbols::{self, FileSymbol, FontSymbol, Symbol};
use atlas_format::{Font, Grid, Tables};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use crate::load::Atlas;
use crate::parse::Input;
use crate::{docs, levels, properties};

/// Each constant adds to every compile, so the cells of a larger grid are reached only by their index.
const MOST_NAMED_CELLS: usize = 4096;

pub(crate) fn module(input: &Input, atlas: &Atlas) -> TokenStream {
    let Input { runtime, attributes, visibility, module, .. } = input;
    let blob_file = format!("/{}", symbols::blob_file(&input.atlas));
    let (page_modules, pages) = pages(input, atlas);
    let files = atlas.symbols.files.iter().map(file);
    // The constants stay, so that an editor goes on resolving them.
    let stale =
        atlas.stale.iter().map(|why| quote_spanned!(module.span()=> ::core::compile_error!(#why);));
    let variable = symbols::variable(&input.atlas);
    let recipe_file = format!("/{}", symbols::recipe_file(&input.atlas));
    let generator = Generator { input, atlas };
    let font_table = atlas.tables.fonts.iter().map(|font| generator.font_entry(font));
    let sprites = generator.sprites();
    let grids = generator.grids();
    let fonts = generator.fonts();
    let animations = generator.animations();
    let slices = generator.slices();
    let properties = properties::items(runtime, &atlas.symbols);
    let levels = levels::items(runtime, &input.before_entity, &atlas.symbols.world);
    quote! {
        /// The assets that the build script packed.
        #[allow(dead_code, unreachable_pub)]
        #(#attributes)*
        #visibility mod #module {
            #(#stale)*

            // Naming the variable makes compiler caches depend on the symbols.
            const _: &str = ::core::env!(#variable);

            /// The atlas that holds the assets of this module.
            pub const ATLAS: #runtime::Atlas = {
                static STATE: #runtime::__private::State = #runtime::__state!(#recipe_file);
                static PAGES: &[&&[u8]] = &[#(&#pages),*];
                static EMBEDDED: #runtime::__private::Embedded = #runtime::__private::Embedded {
                    blob: ::core::include_bytes!(::core::concat!(::core::env!("OUT_DIR"), #blob_file)),
                    page: &|index| *PAGES[index],
                    fonts: &[#(#font_table),*],
                    state: &STATE,
                };
                #runtime::Atlas::__new(&EMBEDDED)
            };

            #page_modules
            #sprites
            #grids
            #levels

            /// The fonts, and a module of glyphs for each.
            pub mod font {
                #fonts
            }

            /// The animations.
            pub mod anim {
                #animations
            }

            /// The named areas of frames.
            pub mod slice {
                #slices
            }

            /// What `files` keeps out of the atlas.
            #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
            pub mod file {
                #(#files)*
            }

            /// The custom properties that `atlas.toml` gives to sprites.
            pub mod properties {
                #properties
            }
        }
    }
}

/// Each file has a type of its own, so that only a call of its `bytes` reaches those, in any profile.
fn file(FileSymbol { constant, path, source }: &FileSymbol) -> TokenStream {
    let (name, doc) = (Ident::new(constant, Span::call_site()), docs::code(path));
    let source = if Path::new(source).is_absolute() {
        quote!(#source)
    } else {
        quote!(::core::concat!(::core::env!("CARGO_MANIFEST_DIR"), "/", #source))
    };
    quote! {
        #[doc = #doc]
        #[derive(Clone, Copy, Debug)]
        pub struct #name;

        impl #name {
            /// Its path below the asset directory, with `/`.
            pub const fn path(self) -> &'static str {
                #path
            }

            /// Its contents, which the program holds only if it calls this.
            #[inline]
            pub const fn bytes(self) -> &'static [u8] {
                ::core::include_bytes!(#source)
            }
        }
    }
}

/// Modules with a static for each page, and the paths of those. A module is a unit of incremental compilation, so
/// rustc writes the paintings again only when one of them has changed.
fn pages(input: &Input, atlas: &Atlas) -> (TokenStream, Vec<TokenStream>) {
    let folder = symbols::parts_folder(&input.atlas);
    let (mut packed, mut paintings, mut paths) = (Vec::new(), Vec::new(), Vec::new());
    for (index, (page, name)) in atlas.tables.pages.iter().zip(&atlas.symbols.pages).enumerate() {
        let (constant, file) = (format_ident!("PAGE_{index}"), format!("/{folder}/{name}"));
        let (items, module) = match page.key {
            Some(_) => (&mut paintings, quote!(__paintings)),
            None => (&mut packed, quote!(__packed)),
        };
        items.push(quote! {
            pub static #constant: &[u8] = ::core::include_bytes!(::core::concat!(::core::env!("OUT_DIR"), #file));
        });
        paths.push(quote!(#module::#constant));
    }
    (quote!(mod __packed { #(#packed)* } mod __paintings { #(#paintings)* }), paths)
}

/// Reports `message` from inside the module, which keeps rustc from adding an error for
/// every constant that the program names.
pub(crate) fn failure(input: &Input, message: &str) -> TokenStream {
    let Input { visibility, module, .. } = input;
    let error = quote_spanned!(module.span()=> ::core::compile_error!(#message););
    quote! {
        #visibility mod #module {
            #error
        }
    }
}

struct Generator<'a> {
    input: &'a Input,
    atlas: &'a Atlas,
}

impl Generator<'_> {
    /// rustc reports an unused constant only if the whole item has a span from the user's code.
    fn constant(&self, symbol: &Symbol, doc: &str, kind: &str, value: TokenStream) -> TokenStream {
        let span = if symbol.implied { Span::call_site() } else { self.input.module.span() };
        let (name, kind) = (Ident::new(&symbol.constant, span), Ident::new(kind, span));
        let runtime = &self.input.runtime;
        quote_spanned! {span=>
            #[doc = #doc]
            pub const #name: #runtime::#kind = #runtime::#kind::__new(#value);
        }
    }

    fn sprites(&self) -> TokenStream {
        let Atlas { tables, symbols, .. } = self.atlas;
        let is_indexed = self.cells_without_constants();
        let constants =
            (0u32..).zip(&symbols.sprites).filter(|&(index, _)| !is_indexed[index as usize]);
        let constants = constants.map(|(index, symbol)| {
            let doc = docs::sprite(symbol, &tables.regions[index as usize]);
            let kind = if tables.sprites[index as usize].borders.is_some() {
                "NinePatch"
            } else {
                "Sprite"
            };
            self.constant(symbol, &doc, kind, quote!(ATLAS, #index))
        });
        constants.collect()
    }

    /// By sprite. Only a nine-patch cannot be reached through its grid.
    fn cells_without_constants(&self) -> Vec<bool> {
        let Tables { grids, sprites, .. } = &self.atlas.tables;
        let mut is_indexed = vec![false; sprites.len()];
        for &cell in grids
            .iter()
            .filter(|grid| grid.cells.len() > MOST_NAMED_CELLS)
            .flat_map(|grid| &grid.cells)
        {
            is_indexed[cell as usize] = sprites[cell as usize].borders.is_none();
        }
        is_indexed
    }

    fn grids(&self) -> TokenStream {
        let Atlas { tables, symbols, .. } = self.atlas;
        let runtime = &self.input.runtime;
        let constants = tables.grids.iter().zip(&symbols.grids).map(|(grid, symbol)| {
            let Grid { columns, cells, .. } = grid;
            let (first, count) = (cells[0], cells.len());
            let doc = docs::grid(symbol, grid, &tables.regions[first as usize]);
            // A list of every cell is slow to compile, and only cells that were merged or cut need one.
            let cells = if cells.iter().copied().eq((first..).take(count)) {
                quote!(const { &#runtime::Grid::__cells::<#count>(ATLAS, #first) })
            } else {
                quote!(const { &[#(#runtime::Sprite::__new(ATLAS, #cells)),*] })
            };
            self.constant(symbol, &doc, "Grid", quote!(#columns, #cells))
        });
        constants.collect()
    }

    fn animations(&self) -> TokenStream {
        let Atlas { tables, symbols, .. } = self.atlas;
        let name = |symbol: &Symbol| Ident::new(&symbol.constant, Span::call_site());
        let grids = tables.grids.iter().zip(&symbols.grids);
        let mut owners: Vec<&Symbol> = symbols.sprites.iter().collect();
        for (grid, symbol) in grids {
            for &cell in &grid.cells {
                owners[cell as usize] = symbol;
            }
        }
        let animations = (0u32..).zip(&tables.animations).zip(&symbols.animations);
        let constants = animations.map(|((index, animation), symbol)| {
            // Naming the frames, or their grids, tells rustc that whoever uses the animation uses them.
            let mut frames: Vec<&Symbol> =
                animation.frames.iter().map(|frame| owners[frame.sprite as usize]).collect();
            frames.dedup();
            let frames = frames.into_iter().map(name);
            let next =
                animation.next.map(|next| name(&symbols.animations[next as usize])).into_iter();
            let uses = quote!(let _ = || { #(let _ = super::#frames;)* #(let _ = #next;)* };);
            let doc = docs::animation(symbol, animation);
            self.constant(symbol, &doc, "Animation", quote!({ #uses super::ATLAS }, #index))
        });
        constants.collect()
    }

    fn slices(&self) -> TokenStream {
        let constants = (0u32..).zip(&self.atlas.symbols.slices).map(|(index, symbol)| {
            self.constant(symbol, &docs::slice(symbol), "Slice", quote!(super::ATLAS, #index))
        });
        constants.collect()
    }

    fn font_entry(&self, font: &Font) -> TokenStream {
        let runtime = &self.input.runtime;
        let Font { characters, first_region, line_height, base, .. } = font;
        let coverage = font.shaping.iter().flat_map(|shaping| &shaping.coverage);
        let coverage = coverage.map(|[first, last]| quote!([#first, #last]));
        quote! {
            #runtime::__private::EmbeddedFont {
                coverage: &[#(#coverage),*],
                characters: &[#(#characters),*],
                first_region: #first_region,
                line_height: #line_height,
                base: #base,
            }
        }
    }

    fn fonts(&self) -> TokenStream {
        let Atlas { tables, symbols, .. } = self.atlas;
        let fonts =
            (0u32..).zip(&tables.fonts).zip(&symbols.fonts).map(|((index, font), names)| {
                let doc = docs::font(&names.symbol, font);
                let constant =
                    self.constant(&names.symbol, &doc, "Font", quote!(super::ATLAS, #index));
                let glyphs = self.glyphs(tables, font, names);
                let needs = font.shaping.as_ref().map(|_| self.needs_shaping(font));
                quote!(#constant #glyphs #needs)
            });
        fonts.collect()
    }

    fn needs_shaping(&self, font: &Font) -> TokenStream {
        let runtime = &self.input.runtime;
        let message = format!(
            "the font `{}` is shaped at run time, because of its script or `shaped = true`\n\
             help: switch on the feature `shaping` of `atlas2d-runtime`",
            font.name
        );
        let error = quote_spanned!(self.input.module.span()=> ::core::compile_error!(#message););
        quote!(#runtime::__without_shaping! { #error })
    }

    fn glyphs(&self, tables: &Tables, font: &Font, names: &FontSymbol) -> TokenStream {
        let runtime = &self.input.runtime;
        let [module, font_constant] =
            [&names.module, &names.symbol.constant].map(|name| Ident::new(name, Span::call_site()));
        let regions = &tables.regions[font.first_region as usize..];
        let constants = (0u32..).zip(&names.glyphs).map(|(id, name)| {
            let doc = docs::glyph(font.characters[id as usize], &names.symbol, &regions[id as usize]);
            let name = Ident::new(name, Span::call_site());
            quote! {
                #[doc = #doc]
                pub const #name: #runtime::Glyph = #runtime::Glyph::__new(super::#font_constant, #id);
            }
        });
        let doc = docs::glyphs(&names.symbol);
        quote! {
            #[doc = #doc]
            pub mod #module {
                #(#constants)*
            }
        }
    }
}
