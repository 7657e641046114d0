//! Reads a built atlas back, by the names of its constants.

use atlas_build::{Atlas, Builder};
use atlas_format::symbols::Symbol;
use atlas_format::{Bitmap, Blob, Font, Region};

/// An atlas whose pages have been through the blob.
#[derive(Debug, PartialEq)]
pub struct Packed(pub Atlas);

impl std::ops::Deref for Packed {
    type Target = Atlas;

    fn deref(&self) -> &Atlas {
        &self.0
    }
}

impl Packed {
    /// Runs a build, which must succeed.
    #[track_caller]
    pub fn build(builder: &Builder) -> Self {
        match builder.build().atlas {
            Ok(atlas) => Self::new(atlas),
            Err(errors) => panic!("{errors}"),
        }
    }

    /// Writes `atlas` to a blob and reads it again.
    pub fn new(mut atlas: Atlas) -> Self {
        let bytes = atlas.blob();
        let blob = Blob::read(&bytes).expect("a sound blob");
        atlas.pages =
            (0..atlas.pages.len()).map(|index| blob.page(index).expect("a sound page")).collect();
        atlas.tables = blob.tables;
        Self(atlas)
    }

    /// The atlas as a game has it. It is never freed.
    pub fn runtime(&self) -> atlas_runtime::Atlas {
        use atlas_runtime::__private::{Embedded, State};
        let state = Box::leak(Box::new(State::new(&[])));
        let blob = &*self.blob().leak();
        let pages = Blob::read(blob).expect("a sound blob").pixels;
        let page = Box::leak(Box::new(move |index: usize| pages[index]));
        let embedded = Embedded { blob, page, fonts: &[], state };
        atlas_runtime::Atlas::__new(Box::leak(Box::new(embedded)))
    }

    /// The constants of all sprites.
    pub fn constants(&self) -> Vec<&str> {
        self.symbols.sprites.iter().map(|symbol| &*symbol.constant).collect()
    }

    /// The index of a sprite.
    #[track_caller]
    pub fn index(&self, constant: &str) -> usize {
        position(self.symbols.sprites.iter(), constant)
    }

    /// Where a sprite lies.
    #[track_caller]
    pub fn region(&self, constant: &str) -> Region {
        self.tables.regions[self.index(constant)]
    }

    /// The untrimmed pixels of a sprite.
    #[track_caller]
    pub fn sprite(&self, constant: &str) -> Bitmap {
        let (region, index) = (self.region(constant), self.index(constant));
        if !region.is_cut {
            return self.pixels(region);
        }
        let page = &self.pages[usize::from(region.page)];
        region
            .assembled_at([0, 0])
            .extract(&region.assemble(&self.tables.sprites[index].pieces, page))
    }

    /// The untrimmed pixels of a region that is not cut.
    pub fn pixels(&self, region: Region) -> Bitmap {
        assert!(!region.is_cut, "only its sprite has its pieces");
        region.extract(&self.pages[usize::from(region.page)])
    }

    /// The table of a font.
    #[track_caller]
    pub fn font(&self, constant: &str) -> &Font {
        &self.tables.fonts[position(self.symbols.fonts.iter().map(|font| &font.symbol), constant)]
    }

    /// Where a glyph lies, and its advance.
    #[track_caller]
    pub fn glyph(&self, font: &Font, character: char) -> (Region, f32) {
        let id = font.characters.binary_search(&character).expect("the font has the character");
        (self.tables.regions[font.first_region as usize + id], font.advances[id])
    }

    /// A font's kerning, by characters.
    pub fn kerning(&self, font: &Font) -> Vec<(char, char, f32)> {
        let pairs = font.kerning.iter().filter_map(|kerning| {
            let [first, second] = kerning.pair.map(|id| font.characters.get(id as usize));
            Some((*first?, *second?, kerning.amount))
        });
        pairs.collect()
    }
}

#[track_caller]
fn position<'a>(symbols: impl Iterator<Item = &'a Symbol>, constant: &str) -> usize {
    let constants: Vec<&str> = symbols.map(|symbol| &*symbol.constant).collect();
    match constants.iter().position(|&other| other == constant) {
        Some(index) => index,
        None => panic!("no {constant} among {constants:?}"),
    }
}
