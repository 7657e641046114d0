//! The plugin, and the order of its systems.

use std::sync::Mutex;

use atlas_runtime::Atlas;
use bevy::app::AnimationSystems;
use bevy::asset::AssetEventSystems;
use bevy::camera::CameraUpdateSystems;
use bevy::camera::visibility::VisibilitySystems;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::sprite_render::SpriteSystems;
use bevy::ui::UiSystems;
use bevy::ui::widget::update_image_content_size_system;
use bevy::ui_render::RenderUiSystems;

use crate::animation::{self, Animated};
use crate::level::components::{AtlasLevel, LevelLayer, LevelObject};
use crate::level::{material, mesh, spawn};
use crate::pages::{self, Pages};
use crate::sheets::{self, Sheets};
use crate::shown::{self, IgnorePivot, Shown};
use crate::text::component::AtlasText;
use crate::text::{ui, world};

/// Makes an atlas's constants drawable. Add one for each atlas, after Bevy's own plugins.
#[derive(Debug)]
pub struct AtlasPlugin {
    atlas: Atlas,
    pages: Mutex<Pages>,
}

/// In `PostUpdate`: moves animations on, and brings sprites, texts and levels up to date. Change those before it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AtlasSystems;

impl AtlasPlugin {
    /// Starts to decode the art. In one `add_plugins` with `DefaultPlugins`, that goes on while Bevy starts.
    ///
    /// # Panics
    /// If the package whose build script made the atlas does not depend on this crate.
    #[track_caller]
    pub fn new(atlas: Atlas) -> Self {
        assert!(
            atlas.is_plain(),
            "this atlas was not packed for Bevy\n\
             help: list `atlas2d-bevy` under [dependencies] of the package whose build.rs makes it"
        );
        Self { atlas, pages: Mutex::new(Pages::of(atlas)) }
    }
}

impl Plugin for AtlasPlugin {
    fn build(&self, app: &mut App) {
        assert!(app.is_plugin_added::<AssetPlugin>(), "add `AtlasPlugin` after `DefaultPlugins`");
        if !app.world().contains_resource::<Sheets>() {
            add_systems(app);
        }
        app.world_mut().resource_mut::<Sheets>().add(self.atlas);
        let mut pages = self.pages.lock().expect("nothing else locks it");
        app.world_mut().resource_mut::<Pages>().append(&mut pages);
    }

    /// The images are there before any system of the game runs.
    fn finish(&self, app: &mut App) {
        let world = app.world_mut();
        world.run_system_once(sheets::renew).expect("Bevy's sprites have their resources");
        world.run_system_once(pages::upload).expect("Bevy's images have their resource");
    }

    fn is_unique(&self) -> bool {
        false
    }
}

fn add_systems(app: &mut App) {
    app.init_resource::<Pages>()
        .init_resource::<Sheets>()
        .add_plugins((material::plugin, spawn::plugin));
    app.register_type::<Animated>().register_type::<Shown>().register_type::<AtlasText>();
    app.register_type::<AtlasLevel>().register_type::<LevelLayer>().register_type::<LevelObject>();

    app.register_type::<IgnorePivot>();

    let early = (
        sheets::renew,
        shown::look_again.run_if(resource_changed::<Sheets>),
        (spawn::respawn_saved, spawn::pass_on_render_layers).chain(),
        // First what the game has put there, so that an animation knows which fields are a constant's.
        (shown::follow::<Sprite>, shown::follow::<ImageNode>),
        (animation::play, spawn::animate_objects),
        (shown::follow::<Sprite>, shown::follow::<ImageNode>),
        world::lay_out,
    );
    let dense_nodes = shown::measure_dense_nodes.after(update_image_content_size_system);
    let late = (ui::lay_out.after(UiSystems::Layout), mesh::update, pages::upload);
    app.configure_sets(
        PostUpdate,
        AtlasSystems
            .in_set(AnimationSystems)
            .before(TransformSystems::Propagate)
            .before(SpriteSystems::ComputeSlices)
            .before(VisibilitySystems::VisibilityPropagate)
            .before(VisibilitySystems::CalculateBounds),
    );
    app.add_systems(
        PostUpdate,
        (
            early.chain().in_set(AtlasSystems),
            (dense_nodes, ui::measure).in_set(UiSystems::Content),
            late.chain()
                .after(TransformSystems::Propagate)
                .after(CameraUpdateSystems)
                .before(VisibilitySystems::VisibilityPropagate)
                .before(AssetEventSystems),
        ),
    );
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        let (world, ui) = (world::extract.after(SpriteSystems::ExtractSprites), ui::extract);
        render_app.add_systems(ExtractSchedule, (world, ui.in_set(RenderUiSystems::ExtractText)));
    }
}
