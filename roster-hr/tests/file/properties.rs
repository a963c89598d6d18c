use std::sync::LazyLock;

use chrono::NaiveDate;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use roster_core::SourceError;

use crate::dates::column;
use crate::support::{fetch, hire_dates, try_fetch};
use crate::workbooks::{edit, save, sheet};

const HEADER: &str = "id,name,manager,department,hire_date\n";

/// A panic while reading would show as `Unavailable`.
fn is_read_or_refused(bytes: &[u8], options: &[(&str, &str)]) -> bool {
    matches!(try_fetch(bytes, options), Ok(_) | Err(SourceError::Invalid(_)))
}

fn date_like() -> impl Strategy<Value = String> {
    let piece = "[0-9]{1,4}|[0-9]{8}|[-/.:+ TZ年月日]|Mar|pm|下午|GMT|[^\"]";
    vec(piece, 1..14).prop_map(|pieces| format!("1{}", pieces.concat()))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_bytes_are_read_or_refused(
        start in select(vec![&b""[..], HEADER.as_bytes(), b"\xff\xfe", b"sep=", b"PK\x03\x04"]),
        rest in vec(prop_oneof![any::<u8>(), select(&b",,,\"\n\r;1a/"[..])], 0..120),
        encoding in select(vec!["utf-8", "gbk", "windows-1252", "utf-16be"]),
    ) {
        prop_assert!(is_read_or_refused(&[start, &rest].concat(), &[("--encoding", encoding)]));
    }

    #[test]
    fn a_damaged_sheet_is_read_or_refused(changes in vec((any::<Index>(), "[0-9A-Z<>\"e-]{0,12}"), 1..3)) {
        static WORKBOOK: LazyLock<Vec<u8>> =
            LazyLock::new(|| save([sheet("Staff", &format!("{HEADER}1,Ada,,A/B,2021-03-14\n2,Bo,1,A,"))]));
        let damaged = edit(&WORKBOOK, "xl/worksheets/sheet1.xml", |mut xml| {
            for (place, text) in &changes {
                xml.insert_str(place.index(xml.len()), text);
            }
            xml
        });
        prop_assert!(is_read_or_refused(&damaged, &[]));
    }

    #[test]
    fn any_text_is_a_date_or_a_finding(texts in vec(date_like(), 30), format in select(vec!["dmy", "mdy", "ymd"])) {
        let found = column("updated_at", &texts.iter().map(String::as_str).collect::<Vec<_>>(), Some(format))?;
        let read = found.people.iter().filter(|person| person.version.is_some()).count();
        prop_assert_eq!(read + found.findings.len(), texts.len());
    }

    #[test]
    fn a_column_of_dates_is_read_rightly_or_refused(
        days in vec(0..20_000, 1..5),
        pattern in select(vec!["%d/%m/%Y", "%-m/%-d/%Y", "%d.%m.%y", "%m/%d/%y", "%Y/%m/%d", "%e %B %Y", "%F"]),
    ) {
        let days: Vec<_> = days.into_iter().filter_map(NaiveDate::from_epoch_days).collect();
        let texts: Vec<_> = days.iter().map(|day| day.format(pattern).to_string()).collect();
        match column("hire_date", &texts.iter().map(String::as_str).collect::<Vec<_>>(), None) {
            Ok(found) => prop_assert_eq!(hire_dates(&found), days.iter().map(ToString::to_string).collect::<Vec<_>>()),
            Err(error) => prop_assert!(error.to_string().contains("its day or its month first")),
        }
    }

    #[test]
    fn the_order_of_rows_never_matters(
        (rows, shuffled) in vec("[1-4]?,(Ada|ADA|Bo),(ada|Bo|1|9)?,([aAb]/){0,3},(soon|14/03/2021)?\n", 0..10)
            .prop_flat_map(|rows| (Just(rows.clone()), Just(rows).prop_shuffle())),
    ) {
        let [first, second] = [rows, shuffled].map(|rows| {
            let mut found = fetch(format!("{HEADER}{}", rows.concat()));
            found.people.sort();
            found
        });
        prop_assert_eq!(first, second);
    }
}
