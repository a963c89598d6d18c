//! The input of `--lines`.

use std::io::{BufRead, BufReader, Read};

use anyhow::{Context, Result, ensure};
use roster_bills::LabelledRow;
use roster_table::limits::ROW_BYTES;

/// A blank line is a row too, so that the answers line up with the input.
pub(super) fn rows(text: impl Read) -> impl Iterator<Item = Result<LabelledRow>> {
    let mut text = BufReader::new(text);
    (1_u64..).map_while(move |number| next(&mut text).with_context(|| format!("line {number}")).transpose())
}

fn next(text: &mut impl BufRead) -> Result<Option<LabelledRow>> {
    let mut line = Vec::new();
    let length = text.take(ROW_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
    ensure!(length <= ROW_BYTES, "it is longer than {} MiB, which is the limit", ROW_BYTES >> 20);
    // Old commits have names in other encodings, beside an address that can still be read.
    let label = String::from_utf8_lossy(&line);
    let mut row = LabelledRow::default();
    row.cells.push(label.trim_end_matches(['\r', '\n']).to_owned());
    row.labels.push(label.trim().to_owned());
    Ok((length > 0).then_some(row))
}
