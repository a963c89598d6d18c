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
        "Prepared by,Jane Admin,",
        "Prepared by,Jane Admin,2024",
        "Author,Jane Admin,",
        "2024-05-01,,",
        "Note,figures as of May, provisional, unaudited",
    ];
    for other in others {
        let found = fetch(format!("id,name,weekly_hours\n1,Ada,40\n{other}\n2,Bo,40\n"));
        assert_eq!(ids(&found), ["1", "2"], "{other}");
        assert_says(&found.notes[1], &["not people"]);
    }
}

#[test]
fn a_label_for_an_id_outweighs_an_address() {
    assert_eq!(
        ids(&fetch("id,name,email\n1,Ada,ada@example.com\nExported by:,Ada,ada@example.com\n")),
        ["1"]
    );
}

#[test]
fn somebody_without_a_name_is_still_a_person() {
    let found = fetch("id,name,email,status\n1005,,,\nada,,ada@example.com,\nbo,,,Active\n");
    assert_eq!(ids(&found), ["ada", "bo", "1005"]);
}

#[test]
fn a_count_of_a_status_is_not_a_person() {
    let found = fetch("id,name,status\n1,Ada,Active\nTotal,2,Active\nCount,2,Active\n");
    assert_eq!(ids(&found), ["1"]);
    assert_says(&found.notes[1], &["\"Count, 2, Active\", \"Total, 2, Active\""]);
}

#[test]
fn an_id_without_a_digit_is_a_persons_if_it_is_usual_or_has_details() {
    let found = fetch("id,name,team\nada,Ada,\nbo,Bo,\ncy,,Ops\nOps,,\nPrepared by,Jane Admin,\n");
    assert_eq!(ids(&found), ["ada", "bo", "cy"]);
    assert_says(&found.notes[1], &["\"Ops\", \"Prepared by, Jane Admin\""]);
    assert_eq!(ids(&fetch("id,name\nAda Quill,Ada Quill\nBo Lund,Bo Lund\n")), ["Ada Quill", "Bo Lund"]);
    assert_eq!(ids(&fetch("id,name,team\n1,Ada,\n2,,\n3,Cy,\nceo,Di,Board\n")), ["1", "3", "ceo", "2"]);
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
    assert_refused("name,id\nAda,1\nBo,2\nQuill, Cy,3\n", &["line 4 has 3 cells"]);
    assert_refused("id,name\nada,Ada\nbo,Quill, Bo\n", &["line 3 has 3 cells"]);
}

#[test]
fn empty_cells_at_the_end_do_not_count_unless_the_file_is_cut_off() {
    for end in ["\n", "\r\n", "\r"] {
        let text = "id,name,email\n1,Ada,a@x,,\n2,Bo\n3,Cy\n".replace('\n', end);
        assert_eq!(each(&fetch(&text), |person| person.email), ["a@x", "-", "-"]);
        assert_refused(text.trim_end(), &["line 4", "2 of the row's 3 cells", "cut off"]);
    }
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

#[test]
fn ditto_marks_in_an_unused_column_cannot_swallow_rows() {
    for hidden in ["2,Bo,x", "2,Bo"] {
        assert_refused(format!("id,name,notes\n1,Ada,\"\n{hidden}\n3,Cy,\"\n"), &["line 2", "quote"]);
    }
    let found = fetch("id,name,notes\n1,Ada,\"Moved in May\nAsk Bo, Cy, or Di\"\n2,Bo,\"\nNew\n\"\n");
    assert_eq!(ids(&found), ["1", "2"]);
}

#[test]
fn a_footer_is_nobody() {
    let start = "id,name,email,team\n8,Ada,a@x,Eng\n9,Bo,b@x,Ops\n";
    for footer in
        ["Q3,Draft,,", "Q3,Draft", "Prepared by,Jane,j@x,\nFY2026,Headcount report,,\n", "v2,Jane,j@x,"]
    {
        let found = fetch(format!("{start}{footer}"));
        assert_eq!(ids(&found), ["8", "9"], "{footer}");
        assert_says(&found.notes[1], &["not people"]);
    }
    assert_eq!(ids(&fetch("id,name,email\n1,Ada,a@x\nQ3,Draft,\n")), ["1"]);
    assert_eq!(ids(&fetch("id,name,email,team\nE1,Ada,a@x,\nE2,Bo,b@x,Eng\nQ3,Draft,,\n")), ["E1", "E2"]);
}

#[test]
fn the_last_person_is_no_footer_for_lacking_a_department() {
    let files = [
        "8,Ada,a@x,Eng,\n9,Bo,b@x,Eng,\n10,Cy,,,",
        "998,Ada,a@x,Eng,\n999,Bo,b@x,Eng,\n1.000,Cy,,,",
        "ada,Ada,a@x,Eng,\nbo,Bo,b@x,Eng,\ncy,Cy,c@x,,",
        "0a1b,Ada,a@x,Eng,\nf3c9,Bo,b@x,Eng,\n77de,Cy,c@x,,",
        "8,Ada,a@x,Eng,Active\n9,Bo,b@x,Eng,Active\nC1,Cy,c@x,,Active",
        "8,Ada,a@x,Eng,\nC1,Cy,c@x,,\n9,Bo,b@x,Eng,",
    ];
    for rows in files {
        assert_eq!(fetch(format!("id,name,email,team,status\n{rows}\n")).people.len(), 3, "{rows}");
    }
}

#[test]
fn every_row_of_a_repeated_id_goes_to_the_core_to_be_judged() {
    let found = fetch("id,name,status,Effective Date\n2,Ada,Left,\n2,Bo,Active,2025-09-05\n");
    assert!(found.ids_can_be_reused);
    assert_eq!(each(&found, |person| person.effective_date), ["-", "2025-09-05"]);
}
