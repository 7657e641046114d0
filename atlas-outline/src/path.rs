//! The outline of one glyph.

use skrifa::{DrawMemory, PathSink, ScalerFont};
use zeno::{Command, Vector};

/// How far from a whole pixel a corner may lie, and still be meant for it.
const SNAP: f32 = 0.06;

/// An outline, with y turned to point down.
#[derive(Default)]
pub(crate) struct Path {
    pub(crate) commands: Vec<Command>,
    /// The greatest distance of a point from either axis.
    pub(crate) reach: f32,
}

impl Path {
    /// `None` if the glyph's outline is corrupt.
    pub(crate) fn of(scaler: &ScalerFont, glyph: u32) -> Option<Self> {
        let mut path = Self::default();
        scaler.outline(glyph.into())?.draw(DrawMemory::Scratch, &mut path).ok()?;
        Some(path)
    }

    /// The coordinates of the corners, if every edge is level or upright.
    pub(crate) fn corners(&self) -> Option<Vec<f32>> {
        let (mut coordinates, mut pen) = (Vec::new(), Vector::ZERO);
        for command in &self.commands {
            pen = match *command {
                Command::MoveTo(point) => point,
                Command::LineTo(point) if point.x == pen.x || point.y == pen.y => point,
                Command::Close => continue,
                _ => return None,
            };
            coordinates.extend([pen.x, pen.y]);
        }
        Some(coordinates)
    }

    /// A pixel font misses whole pixels by the rounding of its units, which would leave a fringe.
    pub(crate) fn snap_to_pixels(&mut self) {
        let is_near = |length: &f32| (length - length.round()).abs() <= SNAP;
        if self.corners().is_some_and(|corners| corners.iter().all(is_near)) {
            for command in &mut self.commands {
                if let Command::MoveTo(point) | Command::LineTo(point) = command {
                    *point = Vector::new(point.x.round(), point.y.round());
                }
            }
        }
    }

    fn point(&mut self, x: f32, y: f32) -> Vector {
        self.reach = self.reach.max(x.abs()).max(y.abs());
        Vector::new(x, -y)
    }
}

impl PathSink for Path {
    fn move_to(&mut self, x: f32, y: f32) {
        let command = Command::MoveTo(self.point(x, y));
        self.commands.push(command);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let command = Command::LineTo(self.point(x, y));
        self.commands.push(command);
    }

    fn quad_to(&mut self, cx0: f32, cy0: f32, x: f32, y: f32) {
        let command = Command::QuadTo(self.point(cx0, cy0), self.point(x, y));
        self.commands.push(command);
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        let command =
            Command::CurveTo(self.point(cx0, cy0), self.point(cx1, cy1), self.point(x, y));
        self.commands.push(command);
    }

    fn close(&mut self) {
        self.commands.push(Command::Close);
    }
}
