use crate::{assert_refused, part, quoted, read, read_with};

/// The same in a bill of AWS's, with its tags in CSV and in JSON lines.
fn tag(key: &str, cell: &str) -> String {
    let csv = format!("line_item_unblended_cost,tags\n1,{}\n", quoted(cell));
    let json = serde_json::json!({"line_item_unblended_cost": 1, "tags": cell}).to_string();
    let [csv, json] = [csv, json]
        .map(|bill| part(read_with(bill, |settings| settings.owners = vec![format!("tag:{key}")]), 3));
    assert_eq!(csv, json, "{cell}");
    csv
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
        r#"{"made_by": {"owner": "bo"}, "owner": "ada"}"#,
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
    assert_eq!(tag("owner", r#"{"Owner": "bo", "owner": "ada"}"#), "ada");
    assert_eq!(tag("owner", r#"{"Owner": "bo", "owner": ""}"#), "bo");
    assert_eq!(tag("co-owner", r#"{"co_owner": "bo", "co-owner": "ada"}"#), "ada");
}

#[test]
fn a_resource_s_tag_outranks_its_account_s() {
    assert_eq!(tag("owner", r#"{"accountTag/owner": "bo", "resourceTags/owner": "ada"}"#), "ada");
    assert_eq!(tag("owner", r#"{"accountTag/owner": "bo"}"#), "bo");
    assert_eq!(tag("owner", r#"{"k8s-label/owner": "bo", "owner": "ada"}"#), "ada");
}

#[test]
fn an_owner_column_counts_beside_tags_and_wins_if_it_is_named() {
    let bill = "BilledCost,Owner,Tags\n1,bo,env:ci\n2,bo,owner:ada\n";
    assert_eq!(part(read(bill), 3), "bo ada");
    assert_eq!(part(read_with(bill, |settings| settings.owners = vec!["owner".into()]), 3), "bo bo");
}

#[test]
fn only_aws_puts_user_before_a_key() {
    assert_eq!(part(read("PreTaxCost,Tags\n1,user_owner:ada\n"), 3), "");
}

#[test]
fn too_many_tags_are_refused() {
    let bill = |tags: usize| {
        format!("BilledCost,Tags\n1,{}owner:ada\n", String::from_iter((1..tags).map(|n| format!("k{n}:v;"))))
    };
    assert_eq!(part(read(bill(1000)), 3), "ada");
    assert_refused(read(bill(1001)), "line 2 has more than 1000 tags, which is the limit");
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
        r#"{"previous/owner": "ada", "costCategory/Owner": "ada"}"#,
        r#"{"made_by": {"a": "}", "owner": "ada"}, "all": [{"owner": "ada"}]}"#,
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
