//! JSON lines.

use crate::formats::gzip;
use crate::{assert_refused, part, read};

const ROW: &str = r#"{"usage_start_time":"2026-03-04 08:00:00 UTC","cost":0.10000000000000000001,"currency":"USD","credits":[],"service":{"description":"GKE"}}"#;

#[test]
fn amounts_stay_exact_and_keys_may_come_late() {
    let last = r#"{"usage_start_time":"2026-03-05 08:00:00 UTC","cost":9,"currency":"USD","credits":[{"amount":-2}],
        "project":{"id":"p1","labels":[{"key":"owner","value":"ad\u0061"}]}}"#;
    let bill = format!("\u{feff}{}\n{}", format!("{ROW}\r\n").repeat(4000), last.replace('\n', ""));
    let charges = read(gzip(&bill)).unwrap();
    assert_eq!(charges.len(), 4001);
    assert_eq!(charges[3999..], ["0.10000000000000000001|USD|2026-03-04|", "7|USD|2026-03-05|ada"]);
}

#[test]
fn an_object_of_tags_is_one_cell() {
    assert_eq!(part(read(r#"{"BilledCost": 1, "Tags": {"owner": "ada"}}"#), 3), "ada");
}

#[test]
fn what_is_not_a_row_on_each_line_is_refused() {
    assert_refused(read(format!("{ROW}\n{}", &ROW[..50])), "line 2 is not one whole JSON object");
    assert_refused(read(format!("[\n{ROW}\n]")), "export it as JSON lines");
    assert_refused(read(format!("{{\"cost\": \"{}\"}}", "x".repeat(2 << 20))), "which is the limit");
}

#[test]
fn a_plain_table_s_late_key_is_not_passed_over() {
    let top = format!("{{\"cost\": 1, \"note\": \"{}\"}}\n", "x".repeat(1000)).repeat(600);
    assert_refused(read(top + r#"{"cost": 1, "currency": "JPY"}"#), "line 601 has the key \"currency\"");
}
