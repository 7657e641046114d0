//! Densities, SVG, paintings, large images and files that stay out of the atlas.

mod density;
mod files;
mod images;
mod paintings;
mod svg;
