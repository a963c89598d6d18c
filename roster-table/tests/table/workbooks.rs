use rust_xlsxwriter::{Format, Workbook, Worksheet};

use crate::{open, rows};

/// A bill of two rows, after `change`.
pub(crate) fn bill(change: impl FnOnce(&mut Worksheet)) -> Vec<u8> {
    let mut workbook = Workbook::new();
    change(
        workbook
            .add_worksheet()
            .write_row_matrix(0, 0, [["owner", "cost"], ["ada", "1"], ["bo", "2"]])
            .unwrap(),
    );
    workbook.save_to_buffer().unwrap()
}

#[test]
fn a_merged_cost_is_not_repeated() {
    let bill = bill(|sheet| _ = sheet.merge_range(1, 1, 2, 1, "10", &Format::new()).unwrap());
    assert_eq!(rows(open(&bill[..]).unwrap()), ["2: ada|10", "3: bo|"]);
}

#[test]
fn a_far_away_cell_costs_one_row_and_one_column() {
    let bill = bill(|sheet| _ = sheet.write(1_048_575, 16_383, "stray").unwrap());
    assert_eq!(rows(open(&bill[..]).unwrap()), ["2: ada|1|", "3: bo|2|", "1048576: ||stray"]);
}

#[test]
fn a_number_has_the_unit_that_its_format_shows() {
    let formats = [
        ("[$€-407] #,##0.00", Some("€")),
        ("#,##0.00\\ \"USD\";[Red]-#,##0.00", Some("USD")),
        ("_(\"$\"* #,##0.00_);_(\"$\"* \\(#,##0.00\\)", Some("$")),
        ("£#,##0", Some("£")),
        ("[$-409]#,##0.00_)", None),
        ("0.00E+00", None),
    ];
    for (format, unit) in formats {
        let format = Format::new().set_num_format(format);
        let bill = bill(|sheet| _ = sheet.write_with_format(1, 1, 1.5, &format).unwrap());
        let row = open(&bill[..]).unwrap().next().unwrap().unwrap();
        assert_eq!((row.cell(1), row.unit(1), row.unit(0)), ("1.5", unit, None));
    }
}
