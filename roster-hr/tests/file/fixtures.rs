use roster_core::{PersonRecord, Status};

use crate::support::{each, fetch, fixture, hire_dates, ids};

#[test]
fn the_invented_company_is_clean() {
    for (name, people) in [("company.csv", 50), ("company-next-week.csv", 53)] {
        let company = fetch(fixture(name));
        assert_eq!((company.people.len(), company.departments.len()), (people, 20));
        assert_eq!(company.findings, []);
        assert!(company.people.iter().all(|person| person.status != Status::Unknown));
        let mut managers = company.people.iter().filter_map(|person| person.manager_id.as_deref());
        assert!(managers.all(|manager| ids(&company).contains(&manager)));
    }
}

#[test]
fn every_column_reaches_its_field() {
    let mut expected = PersonRecord::new("u1049", "韩立群", Status::Terminated);
    expected.en_name = Some("Leo Han".into());
    expected.email = Some("leo.han@example.com".into());
    expected.github = Some("leohan-infra".into());
    expected.employee_no = Some("E0049".into());
    expected.title = Some("Engineer".into());
    expected.department_id = Some("Engineering/Cloud/Platform".into());
    expected.manager_id = Some("u1020".into());
    expected.employment_type = Some("Full-time".into());
    expected.location = Some("Beijing".into());
    expected.hired_at = "2021-08-02T00:00:00Z".parse().ok();
    expected.termination_date = "2025-03-31".parse().ok();
    expected.weekly_hours = Some("40".into());
    expected.raw_status = Some("Terminated".into());
    assert_eq!(fetch(fixture("company.csv")).people[48], expected);
}

#[test]
fn a_chinese_export_needs_no_options() {
    let export = fetch(fixture("hr-export-zh.csv"));
    assert_eq!(ids(&export), ["0001", "0007", "0012", "0023", "0015", "0024"]);
    assert_eq!(each(&export, |person| person.manager_id), ["-", "0001", "0007", "0007", "0001", "0001"]);
    assert_eq!(
        each(&export, |person| Some(person.status)),
        ["active", "active", "on_leave", "active", "terminated", "pending"]
    );
    assert_eq!(hire_dates(&export)[..2], ["2018-03-01", "2019-04-08"]);
    assert_eq!(export.findings, []);
    assert_eq!(
        export.notes[1..],
        ["Columns not used: \"序号\".", "Rows skipped because they are not people: \"合计, 6\"."]
    );
}

#[test]
fn the_company_reads_the_same_however_it_is_saved() {
    let plain = fixture("company.csv");
    let each_line = |change: fn(&str) -> String| plain.lines().map(|line| change(line) + "\n").collect();
    let variants: [String; _] = [
        plain.replace('\n', "\r\n"),
        plain.replace('\n', "\r"),
        plain.trim_end().to_owned(),
        plain.replace(',', "\t"),
        plain.replace(',', ", "),
        plain.replace(' ', "\u{a0}"),
        format!("\u{feff}sep=;\r\n{}", plain.replace(',', ";")),
        format!("sep=|\n{}", plain.replace(',', "|")),
        format!("Staff list, \"final\"\n\nExported;today\n{plain}\n,,,\n \n\u{1a}"),
        format!("```csv\n{plain}```\n"),
        each_line(|line| format!("{line},")),
        each_line(|line| format!("\"{}\"", line.replace(',', "\",\""))),
        each_line(|line| format!("\"{}\"", line.replace(',', "\", \""))),
        each_line(|line| line.rsplit(',').collect::<Vec<_>>().join(",")),
    ];
    let expected = fetch(&plain);
    for variant in variants {
        let found = fetch(&variant);
        assert_eq!(found.people, expected.people, "{variant}");
        assert_eq!(found.findings, []);
    }
}
