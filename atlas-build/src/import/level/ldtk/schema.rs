//! What is read of LDtk's files. Any key may be missing, since each version has added some.

use serde::Deserialize;
use serde_json::Value;

/// Declares structs whose fields all have defaults.
macro_rules! lenient {
    ($(struct $name:ident { $($(#[$key:meta])* $field:ident: $kind:ty,)* })*) => {$(
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        pub(super) struct $name { $($(#[$key])* pub(super) $field: $kind,)* }
    )*};
}

lenient! {
    struct Project {
        json_version: String,
        default_grid_size: f32,
        defs: Definitions,
        levels: Vec<Level>,
        world_layout: Option<String>,
        worlds: Vec<World>,
    }

    struct World {
        identifier: String,
        levels: Vec<Level>,
        world_layout: Option<String>,
    }

    struct Definitions {
        layers: Vec<LayerDefinition>,
        entities: Vec<EntityDefinition>,
        tilesets: Vec<Tileset>,
        enums: Vec<Enum>,
        external_enums: Vec<Enum>,
        level_fields: Vec<FieldDefinition>,
    }

    struct LayerDefinition {
        uid: i64,
        identifier: String,
        parallax_factor_x: f32,
        parallax_factor_y: f32,
        parallax_scaling: Option<bool>,
        tile_pivot_x: f32,
        tile_pivot_y: f32,
        int_grid_values: Vec<IntGridValue>,
    }

    struct IntGridValue {
        value: Option<i32>,
        identifier: Option<String>,
    }

    struct EntityDefinition {
        uid: i64,
        identifier: String,
        width: f32,
        height: f32,
        tile_render_mode: Option<String>,
        tile_opacity: Option<f32>,
        field_defs: Vec<FieldDefinition>,
    }

    struct FieldDefinition {
        uid: i64,
        identifier: String,
        #[serde(rename = "__type")] kind: String,
        can_be_null: bool,
    }

    struct Tileset {
        uid: i64,
        identifier: String,
        rel_path: Option<String>,
        tile_grid_size: u32,
        spacing: u32,
        padding: u32,
        #[serde(rename = "__cWid")] columns: u32,
        tags_source_enum_uid: Option<i64>,
        enum_tags: Vec<EnumTag>,
        custom_data: Vec<CustomData>,
    }

    struct EnumTag {
        enum_value_id: String,
        tile_ids: Vec<u32>,
    }

    struct CustomData {
        tile_id: u32,
        data: String,
    }

    struct Enum {
        uid: i64,
        identifier: String,
        values: Vec<EnumValue>,
    }

    struct EnumValue {
        id: String,
    }

    struct Level {
        identifier: String,
        world_x: f32,
        world_y: f32,
        world_depth: i32,
        px_wid: f32,
        px_hei: f32,
        #[serde(rename = "__bgColor")] color: Option<String>,
        bg_rel_path: Option<String>,
        bg_pos: Option<String>,
        bg_pivot_x: Option<f32>,
        bg_pivot_y: Option<f32>,
        #[serde(rename = "__bgPos")] background: Option<Background>,
        external_rel_path: Option<String>,
        field_instances: Vec<Field>,
        layer_instances: Option<Vec<Layer>>,
    }

    struct Background {
        crop_rect: [f32; 4],
        scale: [f32; 2],
        top_left_px: [f32; 2],
    }

    struct Layer {
        #[serde(rename = "__identifier")] identifier: String,
        #[serde(rename = "__cWid")] columns: u32,
        #[serde(rename = "__gridSize")] grid: u32,
        #[serde(rename = "__opacity")] opacity: Option<f32>,
        #[serde(rename = "__pxTotalOffsetX")] offset_x: f32,
        #[serde(rename = "__pxTotalOffsetY")] offset_y: f32,
        #[serde(rename = "__tilesetDefUid")] tileset: Option<i64>,
        layer_def_uid: i64,
        visible: Option<bool>,
        int_grid_csv: Vec<i32>,
        auto_layer_tiles: Vec<Tile>,
        grid_tiles: Vec<Tile>,
        entity_instances: Vec<Entity>,
    }

    struct Tile {
        px: [f32; 2],
        src: [f32; 2],
        f: u8,
        a: Option<f32>,
    }

    struct Entity {
        #[serde(rename = "__identifier")] identifier: String,
        #[serde(rename = "__pivot")] pivot: [f32; 2],
        #[serde(rename = "__tile")] tile: Value,
        iid: String,
        def_uid: i64,
        width: Option<f32>,
        height: Option<f32>,
        px: [f32; 2],
        field_instances: Vec<Field>,
    }

    struct Field {
        #[serde(rename = "__identifier")] identifier: String,
        #[serde(rename = "__type")] kind: String,
        #[serde(rename = "__value")] value: Value,
        def_uid: i64,
    }
}
