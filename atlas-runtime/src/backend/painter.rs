//! Turns a run into draw calls.

use std::convert::Infallible;

use bytemuck::{Zeroable, cast_slice};

use super::call::{Backend, Call, Expansion, Layout, Records, Slot, Uniforms, Variant};
use super::error::DrawError;
use super::mesh::KeptRun;
use super::textures::Textures;
use crate::batch::blend::Blend;
use crate::batch::run::{Form, Level, Run};
use crate::geometry::color::Color;
use crate::geometry::quad::{Mode, Shading};
use crate::geometry::sides::Sides;
use crate::geometry::vertex::{Detail, DetailedVertex, Lens, Vertex};
use crate::geometry::view::View;
use crate::material::Material;
use crate::texture::TextureId;

/// Keeps a call's buffer far below what any device takes.
const MAX_INSTANCES: usize = 1 << 20;

/// What all calls of one pass share.
#[derive(Clone, Copy)]
pub(super) struct PassInfo {
    pub(super) size: [u32; 2],
    pub(super) is_multisampled: bool,
    pub(super) tint: Color,
    pub(super) time: f32,
}

/// Makes the records of runs, in memory that it keeps.
#[derive(Debug)]
pub(super) struct Expander {
    pub(super) expansion: Expansion,
    vertices: Vec<[Vertex; 4]>,
    detailed: Vec<[DetailedVertex; 4]>,
}

/// A pass that has begun.
pub(super) struct Painter<'a, Device: Backend> {
    pub(super) backend: &'a mut Device,
    pub(super) textures: &'a Textures<Device::Texture>,
    pub(super) expander: &'a mut Expander,
    pub(super) pass: PassInfo,
}

impl Expander {
    pub(super) fn new(expansion: Expansion) -> Self {
        Self { expansion, vertices: Vec::new(), detailed: Vec::new() }
    }

    fn layout(&self, run: &Run<'_>) -> Layout {
        match (run.header.form, self.expansion) {
            (Form::Plain, Expansion::Instances) => Layout::Quads,
            (Form::Plain, Expansion::Vertices) => Layout::Vertices,
            _ => Layout::DetailedVertices,
        }
    }

    /// Gives `take` the records of each call, and how many quads they are.
    fn expand<Error>(
        &mut self,
        run: Run<'_>,
        lens: &Lens,
        mut take: impl FnMut(&[u8], usize) -> Result<(), Error>,
    ) -> Result<(), Error> {
        match self.layout(&run) {
            Layout::Quads => {
                run.quads.chunks(MAX_INSTANCES).try_for_each(|it| take(cast_slice(it), it.len()))
            }
            Layout::Vertices => run.quads.chunks(Layout::MAX_EXPANDED).try_for_each(|quads| {
                self.vertices.resize(self.vertices.len().max(quads.len()), Zeroable::zeroed());
                let vertices = &mut self.vertices[..quads.len()];
                for (quad, vertices) in quads.iter().zip(&mut *vertices) {
                    quad.write_vertices(lens, vertices);
                }
                take(cast_slice(vertices), quads.len())
            }),
            Layout::DetailedVertices => {
                let (vertices, ordinary) = (&mut self.detailed, Detail::default());
                vertices.clear();
                for (index, quad) in run.quads.iter().enumerate() {
                    let detail = run.details.get(index).unwrap_or(&ordinary);
                    quad.add_detailed_vertices(detail, &run.resources.polygons, lens, vertices);
                }
                vertices
                    .chunks(Layout::MAX_EXPANDED)
                    .try_for_each(|it| take(cast_slice(it), it.len()))
            }
        }
    }

    /// Uploads a run of a mesh, unless what the device has will do. Returns the view to draw it in.
    pub(super) fn keep<Device: Backend>(
        &mut self,
        backend: &mut Device,
        run: Run<'_>,
        kept: &mut KeptRun<Device::Buffer>,
        mut view: View,
        is_multisampled: bool,
    ) -> View {
        let layout = self.layout(&run);
        if layout != Layout::Quads {
            view = view.near(run.quads[0].position);
        }
        let lens = view.lens(is_multisampled);
        let is_plain = run.header.level == Level::Sprites && !is_multisampled;
        let serves = |made: Lens| {
            made.reach >= lens.reach
                && made.stretch == lens.stretch
                && made.is_multisampled >= is_multisampled
        };
        if !kept.lens.is_some_and(|made| layout == Layout::Quads || is_plain || serves(made)) {
            kept.buffers.drain(..).for_each(|(buffer, _)| backend.free_buffer(buffer));
            // With reach to spare, zooming out seldom uploads it again.
            let lens = kept.lens.insert(Lens { reach: lens.reach * 4.0, ..lens });
            let Ok(()) = self.expand(run, lens, |records, quads| {
                kept.buffers.push((backend.create_buffer(records), quads));
                Ok::<_, Infallible>(())
            });
        }
        view
    }
}

impl<Device: Backend> Painter<'_, Device> {
    /// Draws a run whose groups lie in the texture `scratch`, and returns the number of calls.
    pub(super) fn draw(
        &mut self,
        run: Run<'_>,
        mut view: View,
        scratch: TextureId,
        mut kept: Option<&mut KeptRun<Device::Buffer>>,
    ) -> Result<usize, DrawError> {
        let Self { backend, textures, expander, pass } = self;
        let scissor = view.scissor(pass.size);
        if scissor.area() == 0 || !view.scale.is_normal() {
            return Ok(0);
        }
        if let Some(kept) = &mut kept {
            view = expander.keep(*backend, run, kept, view, pass.is_multisampled);
        }
        let (material, layout, mut calls) = (run.material(), expander.layout(&run), 0);
        let mut ids = run
            .header
            .textures
            .map(|id| if id == TextureId::LAYER { scratch } else { id })
            .into_iter()
            .chain(material.into_iter().flat_map(Material::pictures).map(|it| it.texture.id()));
        let copies = std::array::from_fn(|_| textures.get(ids.next()?));
        let mut uniforms = uniforms(pass, &view, material);
        for (slot, copy) in uniforms.slots.iter_mut().zip(copies) {
            slot.texel_size = copy.map_or([1.0; 2], |copy| copy.size.map(|side| 1.0 / side as f32));
        }
        let variant = variant(&run, &view);
        let mut draw = |records: Records<'_, Device::Buffer>, quads| {
            calls += 1;
            let (textures, blend) = (copies.map(|copy| Some(&copy?.handle)), run.blend());
            backend.draw(Call {
                layout,
                records,
                quads,
                variant,
                material,
                blend,
                scissor,
                textures,
                uniforms,
            })
        };
        match kept {
            Some(kept) => {
                kept.buffers.iter().try_for_each(|(it, quads)| draw(Records::Kept(it), *quads))?
            }
            None => expander.expand(run, &view.lens(pass.is_multisampled), |records, quads| {
                draw(Records::Streamed(records), quads)
            })?,
        }
        Ok(calls)
    }
}

fn variant(run: &Run<'_>, view: &View) -> Variant {
    let is_turned = view.clip.is_some_and(|clip| clip.is_turned());
    let needs_all = is_turned || run.material().is_some() || run.blend() == Blend::Replace;
    let pages = run.header.textures.iter().filter(|&&id| id != TextureId::NONE).count();
    Variant::least(if needs_all { Level::All } else { run.header.level }, pages)
}

/// All but the sizes of the textures.
fn uniforms(pass: &PassInfo, view: &View, material: Option<&Material>) -> Uniforms {
    let [width, height] = pass.size.map(|side| side as f32);
    let mut uniforms = Uniforms {
        matrix: view.matrix,
        offset: view.offset,
        origin: view.origin,
        screen: [2.0 / width, -2.0 / height, -1.0, 1.0],
        scale: view.scale,
        time: pass.time,
        is_multisampled: pass.is_multisampled.into(),
        tint: pass.tint.into(),
        clip: view.clip.unwrap_or_default().slabs(),
        ..Uniforms::zeroed()
    };
    for (index, picture) in material.into_iter().flat_map(Material::pictures).enumerate() {
        let mode = picture.piece.shading.mode;
        let corners = |sides: Sides| {
            [sides.start, sides.end]
                .map(|[x, y]| if mode.has(Mode::TRANSPOSED) { [y, x] } else { [x, y] })
        };
        let [start, end] = corners(picture.frame());
        let bounds = Shading { texels: picture.bounds, ..Shading::default() }.texel_sides();
        uniforms.frames[index] = Sides { start, end };
        uniforms.bounds[index] = Sides::around(corners(bounds));
        uniforms.slots[Run::MAX_PAGES + index] =
            Slot { mode: f32::from(mode.0) + 0.5, ..Slot::zeroed() };
    }
    uniforms
}
