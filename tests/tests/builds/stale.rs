//! Changes that leave Cargo no newer time stamp, and inputs outside the asset directory.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use atlas_format::stamps::{Source, Stamps};
use atlas_tests::{Folder, Project, Run, art};

/// Edits the game, and runs it.
fn edit_and_run(project: &Project, shown: &str) -> Run {
    let main = format!(
        "atlas_runtime::include_atlas!(mod atlas); fn main() {{ print!(\"{{:?}}\", {shown}); }}"
    );
    project.write("src/main.rs", main);
    project.cargo("run -q")
}

fn backdate(project: &Folder, path: &str) {
    let last_week = SystemTime::now() - Duration::from_secs(7 * 24 * 3600);
    File::open(project.join(path)).unwrap().set_modified(last_week).unwrap();
}

#[test]
#[cfg(unix)]
fn restored_art_stops_one_compile_and_an_equal_copy_none() {
    let project = Project::new("restored");
    let run = || edit_and_run(&project, "(atlas::A.size(), atlas::ATLAS.sprites().count())");
    project.png("assets/a.png", &art::noise([3, 2], 1));
    assert_eq!(run().output(), "([3.0, 2.0], 1)");

    project.png("assets/a.png", &art::noise([3, 2], 1));
    backdate(&project, "assets/a.png");
    assert_eq!(run().output(), "([3.0, 2.0], 1)");

    project.png("assets/a.png", &art::noise([4, 5], 1));
    backdate(&project, "assets/a.png");
    let errors = run().errors();
    assert!(errors.contains("the atlas is stale: `assets/a.png` has changed"), "{errors}");
    assert_eq!(project.cargo("run -q").output(), "([4.0, 5.0], 1)");

    project.png("assets/b.png", &art::noise([1, 1], 1));
    backdate(&project, "assets/b.png");
    backdate(&project, "assets");
    assert!(run().errors().contains("the atlas is stale: `assets` has changed"));
    assert_eq!(project.cargo("run -q").output(), "([4.0, 5.0], 2)");
    assert!(!project.cargo("build -v").stderr.contains("Running"));
}

#[test]
#[cfg(unix)]
#[ignore = "slow: builds a project of its own"]
fn restored_art_stops_only_the_first_of_check_build_and_clippy() {
    const COMMANDS: [&str; 3] = ["check", "build", "clippy"];
    let project = Project::new("restored-once");
    let main = |width: u32| {
        format!(
            "atlas_runtime::include_atlas!(mod atlas);
             const _: () = assert!(atlas::A.size()[0] == {width}.0);
             fn main() {{}}"
        )
    };
    let all_pass = || COMMANDS.map(|command| project.cargo(command).output());
    project.png("assets/a.png", &art::noise([3, 2], 1)).write("src/main.rs", main(3));
    all_pass();

    for (width, first) in (4..).zip(COMMANDS) {
        project.png("assets/a.png", &art::noise([width, 2], 1)).write("src/main.rs", main(width));
        backdate(&project, "assets/a.png");
        assert!(project.cargo(first).errors().contains("the atlas is stale"));
        all_pass();
    }
    for command in COMMANDS {
        assert!(!project.cargo(&format!("{command} -v")).stderr.contains("Running"));
    }
}

#[test]
#[ignore = "slow: builds a project of its own"]
fn outside_files_are_followed_and_the_rest_of_the_package_is_not() {
    let project = Project::new("outside");
    let script = r#"fn main() { atlas_build::Builder::new("assets").file_from("logo.png", "brand/logo.png").compile(); }"#;
    project
        .write("build.rs", script)
        .png("brand/logo.png", &art::noise([3, 2], 1))
        .write("assets/sans.ttf", dejavu::sans::regular())
        .write("assets/atlas.toml", "font.sans.chars_from = ['../*.ftl']")
        .write("en.ftl", "é");
    let run =
        || edit_and_run(&project, "(atlas::LOGO.size(), atlas::font::SANS.glyph('я').is_some())");
    assert_eq!(run().output(), "([3.0, 2.0], false)");

    project.write("notes.txt", "я");
    assert!(!project.cargo("build -v").stderr.contains("Running"));
    project.png("brand/logo.png", &art::noise([4, 5], 1));
    assert_eq!(run().output(), "([4.0, 5.0], false)");

    project.write("ru.ftl", "я");
    assert!(run().errors().contains("the atlas is stale"));
    assert_eq!(run().output(), "([4.0, 5.0], true)");

    fs::remove_file(project.join("brand/logo.png")).unwrap();
    assert!(run().errors().contains("cannot read `brand/logo.png`"));
}

#[test]
#[cfg(unix)]
#[ignore = "slow: builds a project of its own"]
fn restored_settings_are_found_even_if_they_ignore_themselves() {
    let project = Project::new("restored-settings");
    let run = || edit_and_run(&project, "atlas::A.size()");
    project.png("assets/a.png", &art::noise([3, 2], 1));
    project.write("assets/atlas.toml", "ignore = ['*.toml']");
    assert_eq!(run().output(), "[3.0, 2.0]");
    project.write("assets/atlas.toml", "ignore = ['*.toml']\nsprite.a.scale = 2");
    backdate(&project, "assets/atlas.toml");
    assert!(run().errors().contains("`assets/atlas.toml` has changed"));
    assert_eq!(run().output(), "[6.0, 4.0]");
}

#[test]
#[cfg(unix)]
fn a_file_restored_during_the_build_is_stale_and_one_saved_then_is_left_to_cargo() {
    let (folder, started) = (Folder::new(), SystemTime::now() - Duration::from_secs(60));
    folder.write("a.png", "new");
    let path = folder.join("a.png").display().to_string();
    let stamps = || Stamps::new(vec![Source::File(path.clone())], started, None);
    assert_eq!(stamps().unnoticed_change(folder.path()), None);
    backdate(&folder, "a.png");
    assert_eq!(stamps().unnoticed_change(folder.path()), Some(&*path));
}
