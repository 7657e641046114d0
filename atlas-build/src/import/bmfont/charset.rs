//! Fonts whose ids are the bytes of a Windows code page.

use encoding_rs::Encoding;

use crate::import::record::Record;

/// Each character set's name in text files, its number in binary ones, and its code page.
static CHARSETS: [(&str, &str, &Encoding); 13] = [
    ("ANSI", "0", encoding_rs::WINDOWS_1252),
    ("DEFAULT", "1", encoding_rs::WINDOWS_1252),
    ("MAC", "77", encoding_rs::MACINTOSH),
    ("SHIFTJIS", "128", encoding_rs::SHIFT_JIS),
    ("GREEK", "161", encoding_rs::WINDOWS_1253),
    ("TURKISH", "162", encoding_rs::WINDOWS_1254),
    ("VIETNAMESE", "163", encoding_rs::WINDOWS_1258),
    ("HEBREW", "177", encoding_rs::WINDOWS_1255),
    ("ARABIC", "178", encoding_rs::WINDOWS_1256),
    ("BALTIC", "186", encoding_rs::WINDOWS_1257),
    ("RUSSIAN", "204", encoding_rs::WINDOWS_1251),
    ("THAI", "222", encoding_rs::WINDOWS_874),
    ("EASTEUROPE", "238", encoding_rs::WINDOWS_1250),
];

/// The upper half of code page 437, which BMFont calls OEM and `encoding_rs` lacks.
const OEM: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
    └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";

/// Many generators say `unicode=0` and write code points, but they name no character set.
pub(super) fn to_unicode<'a>(
    mut glyph_ids: Vec<&'a mut i64>,
    kernings: &'a mut [([i64; 2], f32)],
    info: &Record<'_>,
) {
    let charset = info.text("charset").unwrap_or_default();
    let known = CHARSETS
        .iter()
        .find(|(name, number, _)| charset.eq_ignore_ascii_case(name) || charset == *number);
    let is_oem = charset.eq_ignore_ascii_case("OEM") || charset == "255";
    if (known.is_none() && !is_oem) || info.flag("unicode") || glyph_ids.iter().any(|id| **id > 255)
    {
        return;
    }
    glyph_ids.extend(kernings.iter_mut().flat_map(|(pair, _)| pair));
    for id in glyph_ids.into_iter().filter(|id| (128..256).contains(*id)) {
        let decoded = match known {
            Some((_, _, encoding)) => encoding
                .decode_without_bom_handling_and_without_replacement(&[*id as u8])
                .and_then(|text| text.chars().next()),
            None => OEM.chars().nth(*id as usize - 128),
        };
        *id = decoded.map_or(*id, |character| u32::from(character).into());
    }
}
