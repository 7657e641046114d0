//! The sRGB curve, on fractions.

pub(crate) fn fractions(bytes: [u8; 4]) -> [f64; 4] {
    bytes.map(|byte| f64::from(byte) / 255.0)
}

pub(crate) fn light(value: f64) -> f64 {
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

pub(crate) fn encoded(light: f64) -> f64 {
    if light <= 0.0031308 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 }
}
