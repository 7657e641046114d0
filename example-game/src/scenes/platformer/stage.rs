//! One level in play: its typed entities, and the rules that join them.

use atlas_runtime::{Batch, Rect, Transform};
use glam::{Vec2, vec2};

use super::art::int_grid::ground::{EARTH, THORNS};
use super::art::{Entity, Layer, Level, Object, ObjectId, anim, level};
use super::hero::{Hero, Intent};

pub(super) struct Stage {
    pub(super) level: Level,
    pub(super) hero: Hero,
    /// What the camera would look at, if the level had no edge.
    pub(super) eye: Vec2,
    pub(super) purse: i32,
    start: ObjectId,
    /// Those that have not been taken or trodden on.
    objects: Vec<Object>,
    time: f32,
}

impl Stage {
    pub(super) fn first() -> Self {
        Self::new(level::meadow::object::START, 0)
    }

    pub(super) fn new(start: ObjectId, purse: i32) -> Self {
        let (level, feet) = (start.level(), start.get().position.into());
        let objects = level.objects().collect();
        Self { level, hero: Hero::new(feet), eye: feet, purse, start, objects, time: 0.0 }
    }

    pub(super) fn update(&mut self, intent: Intent, seconds: f32) {
        self.time += seconds;
        self.hero.update(intent, self.ground(), seconds);
        let ahead = self.hero.feet + vec2(0.4 * self.hero.velocity.x, -24.0);
        self.eye = self.eye.lerp(ahead, 4.0 * seconds);

        let body = self.hero.body();
        if body.y > self.level.size()[1] || self.has(THORNS, body.translate([0.0, -7.0])) {
            return self.fall();
        }
        let Some(index) = self.objects.iter().position(|it| self.bounds(it).intersects(body))
        else {
            return;
        };
        match self.objects[index].entity {
            Entity::Coin { worth } => self.purse += worth,
            Entity::Beetle { .. } if self.hero.velocity.y > 0.0 => self.hero.bounce(),
            Entity::Beetle { .. } => return self.fall(),
            Entity::Flag { to } => return *self = Self::new(to, self.purse),
            Entity::Start | Entity::Unclassed => {}
        }
        self.objects.remove(index);
    }

    /// Runs to the right, and jumps at whatever is in the way.
    pub(super) fn way_on(&self) -> Intent {
        let ahead = self.hero.body().translate([12.0, 0.0]);
        let is_beetle = |it: &&Object| matches!(it.entity, Entity::Beetle { .. });
        let jumps = self.has(EARTH, ahead)
            || self.has(THORNS, ahead)
            || !self.has(EARTH, Rect::new(ahead.x - 6.0, ahead.y, 1.0, 16.0))
            || self.objects.iter().filter(is_beetle).any(|it| self.bounds(it).intersects(ahead));
        Intent { run: 1.0, jumps }
    }

    pub(super) fn draw(&self, batch: &mut Batch) {
        batch.rect(self.level.bounds(), self.level.color());
        batch.level(self.level, Vec2::ZERO);
        for object in &self.objects {
            let (offset, goes_left) = self.walk(object);
            let animation = match object.entity {
                Entity::Coin { .. } => anim::COIN,
                Entity::Beetle { .. } => anim::BEETLE,
                Entity::Flag { .. } => anim::FLAG,
                Entity::Start | Entity::Unclassed => continue,
            };
            let place = Transform::at(Vec2::from(object.position) + offset).flip_x(goes_left);
            batch.sprite(animation.frame_at(self.time), place);
        }
        self.hero.draw(batch, self.time);
    }

    fn ground(&self) -> Layer {
        level::meadow::GROUND.in_level(self.level).expect("LDtk gives each level every layer")
    }

    fn has(&self, wanted: i32, area: Rect) -> bool {
        self.ground().values_in(area).any(|(_, value)| value == wanted)
    }

    fn fall(&mut self) {
        self.hero = Hero::new(self.start.get().position.into());
    }

    fn bounds(&self, object: &Object) -> Rect {
        object.bounds().translate(self.walk(object).0)
    }

    /// How far a beetle is from its place, and whether it is going left.
    fn walk(&self, object: &Object) -> (Vec2, bool) {
        let Entity::Beetle { turns_at, speed } = object.entity else { return (Vec2::ZERO, false) };
        let way = turns_at[0] - object.position[0];
        let to_turn = 1.0 - (self.time * speed / way.abs()) % 2.0;
        (vec2(way * (1.0 - to_turn.abs()), 0.0), way * to_turn < 0.0)
    }
}
