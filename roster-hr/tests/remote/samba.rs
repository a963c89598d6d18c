//! Active Directory against a real domain controller, which holds the people of `directory.ldif`.

use roster_core::Status::*;
use roster_core::{DepartmentRecord, FindingKind};
use roster_hr::active_directory::ActiveDirectorySettings;
use roster_testkit::directory::Samba;

use crate::active_directory::fetch;
use crate::{assert_fails, bo, findings, person, statuses};

fn settings_at(url: &str, bases: &[&str]) -> ActiveDirectorySettings {
    let samba = Samba::from_env();
    let mut settings =
        ActiveDirectorySettings::new(url.parse().unwrap(), samba.user, samba.password, bases.to_vec());
    settings.ca_file = Some(samba.ca.into());
    settings
}

/// Settings for these organisational units.
fn settings_below(units: &[&str]) -> ActiveDirectorySettings {
    let samba = Samba::from_env();
    let bases: Vec<_> = units.iter().map(|unit| format!("{unit},{}", samba.base)).collect();
    settings_at(&samba.url, &bases.iter().map(String::as_str).collect::<Vec<_>>())
}

fn settings() -> ActiveDirectorySettings {
    let samba = Samba::from_env();
    settings_at(&samba.url, &[&samba.base])
}

#[tokio::test]
#[ignore = "needs scripts/with-samba"]
async fn a_whole_domain_gives_its_users_without_built_in_accounts_computers_or_contacts() {
    let fetch = fetch(settings()).await.unwrap();
    let expected = [
        ("Ada Okafor", Active),
        ("Bo Lindqvist", Active),
        ("Chen Wei", Active),
        ("Dana Moreau", Terminated),
        ("Eli Haddad", Terminated),
        ("reader", Active),
        ("svc-backup", Active),
    ];
    assert_eq!(statuses(&fetch), expected);
    assert_eq!(person(&fetch, "Eli Haddad").raw_status.as_deref(), Some("userAccountControl=544, expired"));
    assert!(fetch.notes[0].starts_with("Left out built-in accounts"), "{:?}", fetch.notes);
    assert!(fetch.notes[1].starts_with("Skipped referrals"), "{:?}", fetch.notes);
    assert_eq!(fetch.findings, []);
}

#[tokio::test]
#[ignore = "needs scripts/with-samba"]
async fn an_ordinary_account_reads_every_mapped_attribute() {
    let mut settings = settings();
    settings.github_field = Some("wwwhomepage".into());

    let fetch = fetch(settings).await.unwrap();

    let found = person(&fetch, "Bo Lindqvist");
    let mut bo = bo(&found.id);
    bo.github = Some("https://github.com/bo-l".into());
    bo.manager_id = Some(person(&fetch, "Ada Okafor").id.clone());
    bo.raw_status = Some("userAccountControl=544".into());
    bo.version = Some(found.version.unwrap());
    bo.other_names =
        vec!["bo".into(), "CN=Bo Lindqvist,OU=Engineering,OU=Staff,DC=corp,DC=example,DC=com".into()];
    assert_eq!(found, &bo);
    assert_eq!(person(&fetch, "Chen Wei").employee_no.as_deref(), Some("007"));
    let groups =
        [DepartmentRecord::new("leadership", "Leadership"), DepartmentRecord::new("platform", "Platform")];
    assert_eq!(fetch.departments, groups);
}

#[tokio::test]
#[ignore = "needs scripts/with-samba"]
async fn the_server_knows_a_person_by_the_guid_that_roster_gives() {
    let base = format!("<GUID={}>", person(&fetch(settings()).await.unwrap(), "Bo Lindqvist").id);
    let found = fetch(settings_at(&Samba::from_env().url, &[&base])).await.unwrap();
    assert_eq!(statuses(&found), [("Bo Lindqvist", Active)]);
}

#[tokio::test]
#[ignore = "needs scripts/with-samba"]
async fn small_pages_over_start_tls_give_the_same_people() {
    let samba = Samba::from_env();
    let mut paged = settings_at(&samba.start_tls_url, &[&samba.base]);
    paged.page_size = 2;
    assert_eq!(statuses(&fetch(paged).await.unwrap()), statuses(&fetch(settings()).await.unwrap()));
}

#[tokio::test]
#[ignore = "needs scripts/with-samba"]
async fn a_manager_outside_the_bases_and_an_unknown_attribute_are_reported() {
    let mut settings = settings_below(&["OU=Engineering,OU=Staff", "OU=Services"]);
    settings.github_field = Some("extensionAttribute1".into());

    let fetch = fetch(settings).await.unwrap();

    assert_eq!((fetch.people.len(), &person(&fetch, "Bo Lindqvist").manager_id), (4, &None));
    let [manager] = findings(&fetch, FindingKind::UnknownReference)[..] else { panic!("{fetch:?}") };
    assert!(manager.starts_with("Bo Lindqvist (") && manager.contains("CN=Okafor\\, Ada"), "{manager}");
    assert!(findings(&fetch, FindingKind::WithheldField)[0].contains("extensionAttribute1"));
}

#[tokio::test]
#[ignore = "needs scripts/with-samba"]
async fn settings_say_what_disabled_means_and_who_is_not_a_person() {
    let mut settings = settings();
    settings.filter =
        "(&(objectCategory=person)(objectClass=user)(!(department=Leadership))(!(sn=Wei)))".into();
    settings.disabled_status = OnLeave;
    settings.exclusions.patterns = vec!["*,ou=services,*".into()];
    settings.exclusions.require_employee_number = true;

    let fetch = fetch(settings).await.unwrap();

    assert_eq!(
        statuses(&fetch),
        [("Bo Lindqvist", Active), ("Dana Moreau", OnLeave), ("Eli Haddad", Terminated)]
    );
    assert_eq!(fetch.notes[0], "Left out accounts that match an exclusion pattern: 1.");
}

#[tokio::test]
#[ignore = "needs scripts/with-samba"]
async fn a_certificate_from_an_authority_that_is_not_trusted_is_refused() {
    let samba = Samba::from_env();
    for url in [&samba.url, &samba.start_tls_url] {
        for ca_file in [None, Some(samba.other_ca.clone().into())] {
            let mut settings = settings_at(url, &[&samba.base]);
            settings.ca_file = ca_file;
            assert_fails!(fetch(settings).await, Unavailable, "TLS failed", "UnknownIssuer");
        }
    }
}

#[tokio::test]
#[ignore = "needs scripts/with-samba"]
async fn the_servers_refusals_come_with_their_codes() {
    let samba = Samba::from_env();
    let mut wrong =
        ActiveDirectorySettings::new(samba.url.parse().unwrap(), &samba.user, "wrong", [&samba.base]);
    wrong.ca_file = Some(samba.ca.into());
    assert_fails!(fetch(wrong).await, Denied, "result 49", "52e");

    let mut plain = settings_at(&samba.start_tls_url, &[&samba.base]);
    plain.start_tls = false;
    assert_fails!(fetch(plain).await, Denied, "result 8");

    assert_fails!(
        fetch(settings_below(&["OU=Staff", "OU=Nowhere"])).await,
        Invalid,
        "result 32",
        "OU=Nowhere"
    );
}
