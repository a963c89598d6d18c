use std::io::{self, Read};

use roster_hr::file::{Table, TableError, TableSettings};

use crate::support::assert_says;

pub(crate) fn has_owner(cells: &[String]) -> bool {
    cells.iter().any(|cell| cell.trim().eq_ignore_ascii_case("owner"))
}

pub(crate) fn open<R: Read>(reader: R) -> Result<Table<R>, TableError> {
    Table::from_reader(reader, &TableSettings::default(), has_owner)
}

/// Each row as `line: cell|cell`.
pub(crate) fn rows(table: Table<impl Read>) -> Vec<String> {
    table.map(Result::unwrap).map(|row| format!("{}: {}", row.line, row.cells.join("|"))).collect()
}

#[test]
fn cells_are_unchanged_and_lines_are_an_editors() {
    for end in ["\n", "\r\n", "\r"] {
        let text = "Bill\n\n Owner ,cost\n ada ,=1+1\n\n\"b\no\",007\n,\nN/A\n".replace('\n', end);
        let table = open(text.as_bytes()).unwrap();
        assert_eq!(table.header(), [" Owner ", "cost"]);
        assert_eq!(rows(table), ["4:  ada |=1+1", &format!("6: b{end}o|007"), "9: N/A|"]);
    }
}

#[test]
fn a_table_of_one_column_has_no_separator() {
    let table = open("owner\nQuill, Bo\na;b\n\"c,d\"".as_bytes()).unwrap();
    assert_eq!(rows(table), ["2: Quill, Bo", "3: a;b", "4: c,d"]);
}

#[test]
fn a_file_is_opened_with_its_encoding() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, b"cost;owner\n1,5;Zo\xeb\n").unwrap();
    let mut settings = TableSettings::default();
    settings.encoding = Some("windows-1252".parse().unwrap());
    assert_eq!(rows(Table::open(&file, &settings, has_owner).unwrap()), ["2: 1,5|Zoë"]);
}

#[test]
fn a_missing_header_says_which_columns_were_seen() {
    let error = open("Bill\nuser\tcost\nada\t1\n".as_bytes()).unwrap_err();
    assert!(matches!(error, TableError::NoHeader { .. }));
    assert_says(error, &["\"user\", \"cost\""]);
}

#[test]
fn the_first_error_ends_the_rows() {
    let mut table = open("owner,cost\na,1,2\nb,1\n".as_bytes()).unwrap();
    assert!(matches!(table.next(), Some(Err(TableError::TooManyCells { line: 2, .. }))));
    assert!(table.next().is_none());
}

/// Gives one line for ever.
struct Endless(std::iter::Cycle<std::vec::IntoIter<u8>>);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(buffer.iter_mut().zip(&mut self.0).map(|(slot, byte)| *slot = byte).count())
    }
}

#[test]
fn rows_are_streamed_from_input_that_never_ends() {
    let name = "苏".repeat(333);
    let endless = Endless(format!("{name},1\r\n").into_bytes().into_iter().cycle());
    let row = open("owner,cost\r\n".as_bytes().chain(endless)).unwrap().nth(2_000).unwrap().unwrap();
    assert_eq!((row.line, row.cells), (2_002, vec![name, "1".to_owned()]));
}

#[test]
fn a_row_that_never_ends_is_refused() {
    for filler in *b"x," {
        let mut table = open("owner,cost\n".as_bytes().chain(io::repeat(filler))).unwrap();
        assert_says(table.next().unwrap().unwrap_err(), &["line 2", "1 MiB or 16384 cells"]);
    }
    assert!(matches!(open(io::repeat(b'x')), Err(TableError::NoHeader { .. })));
}
