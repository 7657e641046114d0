//! Plain data that knows no texture and no GPU. Lengths are pixels, with x right and y down.

pub(crate) mod camera;
pub(crate) mod clip;
pub(crate) mod color;
pub(crate) mod follow;
pub(crate) mod mask;
pub(crate) mod matrix;
pub(crate) mod outline;
pub(crate) mod pixel_rect;
pub(crate) mod pose;
pub(crate) mod quad;
pub(crate) mod rect;
pub(crate) mod rounded_box;
pub(crate) mod sides;
pub(crate) mod transform;
pub(crate) mod vertex;
pub(crate) mod view;
