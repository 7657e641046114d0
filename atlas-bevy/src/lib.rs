//! Gives Bevy the sprites, animations, text and levels that `atlas2d-build` packed, with no loading.
//!
//! ```ignore
//! use atlas_bevy::prelude::*;
//! atlas_bevy::include_atlas!(mod atlas);
//!
//! app.add_plugins(AtlasPlugin::new(atlas::ATLAS));
//! commands.spawn(atlas::SHIP.sprite());
//! commands.spawn(atlas::PANEL.image_node());
//! commands.spawn(atlas::anim::HERO_RUN.animated());
//! commands.spawn(atlas::font::SCORE.text("1200"));
//! commands.spawn(atlas::level::CAVE.level());
//! ```
//!
//! The constants are those of the [`runtime`], whose features `hot-reload`, `jpeg`, `line-breaking`,
//! `shaping` and `svg` this crate passes on.

mod animation;
mod hitbox;
mod level;
mod pages;
mod plugin;
mod sheets;
mod shown;
mod sprites;
mod text;

pub use animation::{Animated, AnimationEnded, AnimationExt, FrameEntered};
pub use atlas_runtime as runtime;
pub use hitbox::{Hitbox, HitboxItem};
pub use level::components::{AtlasLevel, LevelExt, LevelLayer, LevelObject};
pub use plugin::{AtlasPlugin, AtlasSystems};
pub use shown::{IgnorePivot, Shown};
pub use sprites::{ColorExt, GridExt, NinePatchExt, SpriteExt};
pub use text::component::{AtlasText, FontExt};

/// The plugin, the components and the constants' methods. No name here is one of Bevy's prelude.
pub mod prelude {
    pub use atlas_runtime::{Align, Repeat, TextStyle};

    pub use crate::{
        Animated, AnimationEnded, AnimationExt, AtlasLevel, AtlasPlugin, AtlasText, ColorExt,
        FontExt, FrameEntered, GridExt, Hitbox, IgnorePivot, LevelExt, LevelLayer, LevelObject,
        NinePatchExt, Shown, SpriteExt,
    };
}

/// As [the runtime's](atlas_runtime::include_atlas), but the enum `Entity` of the levels is a component.
#[macro_export]
macro_rules! include_atlas {
    ($($input:tt)*) => {
        $crate::runtime::__include_atlas! {
            [
                use $crate::__private::ReflectComponent;
                #[derive($crate::__private::Component, $crate::__private::Reflect)]
                #[reflect(opaque, Clone, Component, Debug, PartialEq)]
            ]
            $($input)*
        }
    };
}

/// What the generated code names.
#[doc(hidden)]
pub mod __private {
    pub use bevy::prelude::{Component, Reflect, ReflectComponent};
}
