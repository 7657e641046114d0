//! Gives the assets as few pages as they need, with `cut` if that saves one.

use atlas_build::Builder;

use super::draft::Draft;

/// `whole` is the number of pages that `draft`, which allows enough of them, takes without `cut`.
pub(super) fn allow(whole: usize, builder: &Builder, draft: &mut Draft) {
    let mut pages = whole;
    if whole > 1 {
        draft.is_cut = true;
        if let Ok(atlas) = builder.clone().settings(draft.to_string()).build().atlas {
            pages = whole.min(atlas.pages().len());
        }
        draft.is_cut = pages < whole;
    }
    draft.max_pages = (pages > 1).then_some(pages);
}

#[cfg(test)]
mod tests {
    use atlas_build::Bitmap;
    use atlas_tests::{Folder, art};

    use super::*;

    /// The settings for images that each take a small page when whole. They must build.
    fn settings(images: &[Bitmap]) -> String {
        let folder = Folder::new();
        for (name, image) in ('a'..).zip(images) {
            folder.png(&format!("{name}.png"), image);
        }
        let builder = Builder::new(folder.path());
        let mut draft = Draft::default();
        (draft.max_size, draft.max_pages) = (Some(64), Some(9));
        allow(images.len(), &builder, &mut draft);
        builder.settings(draft.to_string()).build().atlas.unwrap();
        draft.to_string()
    }

    fn flat(red: u8) -> Bitmap {
        Bitmap::from_fn([40, 40], |_| [red, 0, 0, 255])
    }

    #[test]
    fn pages_are_allowed_where_cutting_saves_none() {
        let written = settings(&[art::noise([40, 40], 1), art::noise([40, 40], 2)]);
        assert!(written.contains("max_pages = 2 ") && !written.contains("cut"), "{written}");
    }

    #[test]
    fn cutting_is_preferred_to_a_second_page() {
        let written = settings(&[flat(1), flat(2)]);
        assert!(written.contains("cut = true ") && !written.contains("max_pages"), "{written}");
    }

    #[test]
    fn cutting_is_preferred_to_a_third_page() {
        let written = settings(&[flat(1), art::noise([40, 40], 1), art::noise([40, 40], 2)]);
        assert!(written.contains("cut = true ") && written.contains("max_pages = 2 "), "{written}");
    }
}
