//! The pictures of the test atlases. The build script packs them, and the tests draw them loose too.

/// Rows of straight RGBA.
#[derive(Clone, Debug)]
pub struct Art {
    /// Width and height.
    pub size: [u32; 2],
    /// From the top left.
    pub pixels: Vec<[u8; 4]>,
}

impl Art {
    /// Asks `color` for each pixel.
    pub fn new(size: [u32; 2], mut color: impl FnMut([u32; 2]) -> [u8; 4]) -> Self {
        Self {
            size,
            pixels: (0..size[0] * size[1]).map(|it| color([it % size[0], it / size[0]])).collect(),
        }
    }

    /// One of them.
    pub fn pixel(&self, [x, y]: [u32; 2]) -> [u8; 4] {
        self.pixels[(y * self.size[0] + x) as usize]
    }

    /// As a file.
    pub fn png(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.size[0], self.size[1]);
        encoder.set_color(png::ColorType::Rgba);
        encoder
            .write_header()
            .and_then(|mut it| it.write_image_data(self.pixels.as_flattened()))
            .expect("a vector takes it");
        file
    }
}

/// Opaque, and with no two pixels alike.
pub fn noise(size: [u32; 2], seed: u64) -> Art {
    let mut random = fastrand::Rng::with_seed(seed);
    Art::new(size, |_| [random.u8(40..), random.u8(40..), random.u8(40..), 255])
}

/// With holes, translucent pixels, and a clear margin at its left and bottom.
pub fn lace(size: [u32; 2], seed: u64) -> Art {
    let (colors, mut random) = (noise(size, seed), fastrand::Rng::with_seed(seed));
    Art::new(size, |point @ [x, y]| {
        let ([red, green, blue, _], alpha) =
            (colors.pixel(point), [0, 255, 255, 140][random.usize(..4)]);
        if x < 3 || y + 2 >= size[1] || alpha == 0 { [0; 4] } else { [red, green, blue, alpha] }
    })
}

/// The images of the main atlas, by their names.
pub fn all() -> Vec<(&'static str, Art)> {
    let soft = lace([14, 11], 1);
    vec![
        ("mirrored", Art::new([14, 11], |[x, y]| soft.pixel([13 - x, y]))),
        ("twin", soft.clone()),
        ("pixel", soft.clone()),
        ("soft", soft),
        ("solid", noise([9, 13], 2)),
        ("pivoted", lace([12, 10], 3)),
        ("dense", noise([36, 27], 4)),
        ("panel", noise([14, 16], 5)),
        ("sheet", lace([16, 12], 6)),
        ("painting", lace([15, 12], 7)),
        ("walk_1", lace([6, 6], 8)),
        ("walk_2", lace([6, 8], 9)),
        ("idle_1", lace([6, 6], 10)),
        ("idle_2", lace([6, 6], 11)),
        ("hero", noise([8, 8], 13)),
        ("tiles", noise([32, 8], 12)),
        ("snow", Art::new([16, 8], |[x, _]| [255, 255, 255 - (x / 8) as u8, 255])),
    ]
}

/// One of [`all`].
pub fn named(name: &str) -> Art {
    all().into_iter().find(|(own, _)| *own == name).expect("there is such an image").1
}

/// One of the benchmark's sprites: a disc of up to 64 pixels, in a few colours.
pub fn crowd(index: u32) -> Art {
    let mut random = fastrand::Rng::with_seed(index.into());
    let (side, colors) = (random.u32(16..=64), noise([4, 1], index.into()).pixels);
    Art::new([side; 2], |[x, y]| {
        let is_inside =
            (2 * x + 1).abs_diff(side).pow(2) + (2 * y + 1).abs_diff(side).pow(2) < side * side;
        if is_inside {
            colors[((x / 3 + y / 2 + random.u32(..8) / 7) % 4) as usize]
        } else {
            [0; 4]
        }
    })
}

/// How many of those there are.
pub const CROWD: u32 = 2750;

/// The map of the atlas that a test edits while it runs.
pub fn live_map(gold: u32) -> String {
    format!(
        r#"<map width="1" height="1" tilewidth="4" tileheight="4">
        <tileset firstgid="1" name="a" tilewidth="4" tileheight="4"><image source="ship.png"/></tileset>
        <layer name="ground"><data encoding="csv">1</data></layer>
        <objectgroup><object id="1" type="Chest"><properties><property name="gold" type="int" value="{gold}"/></properties></object></objectgroup>
        </map>"#
    )
}
