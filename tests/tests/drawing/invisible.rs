//! The atlas is invisible: a sprite draws as its source would from a texture of its own.

use std::cell::RefCell;

use atlas_runtime::{Batch, Expansion, Renderer, Sprite, Transform};
use atlas_tests::gl::Gl;
use atlas_tests::{art, atlas, release, seeded};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use crate::loose::{self, Loose};
use crate::{BACKGROUND, software};

pub(crate) const SIZE: [u32; 2] = [64, 56];

/// Any sample, packed with either effort, under any position, scale, flip and rotation.
pub(crate) fn any_drawing() -> impl Strategy<Value = (Sprite, Loose)> {
    let scale = || {
        (prop_oneof![Just(1.0f32), Just(3.0), 0.6..4.0f32], any::<bool>())
            .prop_map(|(scale, flip)| if flip { -scale } else { scale })
    };
    let coordinate = || prop_oneof![Just(30.0f32), 20.0..40.0f32];
    let rotation = prop_oneof![Just(0.0f32), -7.0..7.0f32];
    let sample = proptest::sample::select(art::samples());
    let packed = proptest::sample::select(vec![atlas::ATLAS, release::ATLAS]);
    (packed, sample, [coordinate(), coordinate()], [scale(), scale()], rotation).prop_map(
        |(packed, (name, image), position, scale, rotation)| {
            let (_, sprite) = packed.sprites().find(|(other, _)| *other == name).unwrap();
            // As fixtures/main/atlas.toml has it.
            let nearest = name.starts_with("nearest") || name == "panel";
            let [width, height] = image.size().map(|side| side as f32);
            let pivot = if name.contains("/b") { [width / 4.0, height] } else { [0.0; 2] };
            (sprite, Loose { image, nearest, pivot, position, scale, rotation })
        },
    )
}

pub(crate) fn transform(loose: &Loose) -> Transform {
    Transform::at(loose.position).stretch(loose.scale).rotate(loose.rotation)
}

proptest! {
    #![proptest_config(seeded!(400))]

    #[test]
    fn in_software((sprite, loose) in any_drawing()) {
        let ours = software(SIZE, |batch| batch.sprite(sprite, transform(&loose)));
        prop_assert_eq!(loose.mismatch(&ours, &loose.computed(SIZE)), None);
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn on_opengl() {
    for expansion in [Expansion::Instances, Expansion::Vertices] {
        let mut gl = Gl::new(SIZE);
        let pipeline = loose::pipeline(&mut gl);
        let renderer = Renderer::with_expansion(&mut gl.ctx, expansion);
        let state = RefCell::new((gl, renderer));
        let outcome = TestRunner::new(seeded!(600)).run(&any_drawing(), |(sprite, loose)| {
            let (gl, renderer) = &mut *state.borrow_mut();
            let mut batch = Batch::new();
            batch.sprite(sprite, transform(&loose));
            gl.clear(BACKGROUND);
            gl.draw(renderer, &batch);
            let ours = gl.pixels();
            prop_assert_eq!(loose.mismatch(&ours, &loose.drawn(gl, pipeline, SIZE)), None);
            Ok(())
        });
        outcome.unwrap_or_else(|failure| panic!("{expansion:?}: {failure}"));
    }
}

#[test]
fn sprites_give_their_source_back() {
    let samples = art::samples();
    for (name, source) in &samples {
        let (_, sprite) = atlas::ATLAS.sprites().find(|(other, _)| other == name).unwrap();
        assert_eq!(sprite.pixels(), art::visible(source.clone()), "{name}");
    }
}

#[test]
fn geometry_is_known_at_compile_time() {
    const SIZE: [f32; 2] = atlas::FRAMED.size();
    const OFFSET: [f32; 2] = atlas::FRAMED.trim_offset();
    const PIVOT: [f32; 2] = atlas::FRAMED.pivot();
    const AREA: f32 = atlas::FRAMED.rect().width * atlas::FRAMED.rect().height;
    assert_eq!((SIZE, OFFSET, PIVOT, AREA), ([11.0, 7.0], [2.0, 1.0], [0.0, 0.0], 12.0));

    const SEVEN: [f32; 2] = atlas::font::blocks::DIGIT_7.size();
    const FOUND: Option<atlas_runtime::Glyph> = atlas::font::BLOCKS.glyph('😀');
    assert_eq!((SEVEN, FOUND), ([4.0, 8.0], Some(atlas::font::blocks::U_1F600)));
}
