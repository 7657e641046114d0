//! Who flies the ship.

use atlas_runtime::miniquad::KeyCode;

use super::battle::Battle;
use super::fleet::Invader;
use super::ship::Controls;
use super::shot::Weapon;
use crate::input::Keys;

/// The automatic pilot slows down this near its target, so that it does not jitter about it.
const BRAKING_DISTANCE: f32 = 40.0;

pub(super) enum Pilot {
    Automatic,
    Player(Keys),
}

impl Pilot {
    pub(super) fn controls(&self, battle: &Battle) -> Controls {
        match self {
            Self::Automatic => chase_nearest_invader(battle),
            Self::Player(keys) => Controls {
                steering: keys.axis(KeyCode::Left, KeyCode::Right),
                fire: keys.is_held(KeyCode::Space),
            },
        }
    }
}

/// It fires through its own bases, which is what there is to see.
fn chase_nearest_invader(battle: &Battle) -> Controls {
    let offset_to = |invader: &Invader| {
        let offset = invader.position - battle.ship.position;
        let flight_seconds = offset.y / Weapon::Laser.velocity().y;
        offset.x + battle.fleet.velocity() * flight_seconds
    };
    let offsets = battle.fleet.invaders.iter().map(offset_to);
    let nearest = offsets.min_by(|first, second| first.abs().total_cmp(&second.abs()));
    let steering = (nearest.unwrap_or(0.0) / BRAKING_DISTANCE).clamp(-1.0, 1.0);
    Controls { steering, fire: true }
}
