use std::io::{self, Read};

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use roster_table::{Block, Table, TableError, TableSettings};

use crate::{assert_says, has_owner, open, rows};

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
    assert_says(open(io::repeat(b'x')).unwrap_err(), &["line 1", "1 MiB"]);
}

#[test]
fn a_space_before_a_quoted_cell_shifts_no_columns() {
    let text = "id, \"Owner\", cost\n  \"1,5\",   \"Okoro, Ada\", 2\n2, Bo \"B\", \"x\ny\"\n";
    assert_eq!(rows(open(text.as_bytes()).unwrap()), ["2: 1,5|Okoro, Ada| 2", "3: 2| Bo \"B\"|x\ny"]);
}

/// Each row as `line: cell|cell`, by way of blocks.
fn block_rows(text: &str) -> Result<Vec<String>, TableError> {
    let (mut table, mut block, mut found) = (open(text.as_bytes())?, Block::default(), Vec::new());
    while table.next_block(&mut block)? {
        let mut rows = block.rows();
        while let Some(row) = rows.next_row()? {
            found.push(format!("{}: {}|{}", row.line(), row.cell(0), row.cell(1)));
        }
    }
    Ok(found)
}

#[test]
fn blocks_end_between_rows_whatever_the_cells_hold() {
    let cells = ["a", "\"b\nc,d\n\"", "\"e,\"", "\"\"\"\n,\"\"\"", "5\" disk", " \"f,\n\"", "\"g\"h"];
    for end in ["\n", "\r\n", "\r"] {
        let row =
            |n: usize| format!("{},\"{}\"\n", cells[n * n / 7 % cells.len()], "padding\n".repeat(n % 200));
        let text = format!("owner,note\n{}", (0..3000).map(row).collect::<String>()).replace('\n', end);
        let found = block_rows(&text).unwrap();
        assert!(text.len() > 2 << 20 && found.len() == 3000 && found == rows(open(text.as_bytes()).unwrap()));
        let last_line = text.matches(end).count() - row(2999).matches('\n').count() + 1;
        assert!(found[2999].starts_with(&format!("{last_line}: ")));
    }
}

#[test]
fn a_block_refuses_a_row_that_is_too_wide_or_cut_off() {
    assert_eq!(block_rows("owner,cost,\nada\nbo,2").unwrap(), ["2: ada|", "3: bo|2"]);
    assert_says(block_rows("owner,cost\nada,1,50\n").unwrap_err(), &["line 2 has 3 cells"]);
    assert_says(block_rows("owner,cost\nada,1\nbo").unwrap_err(), &["line 3", "cut off"]);
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, cases: 64, ..ProptestConfig::default() })]

    #[test]
    fn untidy_text_is_split_as_the_csv_crate_splits_it_or_refused(body in "[ab苏,,\"\n]{0,150}") {
        let text = format!("owner{}\n{body}\n", ",c".repeat(150));
        let theirs = csv::ReaderBuilder::new().flexible(true).from_reader(text.as_bytes()).into_records();
        let theirs = theirs.map(|row| row.unwrap().iter().collect::<Vec<_>>().join("|"));
        let mut theirs = theirs.filter(|row| !row.trim_matches(['|', '\n']).is_empty());
        for ours in open(text.as_bytes())? {
            let (ours, theirs) = (ours.map(|row| row.cells.join("|")), theirs.next().unwrap_or_default());
            match ours {
                Ok(ours) => prop_assert_eq!(ours.trim_end_matches('|'), theirs.trim_end_matches('|')),
                Err(error) => prop_assert!(error.to_string().contains("opens a quote")),
            }
        }
    }

    #[test]
    fn quoted_cells_come_back_unchanged(
        rows in vec(vec("[a,;\t\"\r\n 苏]{0,6}", 2), 0..6),
        separator in select(vec![",", ";", "\t"]),
        padding in " {0,2}",
    ) {
        let quote = |cell: &String| format!("{padding}\"{}\"", cell.replace('"', "\"\""));
        let line = |row: &Vec<String>| format!("x{separator}{}{separator}{}\r\n", quote(&row[0]), quote(&row[1]));
        let text = format!("owner{separator}a{separator}b\r\n{}", rows.iter().map(line).collect::<String>());
        let found: Vec<_> = open(text.as_bytes())?.map(|row| row.unwrap().cells.split_off(1)).collect();
        prop_assert_eq!(found, rows);
    }
}
