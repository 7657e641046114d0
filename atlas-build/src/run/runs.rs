//! Run-length coding of cache entries, most of whose bytes are pixels.
//!
//! Build scripts run unoptimised, where a real compressor is slower than decoding the images again.
//! This one only compares and copies whole blocks, which the C library does at full speed. It
//! shrinks flat colour and transparency, and leaves photographs as they are.
//!
//! The output is a series of spans: two lengths, the literal bytes that the first one counts, and
//! nothing for the run that the second one counts, which repeats the pixel before it.

const PIXEL: usize = 4;
const BLOCK: usize = 32 * PIXEL;
/// Smaller entries would save less than the search for runs costs.
const SMALLEST: usize = 16 << 10;

pub(super) fn encode(bytes: &[u8]) -> Vec<u8> {
    let continues = |at: usize| {
        at + BLOCK <= bytes.len() && bytes[at..at + BLOCK] == bytes[at - PIXEL..at + BLOCK - PIXEL]
    };
    let (mut encoded, mut start) = (Vec::new(), 0);
    while start < bytes.len() {
        let mut run = if bytes.len() < SMALLEST { bytes.len() } else { start + PIXEL };
        while run < bytes.len() && !continues(run) {
            run += BLOCK;
        }
        run = run.min(bytes.len());
        let mut end = run;
        while continues(end) {
            end += BLOCK;
        }
        encoded.extend_from_slice(&((run - start) as u64).to_le_bytes());
        encoded.extend_from_slice(&((end - run) as u64).to_le_bytes());
        encoded.extend_from_slice(&bytes[start..run]);
        start = end;
    }
    encoded
}

/// `encoded` has passed its checksum, so its lengths are sound.
pub(super) fn decode(mut encoded: &[u8]) -> Option<std::borrow::Cow<'_, [u8]>> {
    let mut bytes = Vec::new();
    while let Some((literal, rest)) = encoded.split_first_chunk() {
        let (run, rest) = rest.split_first_chunk()?;
        let (literal, rest) = rest.split_at_checked(u64::from_le_bytes(*literal) as usize)?;
        let run = u64::from_le_bytes(*run) as usize;
        if bytes.is_empty() && run == 0 && rest.is_empty() {
            return Some(literal.into());
        }
        bytes.extend_from_slice(literal);
        let (pixel, end) = (bytes.len().saturating_sub(PIXEL), bytes.len() + run);
        while bytes.len() < end {
            let length = (bytes.len() - pixel).min(end - bytes.len());
            bytes.extend_from_within(pixel..pixel + length);
        }
        encoded = rest;
    }
    Some(bytes.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_of_any_length_and_alignment_come_back() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let mut bytes = Vec::new();
            for _ in 0..random.usize(..40) {
                bytes.extend(random.u32(..).to_le_bytes().repeat(random.usize(..600)));
                bytes.extend((0..random.usize(..3) * random.usize(..99)).map(|_| random.u8(..)));
            }
            assert!(*decode(&encode(&bytes)).unwrap() == bytes);
        }
    }
}
