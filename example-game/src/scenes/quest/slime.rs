//! The enemy, which flashes when it is hit, dissolves when it dies, and comes back.

use atlas_runtime::{Batch, Color, Material, Shader, TextStyle, Transform};
use glam::{Vec2, vec2};

use super::art::font::DAMAGE;
use super::art::{self, anim};
use super::{GOLD, INK, level};

const HEALTH: u8 = 60;
const SPEED: f32 = 14.0;
const SIGHT: f32 = 72.0;
/// How long a blow flashes, pushes, and keeps off the next.
const STUN_SECONDS: f32 = 0.3;
const NUMBER_SECONDS: f32 = 0.9;
const DISSOLVE_SECONDS: f32 = 1.2;
const RETURN_SECONDS: f32 = 8.0;

const DISSOLVE: &str = "
    vec4 shade(vec2 uv) {
        float left = grain(uv).r - params.x;
        vec4 color = sprite(uv);
        return left < 0.0 ? vec4(0.0) : left < 0.15 ? vec4(1.0, 0.85, 0.4, 1.0) * color.a : color;
    }";

/// Unchecked, because a scene has no renderer yet. One with a GPU compiles it on first use.
pub(super) fn dissolve() -> Material {
    let shader = Shader::new(DISSOLVE).texture("grain", art::GRAIN);
    Material::unchecked(shader).expect("the shader's names are free")
}

pub(super) struct Slime {
    pub(super) position: Vec2,
    home: Vec2,
    health: u8,
    since_hit: f32,
    last_damage: u8,
}

impl Slime {
    pub(super) fn new(home: Vec2) -> Self {
        Self { position: home, home, health: HEALTH, since_hit: RETURN_SECONDS, last_damage: 0 }
    }

    pub(super) fn is_alive(&self) -> bool {
        self.health > 0
    }

    pub(super) fn is_alert(&self) -> bool {
        self.is_alive() && self.since_hit >= STUN_SECONDS
    }

    /// How much of it is there, from 0 to 1.
    pub(super) fn presence(&self) -> f32 {
        if self.is_alive() { 1.0 } else { (1.0 - self.since_hit / DISSOLVE_SECONDS).max(0.0) }
    }

    pub(super) fn update(&mut self, hero: Vec2, seconds: f32) {
        self.since_hit += seconds;
        let towards_hero = (hero - self.position).normalize_or_zero();
        if self.since_hit < STUN_SECONDS {
            self.position = level::walk(self.position, -towards_hero * 2.0 * SPEED * seconds);
        } else if self.is_alive() && self.position.distance(hero) < SIGHT {
            self.position = level::walk(self.position, towards_hero * SPEED * seconds);
        } else if !self.is_alive() && self.since_hit > RETURN_SECONDS {
            *self = Self::new(self.home);
        }
    }

    pub(super) fn hit(&mut self, damage: u8) {
        self.health = self.health.saturating_sub(damage);
        self.last_damage = damage;
        self.since_hit = 0.0;
    }

    pub(super) fn draw(&self, batch: &mut Batch, time: f32) {
        let flash = (1.0 - self.since_hit / STUN_SECONDS).max(0.0);
        // Each has its own phase.
        let frame = anim::SLIME.frame_at(time + self.home.x / 100.0);
        batch.sprite(frame, Transform::at(self.position).flash(Color::WHITE, flash));
    }

    pub(super) fn draw_damage(&self, batch: &mut Batch) {
        let age = self.since_hit / NUMBER_SECONDS;
        if age < 1.0 {
            let place = Transform::at(self.position - vec2(0.0, 18.0 + 16.0 * age.sqrt()));
            let place = place.anchor([0.5, 0.5]).scale(0.3 + 0.2 * (1.0 - age).powi(4));
            let style = TextStyle::new(DAMAGE).outline(3.0, INK);
            let text = self.last_damage.to_string();
            batch.text(style, &text, place.tint(GOLD).opacity(1.0 - age.powi(4)));
        }
    }
}
