//! What 200 levels with 20,000 objects add to `cargo build` after an edit of the game's code.

use atlas_tests::bench::of_children;
use atlas_tests::{Project, art};

/// 50 by 50 cells, and 100 objects of 20 classes, of which the first `named` have unique names.
fn map(level: usize, named: usize) -> String {
    let object = |id: usize| {
        let name = if id < named { format!("thing {id}") } else { String::new() };
        format!(
            r#"<object id="{}" name="{name}" type="Class{}" x="{id}" y="{level}"><properties>
            <property name="health" type="int" value="{id}"/><property name="motto" value="Onward"/>
            </properties></object>"#,
            id + 1,
            id % 20
        )
    };
    let cells =
        Vec::from_iter((0..2500).map(|cell| (1 + (cell * 7 + level) % 8).to_string())).join(",");
    format!(
        r#"<map width="50" height="50" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="stone" tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>
        <layer name="ground"><data encoding="csv">{cells}</data></layer>
        <objectgroup name="things">{}</objectgroup></map>"#,
        String::from_iter((0..100).map(object))
    )
}

pub(crate) fn measure() {
    let project = Project::new("large-objects");
    project.build_features("\"tiled\"").png("assets/tiles.png", &art::tileset([8, 8], [4, 2]));
    let edit = |body: &str| {
        let [_cold, first, second] = [0, 1, 2].map(|edit| {
            project.write("src/main.rs", format!("atlas_runtime::include_atlas!(mod atlas); fn main() {{ println!(\"{edit}\"); {body} }}"));
            of_children(|| project.cargo("build -q").output()).0
        });
        first.min(second)
    };
    let without = edit("");
    project.write("assets/atlas.toml", "include = ['*.tmx']");
    for named in [10, 100] {
        (0..200).for_each(|level| {
            _ = project.write(&format!("assets/level_{level}.tmx"), map(level, named))
        });
        let with =
            edit("for it in atlas::level::ALL[7].objects() { println!(\"{:?}\", it.entity) }");
        println!(
            "With {named} of 100 objects named, the levels add {:.2} s to {without:.2} s.",
            with - without
        );
    }
}
