//! A faded group is the opaque picture, faded, in the space in which the surface blends.

use atlas_runtime::{Alpha, Batch, Bitmap, Color, RoundedBox, Target, Transform};
use atlas_wgpu::{Attachments, DrawError};
use fixtures::{art, plain};
use wgpu::TextureFormat::{Rgba8Unorm, Rgba8UnormSrgb, Rgba16Float};

use crate::gpu::{AMBER, BACKGROUND, SIZE, Screen, batch};
use crate::light::{encoded, fractions, light};
use crate::software::compare;

/// A whole number of 255ths.
const OPACITY: f32 = 0.6;

/// Things that show through each other, and light that adds without reaching white.
fn things(batch: &mut Batch) {
    batch.rect([4.0, 4.0, 30.0, 20.0], Color::hex(0x102030));
    batch.circle([30.3, 24.6], 14.0, AMBER);
    batch.sprite(plain::SOFT_PANEL, Transform::at([12.0, 10.0]).scale(2.0));
    batch.fill([48.0, 4.0, 12.0, 40.0], Transform::default().tint(Color::hex(0xa08060)).additive());
}

fn faded(opacity: f32) -> Transform {
    Transform::default().opacity(opacity)
}

/// `picture` over the background.
fn fade(picture: &Bitmap, is_light: bool, opacity: impl Fn([u32; 2]) -> f32) -> Bitmap {
    Bitmap::from_fn(SIZE, |pixel| {
        let (top, below) = (fractions(picture.pixel(pixel)), fractions(BACKGROUND.into()));
        let mix = |top: f64, below: f64| below + (top - below) * f64::from(opacity(pixel));
        [0, 1, 2, 3].map(|it| {
            let value = if is_light {
                encoded(mix(light(top[it]), light(below[it])))
            } else {
                mix(top[it], below[it])
            };
            (value * 255.0).round() as u8
        })
    })
}

#[test]
#[ignore = "needs Vulkan"]
fn faded_nested_and_masked_on_each_kind_of_surface() {
    for (format, samples) in
        [(Rgba8Unorm, 1), (Rgba8Unorm, 4), (Rgba8UnormSrgb, 1), (Rgba16Float, 1)]
    {
        let (mut screen, is_light) = (Screen::new(format, samples), format != Rgba8Unorm);
        let opaque = screen.picture(&batch(things));
        let mut check = |name: &str, scene: Batch, expected: Bitmap| {
            let error = art::difference(&screen.picture(&scene), &expected);
            assert!(error <= 2, "{name} on {format:?} with {samples} samples is off by {error}");
        };
        let once = batch(|it| it.group(faded(OPACITY), things));
        check("faded", once, fade(&opaque, is_light, |_| OPACITY));
        let twice = batch(|it| it.group(faded(0.8), |it| it.group(faded(OPACITY), things)));
        check("nested", twice, fade(&opaque, is_light, |_| 0.8 * OPACITY));

        let window = RoundedBox::new([10.3, 8.4, 46.0, 30.0], 12.0);
        let coverage = Screen::plain().picture(&batch(|it| {
            it.rect([0.0, 0.0, 99.0, 99.0], Color::BLACK);
            it.rounded_box(window, Color::WHITE);
        }));
        let masked = batch(|it| it.masked(window, faded(OPACITY), things));
        let opacity = |pixel| OPACITY * f32::from(coverage.pixel(pixel)[0]) / 255.0;
        check("masked", masked, fade(&opaque, is_light, opacity));
    }
}

#[test]
#[ignore = "needs Vulkan"]
fn turned_and_masked_by_a_sprite_as_in_software() {
    let (screen, place) = (&mut Screen::plain(), Transform::at([14.2, 2.7]).rotate(0.3));
    compare(screen, "turned", |it| it.group(place.opacity(OPACITY), things));
    compare(screen, "masked", |it| {
        it.masked(plain::SOFT_PANEL, place.scale(3.0), |it| it.circle([6.0, 8.0], 7.0, AMBER));
    });
}

#[test]
#[ignore = "needs Vulkan"]
fn sixty_groups_take_one_more_pass() {
    let scene = batch(|it| {
        for index in 0..60 {
            it.group(Transform::at([index as f32 / 2.0, 9.0]).opacity(0.5), |it| {
                it.sprite(plain::TILE, [0.0, 0.0]);
                it.sprite(plain::DOT, [1.0, 1.0]);
            });
        }
    });
    let mut screen = Screen::plain();
    let [first, second] =
        [(); 2].map(|()| screen.in_pass(|it, pass, to| it.draw(pass, to, &scene)).unwrap());
    assert_eq!((second.quads, second.draw_calls, second.group_passes), (180, 2, 1));
    assert!(first.uploaded_bytes > 0 && second.uploaded_bytes == 0);
}

#[test]
#[ignore = "needs Vulkan"]
fn a_group_that_shows_what_your_commands_draw_needs_the_encoder() {
    let (mut screen, mut other, target) = (Screen::plain(), Screen::plain(), Target::new([9, 9]));
    other.draw(&batch(|it| it.rect([0.0, 0.0, 9.0, 9.0], Color::WHITE)));
    let own = screen.renderer.image(&other.color, Alpha::Straight);
    screen.renderer.clear(&mut screen.encoder, &target, Color::WHITE).unwrap();
    let white = Bitmap::from_fn(SIZE, |_| [255; 4]);
    for image in [&*target, &own] {
        let scene = batch(|it| it.group(faded(OPACITY), |it| it.image(image, [0.0, 0.0])));
        let result = screen.in_pass(|it, pass, to| it.draw(pass, to, &scene));
        assert!(
            matches!(result, Err(DrawError::Unsupported(it)) if it.contains("`draw_to_view`")),
            "{result:?}"
        );

        let (view, attachments) =
            (screen.color.create_view(&Default::default()), Attachments::of(&screen.color));
        screen.renderer.draw_to_view(&mut screen.encoder, &view, attachments, &scene).unwrap();
        let expected = fade(&white, false, |[x, y]| if x < 9 && y < 9 { OPACITY } else { 0.0 });
        assert_eq!(art::mismatches(&screen.read(), &expected), 0);
    }
}

#[test]
#[ignore = "needs Vulkan"]
fn what_shows_itself_is_an_error() {
    let (mut screen, target) = (Screen::plain(), Target::new([9, 9]));
    let scene = batch(|it| it.image(&target, [0.0, 0.0]));
    let result = screen.renderer.draw_to(&mut screen.encoder, &target, &scene);
    assert_eq!(result, Err(DrawError::TargetShowsItself));

    let image = screen.renderer.image(&screen.color, Alpha::Straight);
    let scene = batch(|it| it.image(&image, [0.0, 0.0]));
    let (view, attachments) =
        (screen.color.create_view(&Default::default()), Attachments::of(&screen.color));
    let result = screen.renderer.draw_to_view(&mut screen.encoder, &view, attachments, &scene);
    assert_eq!(result, Err(DrawError::TargetShowsItself));
    screen.submit();
}
