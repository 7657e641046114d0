//! From the files of an asset directory to sprites, fonts and animations.

mod animated_images;
mod animations;
mod aseprite_exports;
mod attributes;
mod clashes;
mod cocos;
mod colors;
mod corpus;
mod diagnostics;
mod files;
mod fixture;
mod fonts;
mod images;
mod large;
mod pages;
mod settings;
mod sheets;
mod spellings;
mod strips;
mod warnings;
