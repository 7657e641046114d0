//! The material of layers: Bevy's `ColorMaterial` has none of their blend modes.

use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, BlendComponent, BlendFactor, BlendOperation, BlendState, RenderPipelineDescriptor,
    SpecializedMeshPipelineError,
};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin};

use crate::pages;

const SHADER: &str = "atlas2d/layer.wgsl";

#[derive(Asset, AsBindGroup, Clone, PartialEq, TypePath)]
#[bind_group_data(Factors)]
pub(crate) struct LayerMaterial {
    #[texture(0)]
    #[sampler(1)]
    pub(super) image: Handle<Image>,
    pub(super) factors: Factors,
}

/// Of the premultiplied source, and of what lies behind it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Factors(pub(super) BlendFactor, pub(super) BlendFactor);

impl From<&LayerMaterial> for Factors {
    fn from(material: &LayerMaterial) -> Self {
        material.factors
    }
}

impl Material2d for LayerMaterial {
    fn fragment_shader() -> ShaderRef {
        pages::handle(SHADER).into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        Material2dKey { bind_group_data: Factors(src_factor, dst_factor), .. }: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let color = BlendComponent { src_factor, dst_factor, operation: BlendOperation::Add };
        for target in descriptor.fragment.iter_mut().flat_map(|it| it.targets.iter_mut().flatten())
        {
            target.blend = Some(BlendState { color, alpha: BlendComponent::OVER });
        }
        Ok(())
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(Material2dPlugin::<LayerMaterial>::default());
    if let Some(mut shaders) = app.world_mut().get_resource_mut::<Assets<Shader>>() {
        let shader = Shader::from_wgsl(include_str!("layer.wgsl"), SHADER);
        shaders.insert(&pages::handle(SHADER), shader).expect("a UUID is always free");
    }
}
