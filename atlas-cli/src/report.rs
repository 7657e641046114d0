//! `cargo atlas report`. A report ends in the hash of its text, so that it can be told from a file of
//! the user's, and from a report that they have edited.

use std::fs;
use std::path::Path;

use twox_hash::XxHash64;

use crate::file;

/// Writes `html` to `out`, unless that would lose anything but an earlier report.
pub(crate) fn write(out: &Path, html: &str) -> Result<(), String> {
    let name = out.display();
    let failed = |error| format!("error: cannot write `{name}`: {error}");
    if out.exists() && !(out.is_file() && is_replaceable(&fs::read(out).map_err(failed)?)) {
        return Err(format!(
            "error: `{name}` would be replaced, but it is not as `cargo atlas report` wrote it\n  \
             = help: delete it, or name another file with `--out`"
        ));
    }
    file::replace(out, &[html, &seal(html.as_bytes())].concat()).map_err(failed)
}

fn is_replaceable(contents: &[u8]) -> bool {
    let (html, end) = contents.split_at(contents.len().saturating_sub(seal(&[]).len()));
    contents.is_empty() || end == seal(html).as_bytes()
}

fn seal(html: &[u8]) -> String {
    format!("<!-- atlas2d report {:016x} -->\n", XxHash64::oneshot(0, html))
}
