//! The pixel art of the quest scene.

mod figures;
mod ground;
mod painting;
mod props;

use std::io;

use crate::folder::Folder;

pub(crate) fn save(quest: &Folder) -> io::Result<()> {
    figures::save(quest)?;
    ground::save(quest)?;
    props::save(quest)?;
    quest.save("title/painting", &painting::dusk())
}
