//! Files that are small until they are unpacked.

use std::io::{Cursor, Write};

use roster_table::{Grid, Merged, TableError, TableSettings};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::packed::gzip;
use crate::workbooks::bill;
use crate::{assert_says, has_owner};

fn grid(bytes: impl AsRef<[u8]>) -> Result<Grid, TableError> {
    Grid::new(bytes.as_ref(), &TableSettings::default(), Merged::Once, has_owner)
}

/// A workbook in which these parts have other content.
fn with_parts(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut old = ZipArchive::new(Cursor::new(bill(|_| {}))).unwrap();
    let mut new = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..old.len() {
        let part = old.by_index_raw(index).unwrap();
        if parts.iter().all(|(name, _)| name.as_bytes() != part.name_raw()) {
            new.raw_copy_file(part).unwrap();
        }
    }
    for (name, content) in parts {
        new.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        new.write_all(content.as_bytes()).unwrap();
    }
    new.finish().unwrap().into_inner()
}

fn with_rows(shared: &str, rows: &str) -> Vec<u8> {
    let strings = format!("<sst><si><t>owner</t></si><si><t>{shared}</t></si></sst>");
    let header = r#"<row><c t="s"><v>0</v></c></row>"#;
    let sheet = format!("<worksheet><sheetData>{header}{rows}</sheetData></worksheet>");
    with_parts(&[("xl/sharedStrings.xml", &strings), ("xl/worksheets/sheet1.xml", &sheet)])
}

#[test]
fn a_sheet_may_not_unpack_out_of_all_proportion() {
    let row = |text: &str| format!(r#"<row><c t="inlineStr"><is><t>{text}</t></is></c></row>"#);
    let text = "a".repeat(1 << 19);
    assert_eq!(grid(with_rows("", &row(&text).repeat(3))).unwrap().rows().count(), 3);
    assert_says(grid(with_rows("", &row(&text.repeat(3)))).unwrap_err(), &["line 2", "1 MiB"]);
    assert_says(grid(with_rows("", &row(&text.repeat(129)))).unwrap_err(), &["64 MiB of XML", "limit"]);
}

#[test]
fn a_shared_text_counts_every_time_that_it_is_used() {
    let workbook = with_rows(&"a".repeat(1 << 19), &r#"<row><c t="s"><v>1</v></c></row>"#.repeat(140));
    assert_says(grid(workbook).unwrap_err(), &["packed", "64 MiB of text", "plain CSV"]);
}

#[test]
fn styles_that_each_copy_a_long_format_are_refused() {
    let format =
        format!(r#"<numFmts><numFmt numFmtId="200" formatCode="{}"/></numFmts>"#, "0".repeat(1 << 20));
    let styles = format!(
        "<styleSheet>{format}<cellXfs>{}</cellXfs></styleSheet>",
        r#"<xf numFmtId="200"/>"#.repeat(200)
    );
    assert_says(grid(with_parts(&[("xl/styles.xml", &styles)])).unwrap_err(), &["cell styles", "limit"]);
}

#[test]
fn gzip_may_not_unpack_out_of_all_proportion() {
    let many_rows = format!("owner\n{}", "a\n".repeat(200_001));
    assert_eq!(grid(&many_rows).unwrap().column(0).count(), 200_001);
    assert_says(grid(gzip(many_rows)).unwrap_err(), &["200000 rows", "limit"]);
    assert_says(grid(gzip("\n".repeat(1 << 20)).repeat(65)).unwrap_err(), &["64 MiB", "limit"]);
}
