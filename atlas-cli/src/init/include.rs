//! The setting `include`, which names each map, project and SVG that would build.

use std::collections::BTreeMap;

use atlas_build::{Diagnostic, Survey};

use super::draft::Draft;

/// A glob stands for the files of a folder and an extension if all are sound, so that new ones join.
pub(super) fn write(files: &[(String, Option<Diagnostic>)], draft: &mut Draft) {
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    for (file, fault) in files {
        let (folder, name) = file.split_at(file.rfind('/').map_or(0, |slash| slash + 1));
        let extension = name.rsplit('.').next().unwrap_or_default().to_lowercase();
        kinds.entry((folder, extension)).or_default().push((file, fault));
    }
    for ((folder, extension), files) in kinds {
        if files.iter().all(|(_, fault)| fault.is_none()) {
            draft.include.push(format!("{}*.{extension}", Survey::literal(folder)));
            continue;
        }
        for (file, fault) in files {
            match fault {
                None => draft.include.push(Survey::literal(file)),
                Some(fault) => draft.left_out.push((file.clone(), fault.message().to_owned())),
            }
        }
    }
}
