use roster_bills::{TableSettings, budgets};
use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};

/// Each budget as `line team period amount currency`, or the error.
fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<String>, String> {
    let rows = budgets::read(bytes.as_ref(), &TableSettings::default()).map_err(|error| error.to_string())?;
    let show = |row: roster_core::costs::BudgetEntry| {
        let amount = row.amount.map_or("-".to_owned(), |amount| amount.to_string());
        format!("{} {} {} {amount} {}", row.line, row.team, row.period, row.currency)
    };
    Ok(rows.into_iter().map(show).collect())
}

#[test]
fn a_file_as_people_save_it_gives_what_a_clean_one_does() {
    let files = [
        "team,period,amount,currency\nEng,2026-Q1,1234.5,EUR\n",
        "\u{feff}Department;QUARTER;Budget\r\n Eng ;Q1 2026;1.234,50 €\r\nTotal;;1.234,50 €\r\n",
        "Budget (EUR)\tTeam name\tNote\tPeriod\n1,234.50\tEng\tx\t2026q1\nBudget (EUR)\tTeam name\tNote\tPeriod\n",
        "部门,季度,预算,币种\nEng,２０２６年第1季度,\"€1,234.5\",eur\nAs agreed in May\n",
    ];
    for file in files {
        assert_eq!(read(file).unwrap(), ["2 Eng 2026-Q1 1234.5 EUR"], "{file}");
    }
}

#[test]
fn a_blank_amount_ends_a_budget_unless_the_file_is_cut_off() {
    assert_eq!(read("team,period,amount,currency\nEng,2026,,USD\n").unwrap(), ["2 Eng 2026 - USD"]);
    assert!(read("team,period,amount,currency\nEng,2026").unwrap_err().contains("cut off"));
}

#[test]
fn periods_are_read_in_every_usual_spelling_and_no_doubtful_one() {
    let period = |text| read(format!("team,period,amount\nEng,\"{text}\",1\n")).map(|rows| rows[0].clone());
    let spellings = [
        ("2026", &["2026", "2026.0", "2026年", "2026年度"][..]),
        ("2026-Q3", &["2026-Q3", "q3 2026", "Q3/26", "3Q26", "2026 Quarter 3", "2026年3季度"]),
        (
            "2026-03",
            &["2026-03", "2026/3", "03/2026", "202603", "Mar 2026", "March, 2026", "Mar-26", "2026年3月"],
        ),
        ("2026-03", &["2026-03-01", "01/03/2026", "3/1/26", "1 Mar 2026", "2026-03-01 00:00:00", "46082"]),
    ];
    for (expected, texts) in spellings {
        texts.iter().for_each(|text| assert_eq!(period(text), Ok(format!("2 Eng {expected} 1 ")), "{text}"));
    }
    for text in &[
        "FY2026",
        "H1 2026",
        "2026年上半年",
        "2026年一季度",
        "Q5 2026",
        "Q1",
        "2026-13",
        "2026-03-31",
        "26",
        "2026-27",
    ] {
        assert!(period(text).is_err_and(|error| error.starts_with("line 2: ")), "{text}");
    }
}

#[test]
fn thousands_are_told_from_decimals_or_refused() {
    assert_eq!(read("team,period,amount\nEng,2026,\"12,000\"\n").unwrap(), ["2 Eng 2026 12000 "]);
    assert_eq!(read("team;period;amount\nEng;2026;12.000\n").unwrap(), ["2 Eng 2026 12000 "]);
    assert_eq!(read("team;period;amount\nEng;2026;12.500\nOps;2026;0.5\n").unwrap()[0], "2 Eng 2026 12.5 ");
    for file in ["team,period,amount\nEng,2026,12.000\n", "team;period;amount\nEng;2026;12,000\n"] {
        assert!(read(file).unwrap_err().contains("decimals or thousands"));
    }
}

#[test]
fn every_mistake_is_given_with_its_line() {
    let rows = ",soon,lots,USD\nEng,2026,1,200,USD\nEng,2026,-1,USD\nEng,2026,5 €,USD\nEng,2026,$5,\nEng,2026,5,\nEng,2026,$5,CAD\nEng,,5,euros\n";
    let expected = [
        "it has 10 mistakes",
        "- line 2: it has no team",
        "- line 2: \"soon\" is no period",
        "- line 2: \"lots\" is not a number",
        "- line 3: it has more cells",
        "- line 4: \"-1\" is less than nothing",
        "- line 5: it has several currencies: USD and €",
        "- line 6: \"$\" may be several currencies",
        "- line 7: it has no currency",
        "- line 9: it has no period",
        "- line 9: \"euros\" is not a currency",
    ];
    let error = read(format!("team,period,amount,currency\n{rows}")).unwrap_err();
    assert!(error.lines().zip(expected).all(|(line, start)| line.starts_with(start)), "{error}");
    assert!(read("Plan\nteam,when,amount\nEng,2026,1\n").unwrap_err().contains("no column called period"));
}

#[test]
fn a_year_may_have_a_column_of_its_own() {
    for (header, cell, expected) in [
        ("month", "3", "2026-03"),
        ("quarter", "3", "2026-Q3"),
        ("period", "Q3", "2026-Q3"),
        ("month", "", "2026"),
    ] {
        let rows = read(format!("team,year,{header},amount\nEng,2026,{cell},1\n"));
        assert_eq!(rows.unwrap(), [format!("2 Eng {expected} 1 ")]);
    }
}

#[test]
fn a_workbook_gives_its_dates_numbers_and_currency_formats() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write(0, 0, "Plan").unwrap().write_row(2, 0, ["Team", "Month", "Amount"]).unwrap();
    let (day, month) = (ExcelDateTime::from_ymd(2026, 3, 1).unwrap(), Format::new().set_num_format("mmm-yy"));
    sheet.write(3, 0, "Eng").unwrap().write_with_format(3, 1, &day, &month).unwrap();
    sheet.write_with_format(3, 2, 333.333, &Format::new().set_num_format("#,##0.00 [$€-407]")).unwrap();
    assert_eq!(read(workbook.save_to_buffer().unwrap()).unwrap(), ["4 Eng 2026-03 333.333 EUR"]);
}
