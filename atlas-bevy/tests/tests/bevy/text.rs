//! Text in the world and in a UI.

use atlas_bevy::prelude::*;
use atlas_bevy::runtime::{RichText, Span};
use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy_tests::art::Art;
use bevy_tests::atlas::font::{BODY, FIELD, PLAIN};
use bevy_tests::{BACKGROUND, atlas};

use crate::{assert_alike, node_at, picture_of, stage};

/// The left, top, right and bottom of the pixels that `is_ink`.
fn bounds(picture: &Art, is_ink: impl Fn([u8; 4]) -> bool) -> [u32; 4] {
    let points = (0..).zip(&picture.pixels).filter(|&(_, &pixel)| is_ink(pixel));
    let points =
        points.map(|(index, _): (u32, _)| uvec2(index % picture.size[0], index / picture.size[0]));
    let (start, end) =
        points.fold((UVec2::MAX, UVec2::ZERO), |(start, end), it| (start.min(it), end.max(it + 1)));
    [start.x, start.y, end.x, end.y]
}

/// It is more than half covered by white.
fn is_white(pixel: [u8; 4]) -> bool {
    pixel[1] > 191
}

#[test]
fn a_letter_lies_where_its_outline_does_in_any_kind_of_font() {
    let mut stage = stage([64, 64]);
    let camera = stage.camera;
    stage.world_mut().entity_mut(camera).insert(Msaa::Off);
    // In DejaVu Sans, H reaches from 201 to 1,339 of 2,048 units, and is 1,493 high. The Greek eta, which is not baked, is alike.
    for (font, letter) in [(PLAIN, "H"), (FIELD, "H"), (PLAIN, "Η")] {
        let in_world = picture_of(
            &mut stage,
            [(font.text(letter), Anchor::TOP_LEFT, Transform::from_xyz(-22.0, 27.0, 0.0))],
        );
        let base = 5 + font.baseline().round() as u32;
        assert_eq!(bounds(&in_world, is_white), [13, base - 23, 31, base], "{font} {letter}");
        assert!(
            in_world.pixels.iter().all(|pixel| pixel[0] >= BACKGROUND[0]),
            "{font} {letter} has a dark fringe"
        );
        assert_alike(
            &picture_of(&mut stage, [(font.text(letter), node_at(10.0, 5.0))]),
            &[in_world],
            letter,
        );
    }
}

#[test]
fn it_shares_the_sprites_batch_and_follows_its_component() {
    let mut stage = stage([128, 64]);
    let mut rich = RichText::new();
    rich.push("Hi ", Span::PLAIN).push_sprite(atlas::SOLID, Span::PLAIN);
    let text = stage.spawn((
        BODY.rich_text(rich),
        Anchor::BOTTOM_RIGHT,
        Transform::from_xyz(0.0, 0.0, 1.0),
    ));
    let sprites =
        [0.0, 2.0].map(|z| stage.spawn((atlas::SOFT.sprite(), Transform::from_xyz(40.0, 0.0, z))));
    assert!(bounds(&stage.picture(), is_white)[0] < 40);
    assert_eq!(stage.batches(), 1);

    sprites.into_iter().for_each(|it| _ = stage.world_mut().despawn(it));
    *stage.world_mut().get_mut(text).unwrap() =
        AtlasText { color: Color::srgba(0.0, 1.0, 0.0, 0.99), ..BODY.text("i") };
    let [left, _, right, bottom] =
        bounds(&stage.next_picture(), |pixel| pixel[0] < 150 && pixel[1] > 150 && pixel[2] < 80);
    assert!(left >= 58 && left < right && right <= 64 && bottom <= 32, "{left} {right} {bottom}");
}

#[test]
fn a_node_is_as_large_as_its_text_and_wraps_it() {
    let (mut stage, words) = (stage([192, 128]), "one two three");
    stage.insert_resource(UiScale(2.0));
    let free = stage.spawn((BODY.text("one"), node_at(0.0, 44.0)));
    let panel = stage.spawn(Node { width: px(70), ..node_at(0.0, 0.0) });
    let wrapped = stage.spawn((BODY.text(words), Node::default(), ChildOf(panel)));
    let picture = stage.picture();
    assert_eq!(
        stage.get::<ComputedNode>(free).size,
        (Vec2::from(BODY.measure("one")) * 2.0).ceil()
    );
    assert_eq!(stage.get::<ComputedNode>(wrapped).size.y, (BODY.line_height() * 4.0).ceil());
    assert!((120..=140).contains(&bounds(&picture, is_white)[2]));
}

#[test]
fn a_crowded_row_leaves_each_word_whole() {
    let mut stage = stage([192, 64]);
    let row = stage.spawn(Node { width: px(150), ..default() });
    let label = stage.spawn((BODY.text("My health"), Node::default(), ChildOf(row)));
    stage.spawn((Node { width: percent(900), ..default() }, ChildOf(row)));
    stage.update();
    assert_eq!(
        stage.get::<ComputedNode>(label).size,
        vec2(BODY.measure("health")[0].ceil(), 2.0 * BODY.line_height())
    );
}
