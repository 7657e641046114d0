//! What stops the build, the limits, and what the cache must notice.

use atlas_build::Cache;
use atlas_tests::{Folder, art, repository};
use insta::assert_snapshot;

use crate::tiled::packed;
use crate::{TILESET, folder, layer, level, tmx};

#[test]
fn mistakes_in_maps() {
    let folder = folder();
    let objects = r#"<objectgroup>
<object id="3" name="lever" x="16" y="24"><properties>
<property name="opens" type="object" value="9"/>
<property name="icon" type="file" value="gone.png"/>
<property name="gold" type="int" value="12x"/>
<property name="glow" type="color" value="red"/>
</properties></object>
<object id="4" gid="77" x="1" y="two"/>
</objectgroup>"#;
    let body = [
        TILESET,
        r#"<tileset firstgid="100" source="../outside.tsx"/>"#,
        r#"<imagelayer><image source="sky.png"/></imagelayer>"#,
        r#"<layer name="walls" width="2" height="1"><data encoding="csv">1,9</data></layer>"#,
        r#"<layer name="short"><data encoding="csv">1</data></layer>"#,
        objects,
    ];
    folder.write("map.tmx", tmx("", &body.join("\n"))).write("cut/map.tmx", "<map>\n<layer>");
    folder.write(
        "json/map.tmj",
        "{\"tilewidth\": 8, \"tileheight\": 8,\n\"tilesets\": [{\"source\": \"..\\/gone.tsx\"}]}",
    );
    let namesakes = r#"{"tilewidth": 8, "tileheight": 8, "width": 1, "height": 1,
"tilesets": [{"firstgid": 1, "name": "ground", "image": "../tiles.png", "tilewidth": 8, "tileheight": 8}],
"layers": [{"type": "tilelayer", "name": "ground", "data": [9]}]}"#;
    assert_snapshot!(folder.write("namesakes/map.tmj", namesakes).errors());
}

#[test]
fn mistakes_in_a_project() {
    let folder = folder();
    folder.copy(&repository("tests/fixtures/levels/castle"), "castle");
    let project = std::fs::read_to_string(repository("tests/fixtures/levels/castle.ldtk")).unwrap();
    let project = project
        .replace("\"entityIid\": \"f\"", "\"entityIid\": \"gone\"")
        .replace("\"x\": 8, \"y\": 8", "\"x\": 80, \"y\": 8");
    folder.write("map.ldtk", project).write("old/map.ldtk", r#"{"jsonVersion": "0.8.1"}"#);
    folder.write("atlas.toml", "include = ['**/map.ldtk', 'mop.ldtk']");
    assert_snapshot!(folder.errors());
}

#[test]
fn what_the_editor_accepts_is_no_mistake() {
    let project = r#"{"propertyTypes": [{"type": "class", "name": "Idle", "members": [{"name": "icon", "type": "file", "value": "../a.png"}]}]}"#;
    let data = r##"<layer width="2" height="1" tintcolor="#f80"><data encoding="csv">1,<!-- a door -->2</data></layer>"##;
    let folder = folder();
    let level = level(
        folder
            .write("a.tiled-project", project)
            .write("map.tmx", tmx("", &[TILESET, data].concat())),
    );
    let mut batch = atlas_runtime::Batch::new();
    batch.level(level, [0.0, 0.0]);
    let tints = Vec::from_iter(batch.runs().flat_map(|run| run.quads).map(|quad| quad.color));
    assert_eq!(tints, [atlas_runtime::Color::rgb(255, 136, 0); 2]);
}

#[test]
fn what_is_past_a_limit_is_refused_before_it_is_decoded() {
    let folder = folder();
    let refusal = |attributes: &str, body: &str| {
        folder.write("map.tmx", tmx(attributes, &[TILESET, body].concat())).errors()
    };
    let bomb = vec![0; 4 << 20];
    for compression in ["zlib", "gzip", "zstd"] {
        let data = format!(
            r#"<layer><data encoding="base64" compression="{compression}">{}</data></layer>"#,
            packed(compression, &bomb)
        );
        assert!(refusal("", &data).contains("there are more numbers than its 30 cells"));
        assert!(
            refusal(r#"width="4097" height="4096""#, &data).contains("more than 16777216 cells")
        );
    }
    let chunk = |x| {
        format!(
            r#"<layer><data encoding="csv"><chunk x="{x}" y="0" width="1" height="1">1</chunk><chunk x="-1000000" y="-1000000" width="1" height="1">1</chunk></data></layer>"#
        )
    };
    assert!(
        refusal("infinite=\"1\"", &chunk(1_000_001))
            .contains("a cell lies over 1000000 from the first")
    );
    let far = level(
        folder.write("map.tmx", tmx("infinite=\"1\"", &[TILESET, &chunk(1_000_000)].concat())),
    );
    assert_eq!(far.layers().next().unwrap().tiles_in(far.bounds()).count(), 2);

    folder.png("dust.png", &atlas_format::Bitmap::new([400, 251]));
    let dust = r#"<tileset firstgid="9" tilewidth="1" tileheight="1"><image source="dust.png"/></tileset>"#;
    assert!(refusal("", dust).contains("more than 100000 tiles in a tileset"));
    let class = r#"{"name": "A", "type": "class", "members": [{"name": "a", "type": "class", "propertyType": "A", "value": {}}]}"#;
    folder.write("game.tiled-project", format!("{{\"propertyTypes\": [{class}]}}"));
    assert!(refusal("", "").contains("the class `A` lies within itself"));
}

#[test]
fn an_edit_of_any_file_that_a_level_reads_gives_what_a_cold_build_does() {
    let (folder, mut cache) = (Folder::new(), Cache::default());
    folder.copy(&repository("tests/fixtures/levels"), ".");
    folder.png("tiles.png", &art::tileset([8, 8], [4, 2])).png("key.png", &art::noise([3, 5], 1));
    let replace = |file: &str, old: &str, new: &str| {
        _ = folder
            .write(file, std::fs::read_to_string(folder.join(file)).unwrap().replace(old, new));
    };
    let edits: [&dyn Fn(); 9] = [
        &|| {},
        &|| replace("tiles.tsx", "\"20\"", "\"21\""),
        &|| replace("chest.tx", "300", "301"),
        &|| replace("game.tiled-project", "\"speed\": 2", "\"speed\": 3"),
        &|| replace("castle/Yard.ldtkl", "[3, 4]", "[4, 4]"),
        &|| replace("maps/land.world", "124", "125"),
        &|| replace("atlas.toml", "*.tm?", "*.tmx"),
        &|| _ = folder.png("tiles.png", &art::tileset([8, 8], [5, 2])),
        &|| _ = folder.write("maps/extra.tmx", tmx("", &layer("", &[0; 30]))),
    ];
    let mut last = None;
    for edit in edits {
        edit();
        let warm = folder.builder().build_with(&mut cache).atlas.unwrap();
        assert!(warm == folder.builder().build().atlas.unwrap() && last.as_ref() != Some(&warm));
        last = Some(warm);
    }
}
