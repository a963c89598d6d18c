//! Attributes, from custom and plain fields.

use roster_core::Request;
use roster_testkit::lark::{DIET_ATTRIBUTE, Endpoint};
use serde_json::json;

use super::*;

async fn fetch_with(lark: &FakeLark, attributes: &[(&str, &str)]) -> Result<Fetch, SourceError> {
    let mut request = Request::default();
    request.attributes = attributes.iter().map(|&(name, field)| (name.into(), field.into())).collect();
    source(lark, |_| {}).fetch_with(&request).await
}

fn attributes<'a>(fetch: &'a Fetch, id: &str) -> Vec<(&'a str, &'a str)> {
    person(fetch, id).attributes.iter().map(|(name, value)| (&**name, &**value)).collect()
}

#[tokio::test]
async fn a_custom_field_is_named_by_its_id_or_in_any_language() {
    let lark = small();
    lark.change(|tenant| tenant.company.person("on_bo").github.clear());
    let fetch = fetch_with(&lark, &[("a", DIET_ATTRIBUTE), ("b", " diet "), ("c", "饮食")]).await.unwrap();

    assert_eq!(attributes(&fetch, "on_ada"), ["a", "b", "c"].map(|name| (name, "vegetarian")));
    assert_eq!(attributes(&fetch, "on_bo"), []);
    assert_eq!((fetch.findings, lark.calls(Endpoint::CustomFields)), (vec![], 1));
}

#[tokio::test]
async fn plain_fields_and_every_kind_of_custom_one_are_read_without_a_further_call() {
    let lark = small();
    let fields = json!({"work_station": "F3-12", "nickname": 7, "custom_attrs": [
        {"id": "C-1", "value": {"option_id": "o1", "option_value": "CC-100"}},
        {"id": "C-2", "value": {"text": "Wiki", "url": "https://example.com/ada"}},
        {"id": "C-3", "value": {"generic_user": {"id": "on_bo", "type": 1}}},
    ]});
    lark.change(|tenant| tenant.company.person("on_ada").overrides = fields);
    let wanted = [("centre", "C-1"), ("desk", "Work_Station"), ("page", "c-2"), ("partner", "C-3")];
    let fetch = fetch_with(&lark, &wanted).await.unwrap();

    assert_eq!(
        attributes(&fetch, "on_ada"),
        [("centre", "CC-100"), ("desk", "F3-12"), ("page", "https://example.com/ada"), ("partner", "on_bo")]
    );
    assert_eq!(lark.calls(Endpoint::CustomFields), 0);
}

#[tokio::test]
async fn a_name_that_fits_no_field_or_several_is_refused_with_the_choices() {
    let lark = small();
    let error = fetch_with(&lark, &[("centre", "Cost centre")]).await.unwrap_err();
    assert!(matches!(error, SourceError::Settings(_)));
    assert_says(
        error,
        &["attribute centre", "\"Cost centre\"", "work_station", "Diet (C-7100000000000000001)"],
    );

    lark.change(|tenant| tenant.custom_fields.push(["C-9", "DIET", ""]));
    assert_says(
        fetch_with(&lark, &[("diet", "Diet")]).await.unwrap_err(),
        &["several", DIET_ATTRIBUTE, "C-9"],
    );
    assert_eq!(lark.calls(Endpoint::Members), 0);
}

#[tokio::test]
async fn a_field_that_nobody_has_is_reported() {
    let fetch = fetch_with(&small(), &[("centre", "C-404"), ("desk", "work_station")]).await.unwrap();
    let [custom, plain] = findings(&fetch, FindingKind::WithheldField)[..] else {
        panic!("{:?}", fetch.findings)
    };
    assert_says(custom, &["C-404", "centre", "API access"]);
    assert_says(plain, &["work_station", "desk"]);
}

#[tokio::test]
async fn a_value_of_an_unknown_shape_names_its_attribute() {
    let lark = small();
    let fields = json!({"custom_attrs": [{"id": "C-1", "value": {"text": ["a", "b"]}}]});
    lark.change(|tenant| tenant.company.person("on_di").overrides = fields);
    assert_says(
        fetch_with(&lark, &[("centre", "C-1")]).await.unwrap_err(),
        &["centre attribute", "od-storage"],
    );
}
