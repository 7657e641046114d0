//! The fight, and the order in which its parts are drawn.

use atlas_runtime::{Batch, Blend, Color, Material, Transform};
use glam::Vec2;

use super::art::level::glade;
use super::art::{self, anim};
use super::hero::{Hero, Intent};
use super::level;
use super::slime::Slime;

const SHAKE_SECONDS: f32 = 0.3;

pub(super) struct World {
    pub(super) hero: Hero,
    pub(super) slimes: Vec<Slime>,
    pub(super) fire: Vec2,
    /// From 1 at a blow down to 0.
    pub(super) shake: f32,
    pub(super) time: f32,
    random: fastrand::Rng,
}

impl World {
    pub(super) fn new() -> Self {
        Self {
            hero: Hero::new(),
            slimes: level::slimes().map(Slime::new).collect(),
            fire: level::fire(),
            shake: 0.0,
            time: 0.0,
            random: fastrand::Rng::with_seed(20),
        }
    }

    pub(super) fn is_hero_at_camp(&self) -> bool {
        self.hero.position.distance(self.fire) < 44.0
    }

    pub(super) fn update(&mut self, intent: Intent, seconds: f32) {
        self.time += seconds;
        self.shake = (self.shake - seconds / SHAKE_SECONDS).max(0.0);
        self.hero.update(intent, seconds);
        for slime in &mut self.slimes {
            slime.update(self.hero.position, seconds);
            if !slime.is_alert() {
                continue;
            }
            if self.hero.strikes(slime.position) {
                slime.hit(self.random.u8(24..48));
                self.shake = 1.0;
            } else if slime.position.distance(self.hero.position) < 9.0 && self.hero.wound() {
                self.shake = 1.0;
            }
        }
    }

    pub(super) fn draw_shadows(&self, batch: &mut Batch) {
        let props = glade::PROPS.objects().map(|it| (it.position.into(), it.bounds().width / 17.0));
        let slimes = self.slimes.iter().map(|slime| (slime.position, 1.1 * slime.presence()));
        batch.set_blend(Blend::Multiply);
        for (foot, width) in props.chain(slimes).chain([(self.hero.position, 0.9)]) {
            let place = Transform::at(foot).stretch([width, width * 0.4]);
            batch.sprite(art::SHADOW, place.tint(Color::hex(0x90a0c0)));
        }
        batch.set_blend(Blend::Normal);
    }

    /// All that stands, sorted by its feet.
    pub(super) fn draw_figures(&self, batch: &mut Batch) {
        batch.layer_by_depth(glade::PROPS, Vec2::ZERO);
        batch.set_depth(self.fire.y);
        batch.sprite(anim::FIRE.frame_at(self.time), self.fire);
        for slime in self.slimes.iter().filter(|slime| slime.is_alive()) {
            batch.set_depth(slime.position.y);
            slime.draw(batch, self.time);
        }
        batch.set_depth(self.hero.position.y);
        self.hero.draw(batch);
        batch.sort();
    }

    /// What shines by itself, and so goes over the night. The dying are not sorted among the
    /// living, where each would cost two draw calls.
    pub(super) fn draw_effects(&self, batch: &mut Batch, dissolve: &Material) {
        batch.set_material(Some(dissolve));
        for slime in self.slimes.iter().filter(|slime| !slime.is_alive() && slime.presence() > 0.0)
        {
            batch.set_params([1.0 - slime.presence()]);
            slime.draw(batch, self.time);
        }
        batch.set_material(None);
        self.hero.draw_trail(batch);
        for slime in &self.slimes {
            slime.draw_damage(batch);
        }
    }
}
