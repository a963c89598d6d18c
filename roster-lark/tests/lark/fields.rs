//! How a person's fields are translated.

use roster_core::{Loss, Status};
use serde_json::{Value, json};

use super::*;

/// Di's record, when Lark gives these fields in place of the usual ones.
async fn di(overrides: Value) -> PersonRecord {
    let lark = small();
    lark.change(|tenant| tenant.company.person("on_di").overrides = overrides);
    person(&fetch(&lark).await, "on_di").clone()
}

#[tokio::test]
async fn every_field_is_carried_over() {
    let mut expected = PersonRecord::new("on_di", "狄", Status::Active);
    expected.en_name = Some("Di".into());
    expected.email = Some("di@example.com".into());
    expected.github = Some("di-gh".into());
    expected.employee_no = Some("E-di".into());
    expected.title = Some("Engineer".into());
    expected.department_id = Some("od-storage".into());
    expected.manager_id = Some("on_cy".into());
    expected.employment_type = Some("intern".into());
    expected.location = Some("Lisbon".into());
    expected.hired_at = Some("2024-03-04T00:00:00Z".parse().unwrap());
    expected.raw_status = Some("activated".into());

    let given = json!({"name": "狄", "job_title": "Engineer", "city": "Lisbon", "employee_type": 2});
    assert_eq!(di(given).await, expected);
}

#[tokio::test]
async fn the_company_mailbox_comes_before_the_contact_address() {
    for (mailbox, expected) in [
        (json!("di@example.com"), "di@example.com"),
        (json!(" "), "di@example.org"),
        (Value::Null, "di@example.org"),
    ] {
        let di = di(json!({"enterprise_email": mailbox, "email": "di@example.org"})).await;
        assert_eq!(di.email.as_deref(), Some(expected));
    }
}

#[tokio::test]
async fn a_join_time_that_is_no_positive_integer_is_nothing() {
    for time in [json!(0), json!(-1), json!(i64::MAX), json!(1.5), json!("soon"), Value::Null] {
        assert_eq!(di(json!({"join_time": time})).await.hired_at, None, "{time}");
    }
}

#[tokio::test]
async fn a_tenants_own_employee_type_keeps_its_number() {
    assert_eq!(di(json!({"employee_type": 8})).await.employment_type.as_deref(), Some("8"));
}

#[tokio::test]
async fn the_gravest_flag_decides_the_status() {
    for (flags, status, raw) in [
        (json!({"is_resigned": true, "is_frozen": true}), Status::Terminated, Some("resigned")),
        (json!({"is_exited": true, "is_activated": true}), Status::Terminated, Some("exited")),
        (json!({"is_unjoin": true, "is_frozen": true}), Status::Pending, Some("unjoin")),
        (json!({"is_frozen": true, "is_activated": true}), Status::OnLeave, Some("frozen")),
        (json!({"is_activated": false}), Status::Active, Some("not activated")),
        (Value::Null, Status::Active, None),
    ] {
        let di = di(json!({"status": flags})).await;
        assert_eq!((di.status, di.raw_status.as_deref()), (status, raw));
    }
}

#[tokio::test]
async fn the_primary_department_is_marked_or_highest_or_first_or_the_one_listed() {
    let order = |id, order, is_primary| json!({"department_id": id, "department_order": order, "is_primary_dept": is_primary});
    for (orders, ids, expected) in [
        (json!([order("a", 9, false), order("b", 1, true), order("c", 5, true)]), json!(["a"]), Some("b")),
        (json!([order("a", 1, false), order("b", 5, false), order("c", 5, false)]), json!(["a"]), Some("b")),
        (json!([order("a", 1, false), order("0", 5, true)]), json!(["a"]), None),
        (json!([]), json!(["c", "a"]), Some("c")),
        (Value::Null, Value::Null, Some("od-storage")),
    ] {
        let di = di(json!({"orders": orders, "department_ids": ids})).await;
        assert_eq!(di.department_id.as_deref(), expected, "{orders}");
    }
}

#[tokio::test]
async fn the_github_attribute_is_read_in_each_of_its_types() {
    let url = "https://github.com/di";
    for (kind, value, expected) in [
        ("TEXT", json!({"text": " @di ", "url": ""}), Some(" @di ")),
        ("HREF", json!({"text": "GitHub", "url": url}), Some(url)),
        ("HREF", json!({"text": "GitHub", "url": "", "pc_url": url}), Some(url)),
        ("ENUMERATION", json!({"option_id": "1", "option_value": "di"}), Some("di")),
        ("PICTURE_ENUM", json!({"name": "di", "picture_url": "https://example.com/1.png"}), Some("di")),
        ("GENERIC_USER", json!({"generic_user": {"id": "on_bo", "type": 1}}), None),
    ] {
        let di = di(json!({"custom_attrs": [{"type": kind, "id": GITHUB_ATTRIBUTE, "value": value}]})).await;
        assert_eq!(di.github.as_deref(), expected, "{kind}");
    }
}

#[tokio::test]
async fn a_field_that_nobody_has_is_reported_with_its_scope() {
    let lark = small();
    for (field, scope) in [
        ("name", "contact:user.base:readonly"),
        ("enterprise_email", "contact:user.email:readonly"),
        ("status", "contact:user.employee:readonly"),
        ("custom_attrs", "custom attributes"),
    ] {
        lark.change(|tenant| tenant.withheld_fields = vec![field]);
        let fetch = fetch(&lark).await;
        assert_eq!(fetch.findings.len(), 1);
        assert_says(findings(&fetch, FindingKind::WithheldField)[0], &[scope]);
    }
}

#[tokio::test]
async fn a_lost_department_scope_is_reported_but_a_tenant_without_managers_is_not() {
    let lark = small();
    for (fields, scope) in [
        (["leader_user_id", "orders", "department_ids"], "contact:user.department:readonly"),
        (["leader_user_id", "parent_department_id", "member_count"], "contact:department.organize:readonly"),
    ] {
        lark.change(|tenant| tenant.withheld_fields = fields.into());
        let fetch = fetch(&lark).await;
        assert_eq!(fetch.findings.len(), 1);
        assert_says(findings(&fetch, FindingKind::WithheldField)[0], &[scope]);
    }
}

#[tokio::test]
async fn only_the_configured_attribute_must_have_a_known_shape() {
    let odd = |id| json!({"id": id, "value": {"name": {"default_value": "x"}}});
    let login = json!({"id": GITHUB_ATTRIBUTE, "value": {"text": "di"}});
    assert_eq!(di(json!({"custom_attrs": [odd("C-9"), login]})).await.github.as_deref(), Some("di"));

    let lark = small();
    lark.change(|tenant| {
        tenant.company.person("on_di").overrides = json!({"custom_attrs": [odd(GITHUB_ATTRIBUTE)]})
    });
    assert_says(failure(&lark).await, &["od-storage", "GitHub attribute"]);
}

#[tokio::test]
async fn without_an_attribute_id_no_login_is_read_or_missed() {
    let lark = small();
    let source = source(&lark, |settings| settings.github_attribute = None);
    let fetch = source.fetch().await.unwrap();

    assert_eq!((&person(&fetch, "on_di").github, &fetch.findings), (&None, &vec![]));
    assert_says(source.likely_cause(Loss::GithubId).unwrap(), &["not set"]);
}

#[test]
fn each_loss_has_a_likely_cause() {
    let source = source(&small(), |_| {});
    for (loss, cause) in [
        (Loss::People, "contact range"),
        (Loss::EnName, "contact:user.base:readonly"),
        (Loss::EmployeeNo, "contact:user.employee:readonly"),
        (Loss::Email, "contact:user.email:readonly"),
        (Loss::GithubId, "custom attributes"),
        (Loss::Manager, "contact:user.department:readonly"),
        (Loss::Group, "contact:user.department:readonly"),
        (Loss::ParentGroup, "contact:department.organize:readonly"),
    ] {
        assert_says(source.likely_cause(loss).unwrap(), &[cause]);
    }
}
