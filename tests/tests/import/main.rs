//! From the files of an asset directory to sprites, fonts and animations.

mod animations;
mod corpus;
mod diagnostics;
mod files;
mod fixture;
mod fonts;
mod images;
mod pages;
mod settings;
mod sheets;
mod spellings;
mod strips;
mod warnings;
