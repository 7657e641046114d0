//! A Bevy with no window, and the atlases that the tests and the benchmark draw in it.

pub mod art;

use std::sync::mpsc;
use std::time::Duration;

use art::Art;
use bevy::app::PluginsState;
use bevy::asset::RenderAssetUsages;
use bevy::camera::RenderTarget;
use bevy::image::ImageSampler;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::gpu_readback::{Readback, ReadbackComplete};
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{
    Extent3d, PipelineCache, TextureDimension, TextureFormat, TextureUsages,
};
use bevy::render::{RenderApp, RenderPlugin};
use bevy::sprite_render::SpriteBatches;
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;

atlas_bevy::include_atlas!(
    /// [`art::all`], and what lies in `assets`.
    pub mod atlas
);

atlas_bevy::include_atlas!(
    /// [`art::crowd`].
    pub mod crowd = "crowd"
);

atlas_bevy::include_atlas!(
    /// A sprite and a map that one test edits.
    pub mod live = "live"
);

/// What the camera clears to.
pub const BACKGROUND: [u8; 4] = [200, 60, 90, 255];

/// An app whose one camera draws into an image. Its time stands still unless it is [advanced](Self::advance).
#[derive(Deref, DerefMut)]
pub struct Stage {
    #[deref]
    app: App,
    /// It is multisampled, as by default.
    pub camera: Entity,
    /// What that draws into.
    pub target: Handle<Image>,
    size: [u32; 2],
}

impl Stage {
    /// The width must be a multiple of 64, for the rows of a readback. The asset server reads from `folder`.
    pub fn new<Marker>(
        size: [u32; 2],
        folder: &str,
        plugins: impl bevy::app::Plugins<Marker>,
    ) -> Self {
        let window = WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        };
        let bevy = DefaultPlugins
            .set(window)
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .set(AssetPlugin { file_path: folder.to_owned(), ..default() })
            .disable::<LogPlugin>()
            .disable::<PipelinedRenderingPlugin>()
            .disable::<WinitPlugin>();
        let mut app = App::new();
        app.add_plugins(bevy)
            .add_plugins(plugins)
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        while app.plugins_state() == PluginsState::Adding {
            bevy::tasks::tick_global_task_pools_on_main_thread();
        }
        app.finish();
        app.cleanup();

        let mut image =
            Image::new_target_texture(size[0], size[1], TextureFormat::Rgba8UnormSrgb, None);
        image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let target = app.world_mut().add_asset(image);
        let camera = Camera {
            clear_color: Color::Srgba(Srgba::from_u8_array(BACKGROUND)).into(),
            ..default()
        };
        let camera = app
            .world_mut()
            .spawn((
                Camera2d,
                camera,
                RenderTarget::Image(target.clone().into()),
                IsDefaultUiCamera,
            ))
            .id();
        Self { app, camera, target, size }
    }

    /// Adds an entity.
    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        let entity = self.world_mut().spawn(bundle).id();
        self.world_mut().flush();
        entity
    }

    /// A component that it must have.
    #[track_caller]
    pub fn get<C: Component>(&self, entity: Entity) -> &C {
        self.world().get(entity).expect("the entity has the component")
    }

    /// Runs one frame that takes so long.
    pub fn advance(&mut self, milliseconds: u64) {
        self.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
            milliseconds,
        )))
        .update();
        self.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    }

    /// Whether Bevy has loaded and compiled the shaders of all that it has tried to draw.
    pub fn has_shaders(&self) -> bool {
        self.sub_app(RenderApp)
            .world()
            .resource::<PipelineCache>()
            .waiting_pipelines()
            .next()
            .is_none()
    }

    /// How many batches of sprites the last frame had.
    pub fn batches(&self) -> usize {
        self.sub_app(RenderApp).world().resource::<SpriteBatches>().len()
    }

    /// The picture, once the shaders are there.
    pub fn picture(&mut self) -> Art {
        self.update();
        self.update();
        while !self.has_shaders() {
            self.update();
        }
        self.next_picture()
    }

    /// That of the very next frame.
    pub fn next_picture(&mut self) -> Art {
        let ((sender, receiver), readback) =
            (mpsc::channel(), Readback::texture(self.target.clone()));
        let reader = self.spawn(readback);
        self.world_mut()
            .entity_mut(reader)
            .observe(move |event: On<ReadbackComplete>| _ = sender.send(event.data.clone()));
        self.update();
        self.world_mut().entity_mut(reader).remove::<Readback>();
        loop {
            if let Ok(rgba) = receiver.try_recv() {
                self.world_mut().despawn(reader);
                return Art { size: self.size, pixels: rgba.as_chunks().0.to_vec() };
            }
            self.update();
        }
    }

    /// An image by itself, as a careful artist saves it: each clear pixel has the colour of its neighbours.
    pub fn loose(&mut self, art: &Art, sampler: ImageSampler) -> Handle<Image> {
        let [width, height] = art.size;
        let bled = Art::new(art.size, |point @ [x, y]| {
            let rows = y.saturating_sub(1)..height.min(y + 2);
            let around = rows.flat_map(|y| {
                (x.saturating_sub(1)..width.min(x + 2))
                    .map(move |x| art.pixel([x, y]).map(f32::from))
            });
            let sum: Vec4 =
                around.map(|[red, green, blue, alpha]| vec4(red, green, blue, 1.0) * alpha).sum();
            let [red, green, blue, _] = (sum / sum.w).round().to_array().map(|it| it as u8);
            if art.pixel(point)[3] == 0 { [red, green, blue, 0] } else { art.pixel(point) }
        });
        let (size, format) =
            (Extent3d { width, height, depth_or_array_layers: 1 }, TextureFormat::Rgba8UnormSrgb);
        let image = Image::new(
            size,
            TextureDimension::D2,
            bled.pixels.into_flattened(),
            format,
            RenderAssetUsages::all(),
        );
        self.world_mut().add_asset(Image { sampler, ..image })
    }
}
