//! Tells a JPEG that is cut short, which decoders accept.

/// Whether `file` is a JPEG whose scans have no end. A thumbnail's end comes before them, and other data may follow.
pub fn is_cut_jpeg(file: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    let Some(mut rest) = file.strip_prefix(&[0xff, 0xd8]) else { return false };
    while let &[0xff, marker, high, low, ..] = rest
        && !matches!(marker, START_OF_SCAN | 0xff)
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    !rest.array_windows().rev().any(|pair| *pair == [0xff, 0xd9])
}
