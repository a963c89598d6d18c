use crate::support::{assert_refused, assert_says, each, fetch, ids};

#[test]
fn totals_headings_and_footnotes_are_not_people() {
    let others = [
        "Total,,",
        "Total: 2,,80",
        ",Grand total,80",
        "3,2,合计",
        "共2人",
        "Engineering,,",
        "Page 1 of 2",
        "Exported by:,Grace,",
        "制表人：白露,审核：江远,",
        ",,80",
    ];
    for other in others {
        let found = fetch(format!("id,name,weekly_hours\n1,Ada,40\n{other}\n2,Bo,40\n"));
        assert_eq!(ids(&found), ["1", "2"], "{other}");
        assert_says(&found.notes[1], &["not people"]);
    }
}

#[test]
fn somebody_without_a_name_is_still_a_person() {
    let found = fetch("id,name,email,status\n1005,,,\nada,,ada@example.com,\nbo,,,Active\n");
    assert_eq!(ids(&found), ["1005", "ada", "bo"]);
}

#[test]
fn a_repeated_header_is_skipped() {
    assert_eq!(ids(&fetch("id,name,Employed\n1,Ada,y\n\u{feff}ID,Name,Employed\n2,Bo,n\n")), ["1", "2"]);
}

#[test]
fn a_second_table_with_other_columns_is_refused() {
    assert_refused("id,name\n1,Ada\n\nname,id\nBo,2\n", &["line 4", "second table"]);
}

#[test]
fn a_row_whose_values_may_have_shifted_is_refused() {
    let start = "id,name,email\n1,Ada,a@x\n";
    assert_refused(format!("{start}2,Quill, Bo,b@x\n"), &["line 3 has 4 cells", "header has 3"]);
    assert_refused(format!("{start}2,Quill, Bo,\n"), &["line 3 has 4 cells", "line 2 has 3"]);
    assert_refused(format!("{start}2,b@x\n"), &["line 3 has 2 cells", "line 1 has 3"]);
    assert_refused(format!("{start}2"), &["line 3 has 1 cells", "cut-off"]);
}

#[test]
fn a_separator_may_end_the_header_or_every_row() {
    assert_eq!(ids(&fetch("id,name,\n1,Ada\n2,Bo\n")), ["1", "2"]);
    assert_eq!(ids(&fetch("id,name\n1,Ada,\n2,Bo,\n")), ["1", "2"]);
}

#[test]
fn a_stray_quote_cannot_swallow_rows() {
    let rests =
        ["2,Bo,\"Lead\n3,Cy,x\n", "2,Bo,\"Lead\n3,Cy,\"x\"\n4,Di,x\n", "2,Bo,\"Lea", "2,Bo,\"\n3,Cy,\"\n"];
    for rest in rests {
        assert_refused(format!("id,name,title\n1,Ada,x\n{rest}"), &["line 3", "quote"]);
    }
}

#[test]
fn quotes_that_hide_nothing_are_text() {
    let found = fetch("id,name,location\n1,Bo \"Bee\" Quill,\"1 \"\"Old\"\" Road,\r\nOslo\"\n2,Cy,Rome\n");
    assert_eq!(each(&found, |person| person.name), ["Bo \"Bee\" Quill", "Cy"]);
    assert_eq!(each(&found, |person| person.location), ["1 \"Old\" Road,\r\nOslo", "Rome"]);
}
