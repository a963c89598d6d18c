//! Linked organisations.

use roster_core::Status;
use roster_testkit::lark::{Endpoint, Mishap, ROOT};
use serde_json::json;

use super::*;

fn partner(edit: impl FnOnce(&mut Company)) -> Company {
    let mut company = Company::default();
    company.open("od-lab", ROOT);
    company.open("od-optics", "od-lab");
    company.hire("on_ines", "od-optics");
    edit(&mut company);
    company
}

async fn fetch_with(lark: &FakeLark, keys: &[&str]) -> Result<Fetch, SourceError> {
    source(lark, |settings| settings.partner_tenants = keys.iter().map(|&key| key.into()).collect())
        .fetch()
        .await
}

#[tokio::test]
async fn a_partners_departments_carry_its_key() {
    let lark = small();
    lark.change(|tenant| {
        tenant.partners.insert("t1", partner(|company| _ = company.hire("on_top", ROOT)));
        tenant.longest_page = 1;
    });
    let fetch = fetch_with(&lark, &["t1"]).await.unwrap();

    let departments = [("collab:t1:od-lab", None), ("collab:t1:od-optics", Some("collab:t1:od-lab"))];
    assert_eq!(tree(&fetch)[4..], departments);
    let mut ines = PersonRecord::new("on_ines", "Ines", Status::Active);
    ines.en_name = Some("Ines".into());
    ines.department_id = Some("collab:t1:od-optics".into());
    assert_eq!(person(&fetch, "on_ines"), &ines);
    assert_eq!(person(&fetch, "on_top").department_id, None);
}

#[tokio::test]
async fn the_own_directory_wins_and_then_the_first_tenant() {
    let lark = small();
    lark.change(|tenant| {
        tenant
            .partners
            .insert("t1", partner(|company| company.hire("on_di", "od-lab").name = "Guest".into()));
        tenant.partners.insert("t2", partner(|_| {}));
    });
    let fetch = fetch_with(&lark, &["t2", "t1", "t2"]).await.unwrap();

    assert_eq!((fetch.people.len(), fetch.departments.len()), (7, 8));
    assert_eq!(person(&fetch, "on_di").name.as_deref(), Some("Di"));
    assert_eq!(person(&fetch, "on_ines").department_id.as_deref(), Some("collab:t2:od-optics"));
}

#[tokio::test]
async fn sparse_entries_fall_back_on_translations_and_the_listing() {
    let lark = small();
    let company = partner(|company| {
        company.hire("on_a", "od-lab").overrides = json!({"user_name": "", "i18n_user_name": {"zh_cn": "安", "en_us": "An"}, "open_department_id": "0"});
        company.hire("on_b", "od-lab").overrides =
            json!({"user_name": null, "open_department_id": "od-optics"});
        company.hire("on_c", "od-lab").overrides = json!({"union_user_id": null});
        company.hire("on_d", "od-lab").overrides = json!({"collaboration_entity_type": "group"});
    });
    lark.change(|tenant| _ = tenant.partners.insert("t1", company));
    let fetch = fetch_with(&lark, &["t1"]).await.unwrap();

    assert_eq!(people(&fetch)[6..], ["on_a", "on_b", "", "on_ines"]);
    let place = |id| (person(&fetch, id).name.as_deref(), person(&fetch, id).department_id.as_deref());
    assert_eq!(place("on_a"), (Some("安"), Some("collab:t1:od-lab")));
    assert_eq!(place("on_b"), (Some("B"), Some("collab:t1:od-optics")));
}

#[tokio::test]
async fn a_partner_that_cannot_be_read_fails_the_fetch() {
    let error = fetch_with(&small(), &["t9"]).await;
    let Err(SourceError::Denied(error)) = error else { panic!("{error:?}") };
    assert_says(error, &["t9", "1971007", "tenant key"]);
}

#[tokio::test]
async fn a_tree_without_a_bottom_is_refused() {
    let (lark, mut ids) = (small(), (1..).map(|number| format!("od-{number}")));
    lark.script(move |call| {
        let child = json!({"collaboration_entity_type": "department", "open_department_id": ids.next()});
        let page = json!({"has_more": false, "collaboration_entity_list": [child]});
        (call.endpoint == Endpoint::Partner).then(|| Mishap::data(page))
    });
    assert_says(fetch_with(&lark, &["t1"]).await.unwrap_err(), &["limit of 1000 levels"]);
}
