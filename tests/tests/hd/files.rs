//! The setting `files`.

use atlas_tests::{Folder, Project, art};

#[test]
fn a_file_has_a_checked_path_and_is_embedded_only_where_its_bytes_are_used() {
    let project = Project::new("loose-files");
    project
        .write("assets/atlas.toml", "files = ['sfx', 'later/*.png']")
        .png("assets/later/sky.png", &art::noise([2, 2], 1));
    project
        .write("assets/sfx/jump.ogg", "a jump's own bytes")
        .write("assets/sfx/Song \"1\".ogg", "a song's own bytes");
    project.write("assets/sfx/hit.ogg", "").write("assets/sfx/hit.wav", "").write(
        "src/main.rs",
        r#"atlas_runtime::include_atlas!(mod atlas);
        use atlas::file::*;
        fn main() {
            let paths = [SFX_SONG_1.path(), SFX_HIT_WAV.path(), LATER_SKY.path()];
            println!("{} {} {}", paths.join(","), SFX_JUMP.bytes().escape_ascii(), atlas::ATLAS.sprites().count());
        }"#,
    );
    let run = project.cargo("run -q");
    assert_eq!(
        (&*run.stdout, &*run.stderr),
        ("sfx/Song \"1\".ogg,sfx/hit.wav,later/sky.png a jump\\'s own bytes 0\n", "")
    );
    let program =
        String::from_utf8_lossy(&std::fs::read(project.executable()).unwrap()).into_owned();
    assert!(program.contains("a jump's own") && !program.contains("a song's own"));

    project.write("assets/sfx/jump.ogg", "new");
    assert!(project.cargo("run -q").output().contains(" new "));
    project.remove("assets/sfx/jump.ogg");
    assert!(project.cargo("run -q").errors().contains("cannot find value `SFX_JUMP`"));
}

#[test]
fn a_pattern_that_matches_nothing_and_two_files_of_one_constant_are_errors() {
    let folder = Folder::new();
    let errors = folder
        .write("atlas.toml", "files = ['*.ogg', 'music']")
        .write("a-b.ogg", "")
        .write("a_b.ogg", "")
        .errors();
    assert!(
        errors.contains("`music` matches no file") && errors.contains("`file::A_B_OGG`"),
        "{errors}"
    );
}
