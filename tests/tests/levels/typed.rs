//! What a game reads of the levels in `fixtures/levels`.

use atlas_runtime::{Color, ObjectShape, Orientation, Property, Rect};
use atlas_tests::levels::level::{self, cave, town, upper_hall};
use atlas_tests::levels::{
    self, ATLAS, Entity, Harm, Item, ObjectId, Side, Stats, TileClass, int_grid, tileset,
};

fn chest(id: ObjectId) -> (i32, Stats) {
    let Entity::Chest { gold, stats } = id.get().entity else { panic!("{:?}", id.get()) };
    (gold, stats)
}

#[test]
fn an_object_overrides_its_template_and_that_its_tile_and_that_its_class() {
    use cave::object::{OWN, PLAIN, TEMPLATED, TILED};
    assert_eq!([PLAIN, TILED, TEMPLATED, OWN].map(|id| chest(id).0), [1, 20, 300, 4000]);
    assert_eq!(chest(PLAIN).1, Stats { speed: 2.0, facing: Side::North });
    assert_eq!(chest(OWN).1, Stats { speed: 2.0, facing: Side::South });
    assert_eq!(chest(town::object::SAFE), (1, Stats { speed: 7.0, facing: Side::South }));
}

#[test]
fn fields_are_handles_enums_colours_and_lists() {
    let Entity::Door_2 { to, key, sound, opens, harm, type_, steps } =
        cave::object::GATE.get().entity
    else {
        panic!()
    };
    assert_eq!((to, key, sound), (level::TOWN, levels::KEY, "sfx/creak.ogg"));
    assert_eq!(
        (opens, opens.get().name, type_),
        (cave::object::OWN, "own", Color::rgb(10, 11, 12))
    );
    assert_eq!(
        (Vec::from_iter(harm), Vec::from_iter(steps)),
        (vec![Harm::Fire, Harm::Acid], vec![1.0, 2.5])
    );
}

#[test]
fn odd_names_mixed_types_and_unused_classes_build() {
    let twins = cave::THINGS.objects().filter(|object| object.name == "twin").map(|it| it.entity);
    let expected = [Property::Integer(1), Property::Text("one")].map(|n| Entity::Door { n });
    assert!(twins.eq(expected));
    let last = level::CAVE.objects().last().unwrap();
    assert_eq!(
        (last.entity, last.shape),
        (Entity::_3_14, ObjectShape::Text(Rect::default(), "Hello"))
    );
    let unused = [Entity::Ghost { age: 1 }, Entity::Unused { weight: 0.5 }, Entity::Unclassed];
    assert!(
        level::ALL.iter().flat_map(|level| level.objects()).all(|it| !unused.contains(&it.entity))
    );
}

#[test]
fn objects_have_places_shapes_and_sprites() {
    let [plain, gate, templated] =
        [cave::object::PLAIN, cave::object::GATE, cave::object::TEMPLATED].map(ObjectId::get);
    assert_eq!(
        (plain.position, plain.rotation, plain.layer),
        ([11.0, 2.0], 90_f32.to_radians(), Some(cave::THINGS))
    );
    assert_eq!(plain.bounds(), Rect::new(7.0, 2.0, 4.0, 3.0));
    assert_eq!(Vec::from_iter(gate.points()), [[15.0, 5.0], [19.0, 5.0], [15.0, 8.0]]);
    assert_eq!((templated.tile, plain.sprite), (tileset::STONE.tile(1), None));
    assert_eq!(templated.sprite.unwrap().pixels(), levels::TILES.pixels().crop([8, 0, 8, 8]));
    assert_eq!(
        templated.sprite_transform().bounds(Rect::new(-4.0, -4.0, 8.0, 8.0)),
        Rect::new(10.0, 8.0, 16.0, 8.0)
    );
}

#[test]
fn levels_know_their_facts_and_their_neighbours() {
    assert_eq!(
        Vec::from_iter(ATLAS.levels().map(|it| it.name())),
        ["Upper/Hall", "Upper/Yard", "Lower/Hall", "cave", "town"]
    );
    assert!(ATLAS.levels().eq(level::ALL.iter().copied()));
    assert_eq!(
        (level::CAVE.size(), level::CAVE.color()),
        ([24.0, 16.0], Color::rgba(16, 32, 48, 128))
    );
    assert_eq!(
        [level::CAVE, level::TOWN].map(|it| it.properties().title),
        [Some("Deep &\ndark"), None]
    );
    assert_eq!(
        [level::TOWN, level::UPPER_YARD].map(|it| it.position()),
        [[124.0, 8.0], [24.0, 0.0]]
    );
    assert!(
        level::CAVE.neighbors().eq([level::TOWN])
            && level::UPPER_HALL.neighbors().eq([level::UPPER_YARD])
    );
    assert!(level::CAVE.layers().eq([cave::BACK, cave::WALLS, cave::THINGS]));
}

#[test]
fn cells_have_tiles_with_properties_and_shapes_that_flip_with_them() {
    let (walls, stone) = (cave::WALLS, |id| tileset::STONE.tile(id).unwrap());
    assert_eq!(
        [[0, 0], [0, 1], [-1, 0], [i32::MAX; 2]].map(|cell| walls.tile(cell)),
        [Some(stone(0)), None, None, None]
    );
    assert_eq!(
        walls.tile([1, 0]),
        Some(stone(0).oriented(Orientation { flip_x: true, ..Orientation::UPRIGHT }))
    );
    assert_eq!(
        (walls.cell_at([9.9, 3.9]), walls.cell_rect([1, 1])),
        ([0, -1], Rect::new(10.0, 12.0, 8.0, 8.0))
    );
    assert!(walls.tiles_in([10.0, 4.0, 8.0, 8.5]).map(|(cell, _)| cell).eq([[1, 0], [1, 1]]));
    assert_eq!([0, 2].map(|id| stone(id).properties().solid), [Some(true), None]);
    assert_eq!(
        (stone(1).properties().class, stone(1).properties().gold),
        (Some(TileClass::Chest), Some(20))
    );
    assert_eq!([0.05, 0.1, 0.31].map(|time| stone(2).frame_at(time).id()), [2, 4, 2]);
    let shapes =
        walls.shapes_in(level::CAVE.bounds()).map(|shape| <[f32; 4]>::from(shape.bounds()));
    assert_eq!(
        Vec::from_iter(shapes),
        [[3.0, 4.0, 3.0, 2.0], [14.0, 4.0, 3.0, 2.0], [10.0, 13.0, 2.0, 3.0]]
    );
    assert_eq!(
        walls.tile([1, 1]).unwrap().shapes().next().unwrap().bounds(),
        Rect::new(0.0, 1.0, 2.0, 3.0)
    );
}

#[test]
fn a_copy_changes_and_its_layer_does_not() {
    let (mut walls, mut floor, new) =
        (cave::WALLS.copy(), upper_hall::FLOOR.copy(), tileset::BRICKS.tile(7));
    walls.set_tile([0, 0], None);
    walls.set_tile([-40, 9], new);
    floor.set_value([1, 0], 9);
    assert_eq!([[0, 0], [-40, 9]].map(|cell| walls.tile(cell)), [None, new]);
    assert!(cave::WALLS.tile([0, 0]).is_some() && cave::WALLS.tile([-40, 9]).is_none());
    assert_eq!([floor.value([1, 0]), upper_hall::FLOOR.value([1, 0])], [9, 0]);
    let drawn = crate::render([8, 8], |batch| batch.layer(&walls, [318.0, -76.0]));
    assert_eq!(drawn, crate::on_black(&new.unwrap().sprite().unwrap().pixels()));
}

#[test]
fn ldtk_has_int_grids_pivots_points_nulls_and_references_across_levels() {
    use int_grid::floor::{LAVA, WALL};
    assert_eq!(
        Vec::from_iter(upper_hall::FLOOR.values_in([4.0, 0.0, 99.0, 99.0])),
        [([0, 0], WALL), ([2, 0], LAVA), ([1, 1], WALL)]
    );
    let guard = upper_hall::object::GUARD.get();
    assert_eq!((guard.position, guard.bounds()), ([13.0, 18.0], Rect::new(5.0, -6.0, 16.0, 24.0)));
    assert_eq!(
        guard.sprite_transform().bounds(Rect::new(-4.0, -4.0, 8.0, 8.0)),
        Rect::new(5.0, 2.0, 16.0, 16.0)
    );
    let tile = guard.tile.unwrap().properties();
    assert!(tile.data == Some("slippery") && tile.item.unwrap().contains(Item::Bow));

    let Entity::Guard { motto, route, loot, post, rank, badge } = guard.entity else { panic!() };
    assert_eq!((motto, rank, route.get(0)), (Some("Halt"), None::<i32>, Some([21.0, 14.0])));
    assert_eq!(Vec::from_iter(loot), [Some(Item::Bow), None]);
    assert_eq!(
        (post.level(), post.get().entity, post.get().sprite),
        (level::UPPER_YARD, Entity::Flag, None)
    );
    assert_eq!(badge.sprite().unwrap().size(), [16.0, 8.0]);
    assert_eq!(level::UPPER_HALL.objects().count(), 1);
}
