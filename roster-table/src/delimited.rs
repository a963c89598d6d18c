//! CSV and TSV: decoding the text, and finding its separator by finding its header.

use std::cmp::Reverse;
use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};

use encoding_rs::UTF_8;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::header::Search;
use crate::input::{Rewound, Unpacked, take};
use crate::records::Position;
use crate::{Dialect, Encoding, Records, Row, TableError, limits};

type Decoded<R> = Chain<BufReader<DecodeReaderBytes<Rewound<Unpacked<R>>, Vec<u8>>>, &'static [u8]>;

/// The text below a header, in UTF-8 that is not yet checked, and with a line break added at its end.
pub struct Text<R> {
    bytes: Rewound<Decoded<R>>,
    /// How its rows are written.
    pub dialect: Dialect,
    /// The line on which it starts.
    pub line: u64,
}

/// The header as one separator shows it.
struct Found {
    header: Row,
    separator: u8,
    end: Position,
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
    // UTF-8 passes through untouched, to be checked row by row.
    let decoder = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding.0).filter(|&encoding| encoding != UTF_8))
        .utf8_passthru(true)
        .strip_bom(true)
        .build(Cursor::new(start).chain(rest));
    // With a final line break, a quote left open on the last line shows like any other.
    let mut text = BufReader::with_capacity(1 << 16, decoder).chain(&b"\n"[..]);

    let mut top = take(&mut text, limits::ROW_BYTES)?;
    let Found { header, separator, end } = find_header(&top, encoding, is_header)?;
    // A row ends at the first half of a CRLF.
    let is_crlf = top[..end.offset].ends_with(b"\r") && top[end.offset..].starts_with(b"\n");
    top.drain(..end.offset + usize::from(is_crlf));
    let dialect = Dialect { separator: (header.cells.len() > 1).then_some(separator), encoding };
    Ok((header, Text { bytes: Cursor::new(top).chain(text), dialect, line: end.line }))
}

impl<R: Read> Read for Text<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(buffer)
    }
}

impl<R: Read> BufRead for Text<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.bytes.fill_buf()
    }

    fn consume(&mut self, amount: usize) {
        self.bytes.consume(amount);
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
        _ => b",\t;|",
    };
    let mut search = Search::new(is_header);
    let (mut found, mut errors) = (Vec::new(), Vec::new());
    for &separator in separators {
        let mut records = Records::new(top, Dialect { separator: Some(separator), encoding }, 1);
        let header = search.find(|| records.next_row());
        let end = records.position;
        match header {
            // The last row is only the part of one that fitted into `top`.
            _ if end.offset == limits::ROW_BYTES => {}
            Ok(header) => found.extend(header.map(|header| Found { header, separator, end })),
            Err(error) => errors.push(error),
        }
    }
    let best = found.into_iter().min_by_key(|found| (found.header.line, Reverse(found.header.cells.len())));
    // An error with only some separators says nothing but that they are the wrong ones.
    let has_failed = errors.len() == separators.len();
    best.ok_or_else(|| errors.into_iter().find(|_| has_failed).unwrap_or_else(|| search.failure()))
}
