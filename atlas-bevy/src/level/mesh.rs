//! Has the runtime draw what the cameras see of each layer, and keeps the result as meshes. Tiles that touch
//! share their corners there, and so show no seam. A mesh changes only when its quads do.

use std::mem;

use atlas_runtime::backend::plain::PlainQuad;
use atlas_runtime::{Batch, Blend, Level};
use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::{NoFrustumCulling, RenderLayers};
use bevy::ecs::system::SystemParam;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy::render::render_resource::BlendFactor;

use super::components::{LevelExt, LevelLayer};
use super::material::{Factors, LayerMaterial};
use crate::pages::{Lease, Pages};
use crate::sheets::Sheets;
use crate::sprites::ColorExt;

/// A layer whose children draw all of it.
#[derive(Component)]
pub(crate) struct Meshless;

/// What a layer shows.
#[derive(Component)]
pub(crate) struct Drawn {
    batch: Batch,
    render_layers: RenderLayers,
    /// One for each stretch of quads with one material.
    parts: Vec<Part>,
}

struct Part {
    entity: Entity,
    mesh: Handle<Mesh>,
    material: Handle<LayerMaterial>,
    _lease: Lease,
}

#[derive(SystemParam)]
pub(crate) struct Stores<'w, 's> {
    commands: Commands<'w, 's>,
    pages: ResMut<'w, Pages>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<LayerMaterial>>,
}

type Cameras<'w, 's> = Query<
    'w,
    's,
    (&'static Camera, &'static Projection, &'static GlobalTransform, Option<&'static RenderLayers>),
    With<Camera2d>,
>;

pub(crate) fn update(
    (time, sheets, mut stores): (Res<Time<Virtual>>, Res<Sheets>, Stores),
    (cameras, parents): (Cameras, Query<&ChildOf>),
    (render_layers, visibilities): (Query<&RenderLayers>, Query<&Visibility>),
    mut layers: Query<
        (Entity, &LevelLayer, &GlobalTransform, Option<&mut Drawn>),
        Without<Meshless>,
    >,
    mut spare: Local<Option<Batch>>,
) {
    for (entity, layer, transform, mut drawn) in &mut layers {
        // Visibility has not spread yet in this frame.
        let lineage = || [entity].into_iter().chain(parents.iter_ancestors(entity));
        let mut decided = lineage()
            .filter_map(|it| visibilities.get(it).ok())
            .filter(|it| **it != Visibility::Inherited);
        if decided.next() == Some(&Visibility::Hidden) && !sheets.is_changed() {
            continue;
        }
        let own = lineage().find_map(|it| render_layers.get(it).ok()).cloned().unwrap_or_default();
        let level = layer.layer().level();
        let batch = spare.get_or_insert_with(Batch::plain);
        batch.clear();
        if let Some(camera) = view(&cameras, &own, level, transform) {
            batch.set_camera(camera);
            batch.set_time(time.elapsed_secs());
            batch.layer(&layer.0, [0.0; 2]);
        }

        let mut first =
            Drawn { batch: Batch::plain(), render_layers: own.clone(), parts: Vec::new() };
        let kept = drawn.as_deref_mut().unwrap_or(&mut first);
        // A material sees that its image has changed only when it is set again.
        if sheets.is_changed()
            || kept.render_layers != own
            || !batch.plain_quads().eq(kept.batch.plain_quads())
        {
            mem::swap(batch, &mut kept.batch);
            kept.render_layers = own;
            stores.show(kept, (entity, transform), level, sheets.is_changed());
        }
        if drawn.is_none() {
            stores.commands.entity(entity).try_insert(first);
        }
    }
}

/// One view that holds those of all cameras. Parallax follows its middle, which is that of the first camera.
fn view(
    cameras: &Cameras,
    layers: &RenderLayers,
    level: Level,
    layer: &GlobalTransform,
) -> Option<atlas_runtime::Camera> {
    let (inverse, mut first, mut all) =
        (layer.affine().inverse(), None::<(isize, Vec2)>, Rect::EMPTY);
    let mut sees_all = false;
    for (camera, projection, transform, own) in cameras {
        if !camera.is_active || !layers.intersects(own.unwrap_or_default()) {
            continue;
        }
        let Projection::Orthographic(OrthographicProjection { area, .. }) = projection else {
            sees_all = true;
            continue;
        };
        let in_level = |point: Vec2| {
            let local = inverse.transform_point3(transform.transform_point(point.extend(0.0)));
            Vec2::from(level.to_editor(local.truncate()))
        };
        let corners =
            [area.min, area.min.with_x(area.max.x), area.max, area.max.with_x(area.min.x)];
        all = corners.into_iter().map(in_level).fold(all, |all, corner| all.union_point(corner));
        if first.is_none_or(|(order, _)| camera.order < order) {
            first = Some((camera.order, in_level(area.center())));
        }
    }
    let Some((_, middle)) = first.filter(|_| all.size().is_finite()) else {
        return sees_all.then(default);
    };
    if sees_all {
        let [start, _, end, _] = level.bounds().corners();
        all = all.union(Rect::from_corners(start.into(), end.into()));
    }
    let reach = (all.max - middle).max(middle - all.min);
    Some(atlas_runtime::Camera {
        position: (middle - reach).into(),
        screen_size: Some((2.0 * reach).into()),
        ..default()
    })
}

impl Stores<'_, '_> {
    fn show(
        &mut self,
        drawn: &mut Drawn,
        (layer, transform): (Entity, &GlobalTransform),
        level: Level,
        is_reloaded: bool,
    ) {
        let quads = Vec::from_iter(drawn.batch.plain_quads());
        let stretches = quads.chunk_by(|a, b| {
            (a.texture, a.filter, factors(a)) == (b.texture, b.filter, factors(b))
        });
        let mut old = mem::take(&mut drawn.parts).into_iter();
        for quads in stretches {
            let _lease = self.pages.lease(quads[0].texture, quads[0].filter);
            let (mesh, material) = (
                mesh(quads, level),
                LayerMaterial { image: (*_lease).clone(), factors: factors(&quads[0]) },
            );
            let part = if let Some(part) = old.next() {
                self.meshes.insert(&part.mesh, mesh).expect("the part holds it");
                if is_reloaded || self.materials.get(&part.material) != Some(&material) {
                    self.materials.insert(&part.material, material).expect("the part holds it");
                }
                Part { _lease, ..part }
            } else {
                let (mesh, material) = (self.meshes.add(mesh), self.materials.add(material));
                // Each lies a little nearer than the last, and all behind the objects. Transforms have spread already.
                let count = drawn.parts.len() as f32;
                let own = Transform::from_xyz(0.0, 0.0, 0.4 * count / (count + 100.0));
                let (assets, place) = (
                    (Mesh2d(mesh.clone()), MeshMaterial2d(material.clone())),
                    (own, *transform * own),
                );
                let entity =
                    self.commands.spawn((assets, place, NoFrustumCulling, ChildOf(layer))).id();
                Part { entity, mesh, material, _lease }
            };
            self.commands.entity(part.entity).try_insert(drawn.render_layers.clone());
            drawn.parts.push(part);
        }
        old.for_each(|part| self.commands.entity(part.entity).try_despawn());
    }
}

fn factors(quad: &PlainQuad<'_>) -> Factors {
    match quad.blend {
        _ if quad.is_additive => Factors(BlendFactor::One, BlendFactor::One),
        Blend::Multiply => Factors(BlendFactor::Dst, BlendFactor::OneMinusSrcAlpha),
        Blend::Screen => Factors(BlendFactor::One, BlendFactor::OneMinusSrc),
        _ => Factors(BlendFactor::One, BlendFactor::OneMinusSrcAlpha),
    }
}

fn mesh(quads: &[PlainQuad<'_>], level: Level) -> Mesh {
    let (page, top) = (UVec2::from(quads[0].texture.size()).as_vec2(), level.to_bevy([0.0; 2]).y);
    let positions = quads.iter().flat_map(|quad| quad.corners.map(|[x, y]| [x, top - y, 0.0]));
    let points = quads.iter().flat_map(|quad| quad.texels.map(|texel| Vec2::from(texel) / page));
    let colors = quads.chunk_by(|a, b| a.color == b.color).flat_map(|alike| {
        std::iter::repeat_n(alike[0].color.to_bevy().to_linear().to_f32_array(), 4 * alike.len())
    });
    let indices =
        (0..quads.len() as u32).flat_map(|quad| [0, 2, 1, 0, 3, 2].map(|corner| 4 * quad + corner));
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, Vec::from_iter(positions))
        .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, Vec::from_iter(points))
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, Vec::from_iter(colors))
        .with_inserted_indices(Indices::U32(indices.collect()))
}
