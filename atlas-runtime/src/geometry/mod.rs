//! Plain data that knows no texture and no GPU. Lengths are pixels, with x right and y down.

pub(crate) mod camera;
pub(crate) mod color;
pub(crate) mod facet;
pub(crate) mod mask;
pub(crate) mod pixel_rect;
pub(crate) mod quad;
pub(crate) mod rect;
pub(crate) mod stroke;
pub(crate) mod transform;
pub(crate) mod view;
