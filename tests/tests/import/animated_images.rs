//! GIF and APNG, as browsers play them.

use atlas_tests::Folder;

use crate::fixture::animations;

/// Two frames of one pixel that claim to be `side` pixels square.
fn gif(loop_block: &[u8], side: u8) -> Vec<u8> {
    let frame = [b',', 0, 0, 0, 0, 1, side, 1, side, 0, 2, 2, 0x44, 1, 0];
    [b"GIF89a\x01\0\x01\0\x80\0\0\x09\x09\x09\0\0\0", loop_block, &frame, &frame, b";"].concat()
}

#[test]
fn a_gif_repeats_after_its_first_pass() {
    let block = |count| [&b"!\xff\x0bNETSCAPE2.0\x03\x01"[..], &[count, 0, 0]].concat();
    for (block, expected) in [(vec![], Some(1)), (block(0), None), (block(2), Some(3))] {
        let atlas = Folder::new().write("a.gif", gif(&block, 0)).build();
        assert_eq!(atlas.tables.animations[0].repeat, expected);
    }
}

#[test]
fn a_huge_frame_on_a_small_canvas_is_refused() {
    assert!(Folder::new().write("a.gif", gif(&[], 255)).errors().contains("65281x65281"));
}

#[test]
fn an_apng_of_sixteen_bits_keeps_what_it_erased_away() {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 3, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_depth(png::BitDepth::Sixteen);
    encoder.set_animated(3, 2).unwrap();
    encoder.set_frame_delay(1, 20).unwrap();
    let mut writer = encoder.write_header().unwrap();
    let blue = [0, 0, 0, 0, 255, 255, 255, 255];
    writer.set_dispose_op(png::DisposeOp::Background).unwrap();
    writer.write_image_data(&[255; 24]).unwrap();
    writer.set_dispose_op(png::DisposeOp::Previous).unwrap();
    writer.set_frame_dimension(1, 1).unwrap();
    for x in [1, 2] {
        writer.set_frame_position(x, 0).unwrap();
        writer.write_image_data(&blue).unwrap();
    }
    writer.finish().unwrap();
    let atlas = Folder::new().write("a.png", file).build();
    assert_eq!(atlas.sprite("A_2").pixels(), [[0; 4], [0; 4], [0, 0, 255, 255]]);
    assert_eq!(animations(&atlas), ["A: A_0 50, A_1 50, A_2 50; 2 times"]);
}
