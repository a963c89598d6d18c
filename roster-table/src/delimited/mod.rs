//! CSV and TSV: decoding the text, and finding its separator by finding its header.

mod cut;
mod marks;
mod split;

use std::cmp::Reverse;
use std::io::{Chain, Cursor, Read};

use encoding_rs::UTF_8;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

pub(crate) use self::cut::Piece;
use self::cut::{Cutter, last_row_end};
use self::split::Dialect;
pub(crate) use self::split::Splitter;
use crate::header::Search;
use crate::input::{Rewound, Unpacked, take};
use crate::{Encoding, Row, TableError, limits};

/// The text below a header, in UTF-8 that is not yet checked, and with a line break added at its end.
pub(crate) type Text<R> = Cutter<Chain<DecodeReaderBytes<Rewound<Unpacked<R>>, Vec<u8>>, &'static [u8]>>;

/// The header as one separator shows it, and where the rows below it start.
struct Found {
    header: Row,
    separator: u8,
    offset: usize,
    line: u64,
}

/// `start` holds the first bytes, which were taken from `rest`.
pub(crate) fn open<R: Read>(
    start: Vec<u8>,
    rest: Unpacked<R>,
    given: Option<Encoding>,
    is_header: &dyn Fn(&[String]) -> bool,
) -> Result<(Row, Text<R>), TableError> {
    let marked = encoding_rs::Encoding::for_bom(&start).map(|(encoding, _)| Encoding(encoding));
    let encoding = marked.or(given).unwrap_or(Encoding(UTF_8));
    // UTF-8 passes through untouched, to be checked as it is split.
    let decoder = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding.0).filter(|&encoding| encoding != UTF_8))
        .utf8_passthru(true)
        .strip_bom(true)
        .build(Cursor::new(start).chain(rest));
    // With a final line break, a quote left open on the last line shows like any other.
    let mut text = decoder.chain(&b"\n"[..]);

    let mut top = take(&mut text, limits::ROW_BYTES)?;
    let Found { header, separator, offset, line } = find_header(&top, encoding, is_header)?;
    top.drain(..offset);
    let dialect = Dialect { separator: (header.cells.len() > 1).then_some(separator), encoding };
    Ok((header, Cutter::new(top, text, dialect, line)))
}

/// The earliest header wins, and then the separator that gives it the most columns.
fn find_header(
    top: &[u8],
    encoding: Encoding,
    is_header: &dyn Fn(&[String]) -> bool,
) -> Result<Found, TableError> {
    // UTF-16 without its mark can pass for UTF-8 in which every other character is NUL.
    if top.iter().take(2).any(|&byte| byte == 0) {
        return Err(TableError::Undecodable { line: 1, encoding: encoding.0.name() });
    }
    let separators = match top {
        [b's', b'e', b'p', b'=', declared, b'\r' | b'\n', ..] => &[*declared][..],
        _ => b",\t;|",
    };
    let mut search = Search::new(is_header);
    let (mut found, mut errors) = (Vec::new(), Vec::new());
    for &separator in separators {
        let end =
            if top.len() < limits::ROW_BYTES { Some(top.len()) } else { last_row_end(top, Some(separator)) };
        let mut rows =
            Splitter::new(&top[..end.unwrap_or(0)], Dialect { separator: Some(separator), encoding }, 1);
        match search.find(|| Ok(rows.advance()?.then(|| rows.to_row()))) {
            _ if end.is_none() => errors.push(TableError::row_too_large(1)),
            Ok(Some(header)) => {
                found.push(Found { header, separator, offset: rows.offset, line: rows.next_line })
            }
            Ok(None) => {}
            Err(error) => errors.push(error),
        }
    }
    let best = found.into_iter().min_by_key(|found| (found.header.line, Reverse(found.header.cells.len())));
    // An error with only some separators says nothing but that they are the wrong ones.
    let has_failed = errors.len() == separators.len();
    best.ok_or_else(|| errors.into_iter().find(|_| has_failed).unwrap_or_else(|| search.failure()))
}
