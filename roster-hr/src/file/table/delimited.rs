//! CSV and TSV: decoding the text, and finding its separator by finding its header.

use std::cmp::Reverse;
use std::io::{BufReader, Chain, Cursor, Read};

use encoding_rs::UTF_8;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::header::Search;
use super::records::{Position, Records};
use super::{Encoding, Row, TableError};
use crate::file::limits;

/// A reader with the bytes that were looked at put back in front.
type Rewound<R> = Chain<Cursor<Vec<u8>>, R>;
type Decoded<R> = Chain<BufReader<DecodeReaderBytes<Rewound<R>, Vec<u8>>>, &'static [u8]>;

/// The rows below the header of a text file.
pub(super) struct Delimited<R> {
    records: Records<Rewound<Decoded<R>>>,
    /// A table of one column has none, so that `Doe, Jane` is one cell.
    pub(super) separator: Option<u8>,
}

/// The header as one separator shows it.
struct Found {
    header: Row,
    separator: u8,
    end: Position,
}

impl<R: Read> Delimited<R> {
    /// `start` holds the first bytes, which were taken from `rest`.
    pub(super) fn open(
        start: Vec<u8>,
        rest: R,
        given: Option<Encoding>,
        is_header: &dyn Fn(&[String]) -> bool,
    ) -> Result<(Row, Self), TableError> {
        let marked = encoding_rs::Encoding::for_bom(&start).map(|(encoding, _)| Encoding(encoding));
        let encoding = marked.or(given).unwrap_or(Encoding(UTF_8));
        // UTF-8 passes through untouched, to be checked row by row.
        let decoder = DecodeReaderBytesBuilder::new()
            .encoding(Some(encoding.0).filter(|&encoding| encoding != UTF_8))
            .utf8_passthru(true)
            .strip_bom(true)
            .build(Cursor::new(start).chain(rest));
        // With a final line break, a quote left open on the last line shows like any other.
        let mut text = BufReader::new(decoder).chain(&b"\n"[..]);

        let mut top = Vec::new();
        text.by_ref().take(limits::ROW_BYTES as u64).read_to_end(&mut top)?;
        let Found { header, separator, end } = find_header(&top, encoding, is_header)?;
        top.drain(..end.offset as usize);
        let separator = (header.cells.len() > 1).then_some(separator);
        let records = Records::new(Cursor::new(top).chain(text), separator, encoding, end);
        Ok((header, Self { records, separator }))
    }

    pub(super) fn next_row(&mut self) -> Result<Option<Row>, TableError> {
        self.records.next_row()
    }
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
        _ => b",\t;",
    };
    let mut search = Search::new(is_header);
    let (mut found, mut errors) = (Vec::new(), Vec::new());
    for &separator in separators {
        let mut records = Records::new(top, Some(separator), encoding, Position::START);
        let header = search.find(|| records.next_row());
        let end = records.position();
        match header {
            // The last row is only the part of one that fitted into `top`.
            _ if end.offset == limits::ROW_BYTES as u64 => {}
            Ok(header) => found.extend(header.map(|header| Found { header, separator, end })),
            Err(error) => errors.push(error),
        }
    }
    let best = found.into_iter().min_by_key(|found| (found.header.line, Reverse(found.header.cells.len())));
    // An error with only some separators says nothing but that they are the wrong ones.
    let has_failed = errors.len() == separators.len();
    best.ok_or_else(|| errors.into_iter().find(|_| has_failed).unwrap_or_else(|| search.failure()))
}
