//! An antialiased edge is within 24/255 of its exact coverage.

use std::f32::consts::TAU;
use std::slice::from_ref;

use atlas_runtime::{Batch, Camera, Color, RoundedBox, Transform};
use atlas_tests::gl::Gl;
use glam::{Affine2, Vec2, vec2};

use crate::coverage::{arc, coverage, reversed, rounded, stroked};
use crate::{Render, on_every_renderer, opengl, pixels};

on_every_renderer!(circles_and_rings, arcs, rounded_boxes, lines, polylines, polygons, necks);

const SIDE: u32 = 64;
const LIMIT: f32 = 24.0;

/// A shape's transform, the stretch of its camera, and what the two do to a point.
fn places() -> impl Iterator<Item = (Transform, [f32; 2], Affine2)> {
    let plain = [0.0, 0.3, TAU / 8.0].map(|angle| (angle, [1.0; 2], 0.0, [1.0; 2]));
    let distorted = [
        (2.0, [-1.3, 1.3], 0.0, [1.0; 2]),
        (0.5, [1.4, 0.6], 0.0, [1.0; 2]),
        (1.0, [1.0; 2], 0.4, [1.0; 2]),
        (0.2, [1.0; 2], 0.0, [0.7, -1.4]),
    ];
    plain.into_iter().chain(distorted).map(|(angle, scale, shear, stretch)| {
        let position = vec2(0.3 + angle, -0.15);
        let matrix = Affine2::from_translation(Vec2::splat(32.0))
            * Affine2::from_scale(stretch.into())
            * Affine2::from_angle_translation(angle, position)
            * Affine2::from_cols_array(&[1.0, 0.0, shear, 1.0, 0.0, 0.0])
            * Affine2::from_scale(scale.into());
        (Transform::at(position).stretch(scale).shear([shear, 0.0]).rotate(angle), stretch, matrix)
    })
}

/// How the shader finds the distance to a shape's edge.
#[derive(Clone, Copy)]
enum Edge {
    /// From each straight line.
    Straight,
    /// From the distances to the sides of a box, which it takes to be at right angles on the screen.
    Round,
}

/// What a skew adds to the limit of a round edge. Where the box's axes meet at an angle of this
/// cosine, a distance of up to half a pixel is off by a factor as low as the root of 1 less that.
fn skew_error(matrix: Affine2) -> f32 {
    let cosine = matrix.x_axis.normalize().dot(matrix.y_axis.normalize()).abs();
    255.0 * (1.0 - (1.0 - cosine).sqrt()) / 2.0
}

/// Holds what `draw` paints to `outlines`, in each of the [`places`]. A pixel that one of the sharp
/// `corners` lies in or next to has no single edge, so it need only be nearer right than wrong.
#[track_caller]
fn check(
    render: Render<'_>,
    edge: Edge,
    outlines: &[Vec<Vec2>],
    corners: &[Vec2],
    draw: impl Fn(&mut Batch, Transform),
) {
    for (place, stretch, matrix) in places() {
        let picture = render([SIDE; 2], &|batch| {
            batch.set_camera(Camera { stretch, ..Camera::default() }.centered([0.0; 2], [64.0; 2]));
            batch.rect([-99.0, -99.0, 200.0, 200.0], Color::BLACK);
            draw(batch, place);
        });
        let placed =
            |points: &[Vec2]| Vec::from_iter(points.iter().map(|&it| matrix.transform_point2(it)));
        let exact = coverage(&Vec::from_iter(outlines.iter().map(|it| placed(it))), SIDE);
        let corners = placed(corners);
        let limit = match edge {
            Edge::Straight => LIMIT,
            Edge::Round => LIMIT + skew_error(matrix),
        };
        for ([x, y], exact) in pixels([SIDE; 2]).zip(exact) {
            let error = (f32::from(picture.pixel([x, y])[0]) - exact * 255.0).abs();
            let is_near = |corner: &Vec2| {
                (*corner - vec2(x as f32, y as f32) - 0.5).abs().max_element() < 1.5
            };
            let is_right = error <= limit || (error < 128.0 && corners.iter().any(is_near));
            assert!(is_right, "{x}, {y} is off by {error} under {place:?} and {stretch:?}");
        }
    }
}

fn circles_and_rings(render: Render<'_>) {
    for radius in [0.3, 0.6, 1.0, 2.0, 5.5, 20.0] {
        check(render, Edge::Round, &[arc(radius, [0.0, TAU])], &[], |batch, place| {
            batch.circle([0.0; 2], radius, place);
        });
    }
    for (radius, width) in [(15.0, 6.0), (18.0, 1.0), (12.0, 0.4), (2.5, 1.0)] {
        let outlines =
            [arc(radius + width / 2.0, [0.0, TAU]), arc(radius - width / 2.0, [TAU, 0.0])];
        check(render, Edge::Round, &outlines, &[], |batch, place| {
            batch.circle_outline([0.0; 2], radius, width, place);
        });
    }
}

fn arcs(render: Render<'_>) {
    for (radius, width, angles) in [
        (15.0, 6.0, [0.4, 2.0]),
        (16.0, 0.7, [-1.0, 3.0]),
        (10.0, 20.0, [1.0, 1.3]),
        (10.0, 20.0, [5.0, 1.86]),
        (10.0, 20.0, [0.1, 6.0]),
    ] {
        let [outer, inner] = [0.5, -0.5].map(|side| arc(radius + side * width, angles));
        let corners = [outer[0], outer[128], inner[0], inner[128]];
        let outline = [outer, reversed(inner)].concat();
        check(render, Edge::Round, &[outline], &corners, |batch, place| {
            batch.arc([0.0; 2], radius, angles, width, place);
        });
    }
}

fn rounded_boxes(render: Render<'_>) {
    for (half, radius, border) in [
        (vec2(16.0, 10.0), 6.0, None),
        (vec2(16.0, 2.0), 2.0, None),
        (vec2(16.0, 10.0), 7.0, Some(2.0)),
        (vec2(16.0, 10.0), 5.0, Some(0.5)),
    ] {
        let mut shape = RoundedBox::new([-half.x, -half.y, 2.0 * half.x, 2.0 * half.y], radius);
        let mut outlines = vec![rounded(half, radius)];
        if let Some(border) = border {
            shape = shape.outline(border);
            outlines.push(reversed(rounded(half - border, radius - border)));
        }
        check(render, Edge::Round, &outlines, &[], |batch, place| {
            batch.rounded_box(shape, place);
        });
    }
}

fn lines(render: Render<'_>) {
    let ends = [vec2(-17.0, 0.2), vec2(16.0, 0.2)];
    for width in [0.2, 0.5, 1.0, 4.5] {
        let outline = stroked(&ends, width);
        check(render, Edge::Straight, from_ref(&outline), &outline, |batch, place| {
            batch.group(place, |batch| batch.line(ends[0], ends[1], width, Color::WHITE));
        });
    }
}

fn polylines(render: Render<'_>) {
    let zigzag = vec![vec2(-17.0, 5.0), vec2(-6.0, -9.0), vec2(3.0, 8.0), vec2(16.0, 6.0)];
    let curve = Vec::from_iter(arc(15.0, [0.0, 4.0]).into_iter().step_by(4));
    for width in [0.4, 1.0, 4.0] {
        let outline = stroked(&zigzag, width);
        check(render, Edge::Straight, from_ref(&outline), &outline, |batch, place| {
            batch.polyline(&zigzag, width, place);
        });
        let (outline, count) = (stroked(&curve, width), curve.len());
        let corners = [0, count - 1, count, 2 * count - 1].map(|index| outline[index]);
        check(render, Edge::Straight, &[outline], &corners, |batch, place| {
            batch.polyline(&curve, width, place);
        });
    }
}

fn polygons(render: Render<'_>) {
    let tip = |index: u8| {
        Vec2::from_angle(f32::from(index) * TAU / 10.0) * [19.0, 9.0][usize::from(index % 2)]
    };
    let star = Vec::from_iter((0..10).map(tip));
    let bar = |width| stroked(&[vec2(-16.0, 0.2), vec2(15.0, 0.2)], width);
    let bent = stroked(&[vec2(-15.0, -9.0), vec2(9.0, -9.0), vec2(9.0, 12.0)], 5.0);
    let sliver = vec![vec2(-18.0, 0.0), vec2(17.0, -2.0), vec2(17.0, 2.0)];
    for points in [star.clone(), reversed(star), bent, bar(2.0), bar(0.4), sliver] {
        check(render, Edge::Straight, from_ref(&points), &points, |batch, place| {
            batch.polygon(&points, place)
        });
    }
    let mut disc = arc(14.0, [0.0, TAU]);
    disc.pop();
    check(render, Edge::Straight, from_ref(&disc), &[], |batch, place| batch.polygon(&disc, place));
}

/// The fringes of a neck cross, which hardens the edges that lead to it. A pixel that lies wholly
/// inside or outside must not change.
fn necks(render: Render<'_>) {
    for (width, half_length) in [(0.4, 8.0), (1.0, 8.0), (1.4, 8.0), (0.6, 0.0)] {
        let neck = [vec2(-half_length, width / 2.0), vec2(half_length, width / 2.0)];
        let lower = [vec2(-24.0, 15.0), neck[0], neck[1], vec2(24.0, 15.0)];
        let middle = vec2(32.2, 32.4);
        let points =
            Vec::from_iter([lower, lower.map(|it| -it)].concat().iter().map(|&it| it + middle));
        let picture = render([SIDE; 2], &|batch| {
            batch.rect([0.0, 0.0, 64.0, 64.0], Color::BLACK);
            batch.polygon(&points, Color::WHITE);
        });
        for ([x, y], exact) in pixels([SIDE; 2]).zip(coverage(from_ref(&points), SIDE)) {
            let center = vec2(x as f32, y as f32) + 0.5;
            let is_neck = (center - middle).abs().cmplt(vec2(half_length + 1.5, 1.5)).all();
            let is_corner = points.iter().any(|&it| (it - center).abs().max_element() < 1.5);
            let is_edge = (1e-4..1.0 - 1e-4).contains(&exact);
            let error = (f32::from(picture.pixel([x, y])[0]) - exact * 255.0).abs();
            assert!(
                error <= LIMIT || is_edge || is_neck || is_corner,
                "{x}, {y} is off by {error} at {width}"
            );
        }
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn multisampling_changes_none_of_that() {
    for shapes in [circles_and_rings, lines, polylines, polygons] {
        opengl(Gl::multisampled, shapes);
    }
}
