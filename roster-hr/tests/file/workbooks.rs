use std::io::{Cursor, Read, Write};

use rust_xlsxwriter::{Format, Formula, Workbook, Worksheet};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::support::{assert_refused, assert_says, each, fetch, fixture, hire_dates, ids, try_fetch};

/// A sheet of text cells, from CSV with commas or else semicolons.
pub(crate) fn sheet(name: &str, text: &str) -> Worksheet {
    let mut sheet = Worksheet::new();
    sheet.set_name(name).unwrap();
    let separator = if text.contains(',') { ',' } else { ';' };
    for (row, line) in (0..).zip(text.lines()) {
        let mut is_quoted = false;
        let cells = line.split(|c| {
            is_quoted ^= c == '"';
            c == separator && !is_quoted
        });
        sheet.write_row(row, 0, cells.map(|cell| cell.trim_matches('"'))).unwrap();
    }
    sheet
}

pub(crate) fn save(sheets: impl IntoIterator<Item = Worksheet>) -> Vec<u8> {
    let mut workbook = Workbook::new();
    sheets.into_iter().for_each(|sheet| workbook.push_worksheet(sheet));
    workbook.save_to_buffer().unwrap()
}

/// The workbook with one of its parts changed.
pub(crate) fn edit(workbook: &[u8], part: &str, change: impl Fn(String) -> String) -> Vec<u8> {
    let mut archive = ZipArchive::new(Cursor::new(workbook)).unwrap();
    let mut text = String::new();
    archive.by_name(part).unwrap().read_to_string(&mut text).unwrap();
    let mut edited = ZipWriter::new(Cursor::new(Vec::new()));
    for index in
        (0..archive.len()).filter(|&index| Some(index) != archive.index_for_name(part)).collect::<Vec<_>>()
    {
        edited.raw_copy_file(archive.by_index_raw(index).unwrap()).unwrap();
    }
    edited.start_file(part, SimpleFileOptions::default()).unwrap();
    edited.write_all(change(text).as_bytes()).unwrap();
    edited.finish().unwrap().into_inner()
}

fn shown_as(code: &str) -> Format {
    Format::new().set_num_format(code)
}

#[test]
fn a_workbook_reads_as_its_csv_does() {
    for name in ["company.csv", "hr-export-zh.csv"] {
        let text = fixture(name);
        let (found, expected) = (fetch(save([sheet("Staff", &text)])), fetch(text));
        assert_eq!((found.people, found.departments), (expected.people, expected.departments));
        assert_eq!(found.notes[0], "Sheet used: \"Staff\".");
    }
}

#[test]
fn numbers_are_the_ids_that_the_sheet_shows() {
    let mut staff = sheet("Staff", "id,name,weekly_hours\n,Ada\n,Bo\n,Cy");
    staff.write(1, 0, 1001).unwrap().write(1, 2, 37.5).unwrap();
    staff.write_with_format(2, 0, 7, &shown_as("00000")).unwrap();
    staff.write(3, 0, 123_456_789_012_345.0).unwrap();
    let found = fetch(save([staff]));
    assert_eq!(ids(&found), ["1001", "00007", "123456789012345"]);
    assert_eq!(each(&found, |person| person.weekly_hours), ["37.5", "-", "-"]);
}

#[test]
fn a_numeric_id_too_long_to_be_exact_is_refused() {
    let mut staff = sheet("Staff", "id,name\n,Ada");
    staff.write(1, 0, 1.101_011_990_030_712e17).unwrap();
    assert_refused(save([staff]), &["line 2", "rounded"]);
}

#[test]
fn dates_follow_the_workbooks_own_epoch() {
    let mut staff = sheet("Staff", "id,name,hire_date,updated_at\n1,Ada\n2,Bo");
    staff.write_with_format(1, 2, 44_259, &shown_as("mm/dd/yy")).unwrap();
    staff.write_with_format(1, 3, 44_259.562_5, &shown_as("dd/mm/yyyy hh:mm")).unwrap();
    staff.write(2, 2, 44_259).unwrap();
    let from_1900 = save([staff]);
    let found = fetch(&from_1900);
    assert_eq!(hire_dates(&found), ["2021-03-04"; 2]);
    assert_eq!(each(&found, |person| person.version), ["2021-03-04 13:30:00 UTC", "-"]);

    let from_1904 =
        edit(&from_1900, "xl/workbook.xml", |xml| xml.replace("<workbookPr", "<workbookPr date1904=\"1\""));
    assert_eq!(hire_dates(&fetch(from_1904)), ["2025-03-05"; 2]);
}

#[test]
fn a_formula_gives_its_result_and_a_failed_one_is_reported() {
    let mut staff = sheet("Staff", "id,name,email\n1,Ada\n2,Bo");
    staff.write(1, 2, Formula::new("=B2&\"@x\"").set_result("Ada@x")).unwrap();
    staff.write(2, 2, Formula::new("=NA()").set_result("#N/A")).unwrap();
    let found = fetch(save([staff]));
    assert_eq!(each(&found, |person| person.email), ["Ada@x", "-"]);
    assert_says(&found.findings[0].message, &["Bo (2)", "#N/A"]);
}

#[test]
fn a_formula_that_was_never_worked_out_is_no_blank() {
    let mut staff = sheet("Staff", "id,name,exit date\n1,Ada\n2,Bo");
    staff.write(1, 2, Formula::new("=TRIM(A9)").set_result("nothing")).unwrap();
    staff.write(2, 2, Formula::new("=DATE(2020,1,31)").set_result("43861")).unwrap();
    let unsaved = |xml: String| xml.replace("<v>nothing</v>", "<v></v>").replace("<v>43861</v>", "<v></v>");
    let found = fetch(edit(&save([staff]), "xl/worksheets/sheet1.xml", unsaved));
    let [finding] = &found.findings[..] else { panic!("{:?}", found.findings) };
    assert_says(&finding.message, &["Bo (2)", "no saved result"]);
}

#[test]
fn the_one_visible_sheet_with_a_header_is_read() {
    let mut old = sheet("Old", "id,name\n9,Zed");
    old.set_hidden(true);
    let workbook = save([sheet("Cover", "Staff list"), old, sheet("Staff", "id,name\n1,Ada")]);
    assert_eq!(ids(&fetch(&workbook)), ["1"]);
    assert_eq!(ids(&try_fetch(&workbook, &[("--sheet", "old")]).unwrap()), ["9"]);
    assert_says(try_fetch(&workbook, &[("--sheet", "New")]).unwrap_err(), &["\"Cover\", \"Old\", \"Staff\""]);
}

#[test]
fn several_sheets_of_people_need_a_choice() {
    let workbook = save([sheet("离职", "id,name\n9,Zed"), sheet("在职", "id,name\n1,Ada")]);
    assert_refused(workbook, &["\"离职\", \"在职\"", "--sheet"]);
}

#[test]
fn merged_cells_apply_to_each_person_that_they_span() {
    let mut staff = sheet("Staff", ",,,联系方式\n,,,邮箱\n1,Ada,,a@x\n2,Bo\n3,Cy");
    for (column, header) in (0..).zip(["工号", "姓名", "部门"]) {
        staff.merge_range(0, column, 1, column, header, &Format::new()).unwrap();
    }
    staff.merge_range(2, 2, 3, 2, "Storage", &Format::new()).unwrap();
    let found = try_fetch(save([staff]), &[("--map", "email=联系方式 邮箱")]).unwrap();
    assert_eq!(each(&found, |person| person.department_id), ["Storage", "Storage", "-"]);
    assert_eq!(each(&found, |person| person.email), ["a@x", "-", "-"]);
}

#[test]
fn a_column_under_the_managers_label_is_not_the_persons_own() {
    for is_merged_down in [true, false] {
        let mut staff = sheet("Staff", "\n工号,姓名,职位,邮箱\n2,乙,CEO,boss@x");
        staff.merge_range(0, 2, 0, 3, "直属上级", &Format::new()).unwrap();
        if is_merged_down {
            staff.merge_range(0, 0, 1, 0, "工号", &Format::new()).unwrap();
            staff.merge_range(0, 1, 1, 1, "姓名", &Format::new()).unwrap();
        } else {
            staff.merge_range(0, 0, 0, 1, "基本信息", &Format::new()).unwrap();
        }
        let [person] = &fetch(save([staff])).people[..] else { panic!("there is one person") };
        assert_eq!((&person.email, &person.title), (&None, &None));
        assert_eq!(person.manager_id.as_deref(), Some("boss@x"));
    }
}

#[test]
fn a_sheet_that_spans_too_many_cells_is_refused() {
    let mut staff = sheet("Staff", "id,name");
    for place in 1..=10_001 {
        staff.write(u32::from(place), place, 1).unwrap();
    }
    assert_refused(save([staff]), &["100000000 cells"]);
}

#[test]
fn a_workbook_that_would_unpack_too_far_is_refused() {
    let mut workbook = save([sheet("Staff", "id,name\n1,Ada")]);
    // An entry's unpacked size is in both its local header and the central directory.
    for (signature, offset) in [(b"PK\x03\x04", 22), (b"PK\x01\x02", 24)] {
        let size = workbook.windows(4).position(|bytes| bytes == signature).unwrap() + offset;
        workbook[size..size + 4].copy_from_slice(&(3_u32 << 30).to_le_bytes());
    }
    assert_refused(workbook, &["unpacks to more than 2048 MiB"]);
}

#[test]
fn an_archive_that_is_no_workbook_is_refused() {
    for (part, cause) in [("people.csv", "ZIP archive"), ("mimetype", "OpenDocument")] {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        archive.start_file(part, SimpleFileOptions::default()).unwrap();
        assert_refused(archive.finish().unwrap().into_inner(), &[cause, "CSV or XLSX"]);
    }
}
