#![no_main]

const SIGNATURE_BYTES: usize = 8;

/// Mutations would otherwise all end at the first checksum.
fn mend_checksums(mut chunks: &mut [u8]) -> Option<()> {
    loop {
        let (length, rest) = chunks.split_first_chunk_mut()?;
        let (body, rest) = rest.split_at_mut_checked(u32::from_be_bytes(*length) as usize + 4)?;
        let (checksum, rest) = rest.split_first_chunk_mut()?;
        *checksum = crc32fast::hash(body).to_be_bytes();
        chunks = rest;
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut file = bytes.to_vec();
    file.get_mut(SIGNATURE_BYTES..).and_then(mend_checksums);
    atlas_fuzz::finish(atlas_fuzz::builder().file("b.png", file));
});
