//! The colour space that a file declares. As in a browser, a damaged declaration counts as none.

use moxcms::{
    Chromaticity, CicpProfile, ColorPrimaries, ColorProfile, DataColorSpace, MatrixCoefficients,
    ToneReprCurve, TransferCharacteristics,
};
use png::{CodingIndependentCodePoints, ScaledFloat, SourceChromaticities};

use super::transform;
use crate::run::diagnostic::Diagnostic;

/// The `gAMA` that PNG's specification has writers give for sRGB.
const SRGB_GAMMA: f32 = 1.0 / 2.2;

/// A colour space that is not sRGB.
pub(in crate::import) struct Profile(pub(super) ColorProfile);

impl Profile {
    fn new(profile: ColorProfile) -> Option<Self> {
        transform::changes_colors(&profile).then_some(Self(profile))
    }

    pub(in crate::import) fn from_icc(icc: &[u8]) -> Option<Self> {
        Self::new(parse_icc(icc)?)
    }

    /// `cICP` wins over `iCCP`, that over `sRGB`, and that over `gAMA` and `cHRM`.
    pub(in crate::import) fn from_png(info: &png::Info<'_>) -> Result<Option<Self>, Diagnostic> {
        let code_points = info.coding_independent_code_points;
        let icc = || parse_icc(info.icc_profile.as_ref()?);
        if let Some(profile) = code_points.and_then(from_code_points).or_else(icc) {
            return Ok(Self::new(profile));
        }
        if code_points.is_some() {
            let message = "this image is in an HDR or video colour space, which is not converted";
            return Err(Diagnostic::new(message).with_help(
                "save it as sRGB, or keep its numbers with `raw_color = true` in atlas.toml",
            ));
        }
        if info.srgb.is_some() || (info.gama_chunk.is_none() && info.chrm_chunk.is_none()) {
            return Ok(None);
        }
        Ok(from_gamma(info.gama_chunk, info.chrm_chunk))
    }
}

/// CMYK is left out, because decoders have turned it into RGB already.
fn parse_icc(icc: &[u8]) -> Option<ColorProfile> {
    let profile = ColorProfile::new_from_slice(icc).ok()?;
    match profile.color_space {
        DataColorSpace::Rgb => Some(profile),
        DataColorSpace::Gray => Some(with_curve(ColorProfile::new_srgb(), profile.gray_trc?)),
        _ => None,
    }
}

fn from_code_points(points: CodingIndependentCodePoints) -> Option<ColorProfile> {
    use TransferCharacteristics::{Hlg, Smpte2084};

    let transfer = points.transfer_function.try_into().ok()?;
    if matches!(transfer, Hlg | Smpte2084) || !points.is_video_full_range_image {
        return None;
    }
    let profile = ColorProfile::new_from_cicp(CicpProfile {
        color_primaries: points.color_primaries.try_into().ok()?,
        transfer_characteristics: transfer,
        matrix_coefficients: MatrixCoefficients::Identity,
        full_range: true,
    });
    profile.is_matrix_shaper().then_some(profile)
}

fn from_gamma(gamma: Option<ScaledFloat>, gamut: Option<SourceChromaticities>) -> Option<Profile> {
    let mut profile = ColorProfile::new_srgb();
    if let Some(gamut) = gamut {
        let point = |(x, y): (ScaledFloat, ScaledFloat)| Chromaticity {
            x: x.into_value(),
            y: y.into_value(),
        };
        let [red, green, blue] = [gamut.red, gamut.green, gamut.blue].map(point);
        let primaries = ColorPrimaries { red, green, blue };
        profile.update_rgb_colorimetry(point(gamut.white).to_xyyb(), primaries);
    }
    let Some(gamma) = gamma.map(ScaledFloat::into_value).filter(|&gamma| gamma > 0.0) else {
        return Profile::new(profile);
    };
    // That gamma with sRGB's primaries is how many programs spell sRGB.
    if (gamma / SRGB_GAMMA - 1.0).abs() <= 0.05 && !transform::changes_colors(&profile) {
        return None;
    }
    Profile::new(with_curve(profile, ToneReprCurve::Parametric(vec![1.0 / gamma])))
}

fn with_curve(mut profile: ColorProfile, curve: ToneReprCurve) -> ColorProfile {
    for channel in [&mut profile.red_trc, &mut profile.green_trc, &mut profile.blue_trc] {
        *channel = Some(curve.clone());
    }
    profile
}
