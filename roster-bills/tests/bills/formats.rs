use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

use crate::{assert_refused, part, read};

pub(crate) fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

pub(crate) fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn untidy_text_gives_what_tidy_text_does() {
    let bills = [
        "note,owner,cost\r\n\"a,b\",\"ada\",1\r\n\r\n,,\r\nc,bo,2",
        "note,owner,cost\r\"a,b\",ada,1\rc,bo,2\r",
        "note, owner, cost\n \"a,b\", \"ada\", 1\nc, bo, 2\n",
        "note,owner,cost\n5\" disk,ada,1\n7\" disk,bo,2\n",
        "note\towner\tcost\na\tada\t1\t\nc\tbo\t2\t\n",
        "note,owner,cost\na,ada,1\nnote,owner,cost\nc,bo,2\nExported on Monday\n",
    ];
    for bill in bills {
        assert_eq!(read(bill).unwrap(), ["1|||ada", "2|||bo"], "{bill}");
    }
}

#[test]
fn gzip_files_can_be_joined() {
    assert_eq!(part(read([gzip("owner,cost\nada,1\n"), gzip("owner,cost\nbo,2\n")].concat()), 0), "1 2");
}

#[test]
fn a_file_that_is_cut_short_is_an_error() {
    assert_refused(
        read("cost,owner,note\n1,ada,a\n2,b"),
        "line 3: it is cut off after 2 of the row's 3 cells",
    );
    assert_refused(read("cost,tags\n1,\n2,\"{\"\"owner"), "line 3 opens a quote");
    let packed = gzip(&format!("owner,cost,note\n{}", format!("ada,1,{}\n", "x".repeat(500)).repeat(4000)));
    assert_refused(read(&packed[..packed.len() - 4]), "line 4002: its gzip data is damaged or cut off");
}

#[test]
fn a_shifted_row_and_bad_bytes_are_errors() {
    assert_refused(read("owner,cost\nada,1\nada,1,50\n"), "line 3 has 3 cells");
    assert_refused(read(b"owner,cost,note\nada,1,caf\xe9\n"), "line 2 is not UTF-8");
}

#[test]
fn a_quote_that_never_closes_is_refused_without_reading_on() {
    let endless = std::io::Read::chain(&b"owner,cost\nada,1\n\""[..], std::io::repeat(b'\n'));
    let charges =
        crate::charges(roster_bills::Bill::from_reader(endless, &Default::default()), &Default::default());
    assert_refused(charges, "the row on line 3 has more than 1 MiB");
}

#[test]
fn a_workbook_gives_its_numbers_and_dates() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write(0, 0, "Costs in March").unwrap().write_row(2, 0, ["Owner", "Cost", "Date"]).unwrap();
    let (day, format) =
        (ExcelDateTime::from_ymd(2026, 3, 4).unwrap(), Format::new().set_num_format("dd/mm/yyyy"));
    sheet
        .write(3, 0, "ada")
        .unwrap()
        .write(3, 1, 1.234)
        .unwrap()
        .write_with_format(3, 2, &day, &format)
        .unwrap();
    assert_eq!(read(workbook.save_to_buffer().unwrap()).unwrap(), ["1.234||2026-03-04|ada"]);
}

#[test]
fn a_workbook_s_currency_formats_are_its_currencies() {
    let bill = |header: &str, formats: &[&str]| {
        let mut workbook = Workbook::new();
        let sheet = workbook.add_worksheet().write_row(0, 0, ["Owner", header]).unwrap();
        for (row, format) in (1..).zip(formats) {
            let format = Format::new().set_num_format(*format);
            sheet.write(row, 0, "ada").unwrap().write_with_format(row, 1, 2.5, &format).unwrap();
        }
        read(workbook.save_to_buffer().unwrap())
    };
    let formats = ["[$€-407] #,##0.00", "0.00 \"CNY\"", "\"£\"0.00", "0.0 \"net\""];
    assert_eq!(part(bill("Cost", &formats), 1), "EUR CNY GBP ");
    assert_refused(bill("Cost (USD)", &formats), "is not in USD");
}

#[test]
fn a_short_row_is_an_error() {
    for row in ["disk,50", "50", "Total: 50"] {
        assert_refused(read(format!("item,owner,cost\ndisk,ada,1\n{row}\ndisk,bo,2\n")), "line 3 has only");
    }
}

#[test]
fn a_zip_gives_each_bill_in_it_once() {
    let (one, other) = ("owner,cost\nada,1\n", "cost,owner\n2,bo\n");
    let packed = zip(&[("a.csv", one), ("__MACOSX/._a.csv", "?"), ("README.txt", "?"), ("b.csv", other)]);
    assert_eq!(read(packed).unwrap(), ["1|||ada", "2|||bo"]);
    assert_refused(read(zip(&[("a.csv", one), ("b.csv", one)])), "a.csv and b.csv repeat each other");
    assert_refused(read(zip(&[("invoice.pdf", "%PDF")])), "it holds no bill");
}

#[test]
fn a_damaged_zip_is_an_error() {
    let mut packed = zip(&[("a.csv", "owner,cost\nada,1\n")]);
    assert_refused(read(&packed[..packed.len() - 30]), "damaged");
    let directory = packed.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    packed[directory + 16] ^= 1;
    assert_refused(read(packed), "its ZIP data is damaged");
}
