use crate::{part, quoted, read_with};

/// The same through the quick reader and, with a short row, through the careful one.
fn tag(key: &str, cell: &str) -> String {
    let [quick, careful] = ["", ",Note"].map(|more| {
        let bill = format!("Cost,Tags{more}\n1,{}\n", quoted(cell));
        part(read_with(bill, |settings| settings.owners = vec![format!("tag:{key}")]), 3)
    });
    assert_eq!(quick, careful, "{cell}");
    quick
}

#[test]
fn a_tag_is_found_in_every_form() {
    let cells = [
        r#"{"env": "ci", "owner": "ada"}"#,
        r#"{"n":1,"b":true,"x":null,"owner":"ada"}"#,
        "{\n  \"owner\" : \" ada \"\n}",
        r#""env": "ci"," Owner": "ada""#,
        r#"{"\u006fwner": "\u0061da"}"#,
        r#"{"user_owner": "ada"}"#,
        r#"{"user:Owner": "ada"}"#,
        r#"{"resourceTags/user:owner": "ada"}"#,
        r#"[{"key": "env", "value": "owner"}, {"key": "k8s-label/owner", "value": "ada"}]"#,
        r#"[{"Value": "ci", "Key": "env"}, {"Value": "ada", "Key": "Owner"}]"#,
        "[{'key': 'owner', 'value': 'ada'}]",
        "[{key=env, value=ci}, {key=owner, value=ada}]",
        "{env=ci, user:owner=ada}",
        "env:ci; owner:ada",
        r#"["env:ci", "owner:ada"]"#,
        r#"["\"env\": \"ci\"", "\"owner\": \"ada\""]"#,
        "{\"env\":\u{a0}\"ci\",\u{a0}\"owner\":\u{a0}\"ada\"}",
        "key:env value:ci; key:owner value:ada",
    ];
    for cell in cells {
        assert_eq!(tag("owner", cell), "ada", "{cell}");
    }
    assert_eq!(tag("CostCentre", r#"{"user_cost_centre": 4711}"#), "4711");
    assert_eq!(
        tag("aws:createdBy", r#"{"aws_created_by": "Role:A:ada@example.com"}"#),
        "Role:A:ada@example.com"
    );
    assert_eq!(tag("owner", r#"{"owner": "a\"b, c"}"#), "a\"b, c");
}

#[test]
fn the_key_that_fits_best_wins_if_it_has_a_value() {
    assert_eq!(tag("owner", r#"{"user_owner": "cy", "Owner": "bo", "owner": "ada"}"#), "ada");
    assert_eq!(tag("owner", r#"{"user_owner": "cy", "Owner": "bo", "owner": ""}"#), "bo");
}

#[test]
fn other_keys_and_values_are_not_taken_for_the_tag() {
    let cells = [
        "",
        "NULL",
        "{}",
        r#"{"owner": null}"#,
        r#"{"role": "owner", "co_owner": "ada", "owners": "ada"}"#,
        r#"{"note": "x, \"owner\": \"ada\""}"#,
        r#"{"note": "owner=ada"}"#,
        r#"[{"key": "owner"}, {"value": "ada"}]"#,
        r#"{"owner": "ad"#,
    ];
    for cell in cells {
        assert_eq!(tag("owner", cell), "", "{cell}");
    }
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config::with_cases(64))]

    #[test]
    fn json_gives_what_a_json_parser_gives(others in proptest::collection::btree_map("[a-z\",:{} \\\\]{0,3}", ".{0,8}", 0..4), owner in "[a-z][a-z\"\\\\,:{é]{0,8}[@]") {
        let mut tags = others;
        tags.insert("owner".to_owned(), owner.clone());
        proptest::prop_assert_eq!(tag("owner", &serde_json::to_string(&tags).unwrap()), owner);
    }

    #[test]
    fn no_cell_of_tags_is_an_error(cell in "(owner|key|value|[\"'\\\\{}\\[\\],;:= é]){0,12}") {
        tag("owner", &cell);
    }
}
