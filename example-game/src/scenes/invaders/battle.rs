//! The rules of one game.

use atlas_runtime::Batch;
use fastrand::Rng;
use glam::vec2;

use super::base::Base;
use super::burst::Burst;
use super::fleet::Fleet;
use super::ship::{Controls, Ship};
use super::shot::{Shot, Weapon};

/// Fixed, so that a picture can be reproduced.
const SEED: u64 = 7;
const BASE_CENTRES: [f32; 4] = [280.0, 520.0, 760.0, 1000.0];
const BASE_HEIGHT: f32 = 552.0;
const SECONDS_BETWEEN_BOMBS: f32 = 0.4;

pub(super) struct Battle {
    pub(super) ship: Ship,
    pub(super) fleet: Fleet,
    pub(super) bases: [Base; 4],
    pub(super) shots: Vec<Shot>,
    pub(super) score: u32,
    bursts: Vec<Burst>,
    random: Rng,
    next_bomb_time: f32,
    time: f32,
}

impl Battle {
    pub(super) fn new() -> Self {
        Self {
            ship: Ship::new(),
            fleet: Fleet::new(1),
            bases: BASE_CENTRES.map(|x| Base::new(vec2(x, BASE_HEIGHT))),
            shots: Vec::new(),
            score: 0,
            bursts: Vec::new(),
            random: Rng::with_seed(SEED),
            next_bomb_time: 0.0,
            time: 0.0,
        }
    }

    pub(super) fn is_lost(&self) -> bool {
        self.ship.lives == 0 || self.fleet.has_landed()
    }

    pub(super) fn update(&mut self, controls: Controls, seconds: f32) {
        self.time += seconds;
        self.shots.extend(self.ship.update(controls, seconds));
        self.advance_fleet(seconds);
        self.advance_shots(seconds);
        self.bursts.retain(|burst| !burst.is_over(self.time));
        if self.fleet.invaders.is_empty() {
            self.start_next_wave();
        }
    }

    pub(super) fn draw(&self, batch: &mut Batch) {
        for base in &self.bases {
            base.draw(batch);
        }
        for shot in &self.shots {
            shot.draw(batch, self.time);
        }
        self.fleet.draw(batch, self.time);
        self.ship.draw(batch);
        for burst in &self.bursts {
            burst.draw(batch, self.time);
        }
    }

    fn advance_fleet(&mut self, seconds: f32) {
        self.fleet.march(seconds);
        for invader in &self.fleet.invaders {
            let collider = invader.collider(self.time);
            for base in &mut self.bases {
                base.crumble_under(&collider);
            }
        }
        if self.time >= self.next_bomb_time {
            self.next_bomb_time = self.time + SECONDS_BETWEEN_BOMBS;
            self.shots.extend(self.fleet.drop_bomb(&mut self.random));
        }
    }

    fn advance_shots(&mut self, seconds: f32) {
        let mut shots = std::mem::take(&mut self.shots);
        shots.retain_mut(|shot| {
            shot.fly(seconds);
            let Some(burst) = self.land(shot) else { return shot.is_in_field() };
            self.bursts.push(burst);
            false
        });
        self.shots = shots;
    }

    /// Does the damage of `shot`, if it has struck anything.
    fn land(&mut self, shot: &Shot) -> Option<Burst> {
        let start = self.time;
        let burst_at = |position| Burst { position, color: shot.weapon.color(), start };
        if let Some(point) = self.bases.iter_mut().find_map(|base| base.absorb(shot)) {
            return Some(burst_at(point));
        }
        match shot.weapon {
            Weapon::Bomb => self.ship.absorb(shot).map(burst_at),
            Weapon::Laser => {
                let victim = self.fleet.take_victim(shot, self.time)?;
                self.score += victim.points;
                Some(Burst { position: victim.position, color: victim.color, start })
            }
        }
    }

    fn start_next_wave(&mut self) {
        self.fleet = Fleet::new(self.fleet.wave + 1);
        self.shots.clear();
        for base in &mut self.bases {
            base.canvas.reset();
        }
    }
}
