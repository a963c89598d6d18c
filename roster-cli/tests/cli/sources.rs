//! Each source through `sync` into a real database, configured as the manual says.

use roster_testkit::directory::Samba;
use roster_testkit::{Database, bamboohr, dingtalk, entra, github, google, okta, wecom, workday};

use crate::product::{FAILED, MISUSED, Product};

on_each_database!(
    bamboohr_drives_the_roster,
    entra_drives_the_roster,
    workday_drives_the_roster_by_either_sign_in,
    github_fills_logins_and_follows_a_rename,
    each_directory_fills_and_then_takes_over_from_the_one_before
);

/// Syncs `source`, and gives its people, and the roster's rows, logins and managers.
fn synced(roster: &Product, source: &str) -> String {
    roster.ok(&["sync", source]);
    roster.ok(&["check"]);
    let people = format!("SELECT COUNT(*) FROM roster_people WHERE source = '{source}'");
    roster
        .db
        .query(&format!(
            "SELECT ({people}), COUNT(*), COUNT(github_id), COUNT(manager_id) FROM roster_employees"
        ))
        .concat()
}

fn bamboohr_drives_the_roster(db: Database) {
    let (mut roster, fake) = (Product::new(db), bamboohr::start(bamboohr::people()));
    roster.set("ROSTER_BAMBOOHR_BASE_URL", bamboohr::base_url(&fake));
    roster.run(&["sync", "bamboohr"], MISUSED).says("ROSTER_BAMBOOHR_COMPANY and ROSTER_BAMBOOHR_API_KEY");
    roster.set("ROSTER_BAMBOOHR_COMPANY", "acme").set("ROSTER_BAMBOOHR_API_KEY", "hunter2");
    roster.run(&["sync", "bamboohr"], FAILED).says("401").hides("hunter2");
    roster
        .set("ROSTER_BAMBOOHR_API_KEY", bamboohr::API_KEY)
        .set("ROSTER_BAMBOOHR_GITHUB_FIELD", bamboohr::GITHUB_FIELD);
    assert_eq!(synced(&roster, "bamboohr"), "3 | 2 | 1 | 1");
    roster.ok(&["sync", "bamboohr", "--attribute", "boss=supervisorId"]);
    assert_eq!(roster.db.query("SELECT value FROM roster_attributes WHERE name = 'boss'"), ["E-0001"]);
}

fn entra_drives_the_roster(db: Database) {
    let (mut roster, fake) = (Product::new(db), entra::start(entra::people()));
    roster.set("ROSTER_ENTRA_LOGIN_URL", fake.url()).set("ROSTER_ENTRA_GRAPH_URL", fake.url());
    roster.set("ROSTER_ENTRA_TENANT", entra::TENANT).set("ROSTER_ENTRA_GITHUB_FIELD", entra::GITHUB_FIELD);
    roster
        .set("ROSTER_ENTRA_CLIENT_ID", entra::CLIENT_ID)
        .set("ROSTER_ENTRA_CLIENT_SECRET", entra::CLIENT_SECRET);
    assert_eq!(synced(&roster, "entra"), "3 | 2 | 1 | 1");
    assert_eq!(
        roster.set("ROSTER_ENTRA_DISABLED_STATUS", "on_leave").json(&["sync", "entra"])["counts"]["hires"],
        1
    );
}

fn workday_drives_the_roster_by_either_sign_in(db: Database) {
    let (mut roster, fake) = (Product::new(db), workday::start(workday::people()));
    roster.set("ROSTER_WORKDAY_REPORT_URL", workday::report_url(&fake));
    roster.set("ROSTER_WORKDAY_USER", workday::USER).set("ROSTER_WORKDAY_PASSWORD", workday::PASSWORD);
    assert_eq!(synced(&roster, "workday"), "3 | 2 | 1 | 1");

    roster
        .set("ROSTER_WORKDAY_TOKEN_URL", workday::token_url(&fake))
        .run(&["sync", "workday"], MISUSED)
        .says("either");
    roster.unset("ROSTER_WORKDAY_USER").set("ROSTER_WORKDAY_REFRESH_TOKEN", workday::REFRESH_TOKEN);
    roster
        .set("ROSTER_WORKDAY_CLIENT_ID", workday::CLIENT_ID)
        .set("ROSTER_WORKDAY_CLIENT_SECRET", workday::CLIENT_SECRET);
    assert_eq!(roster.json(&["sync", "workday"])["counts"]["changed"], 0);
}

fn github_fills_logins_and_follows_a_rename(db: Database) {
    let (mut roster, fake) =
        (Product::new(db), github::start(github::people(), github::SignOn::Organisation));
    // Bo is known here only by the address of the SAML identity, which is not GitHub's likeliest.
    roster.write(
        "staff.csv",
        "id,name,email\n1,Ada,ada@example.com\n2,Bo,saml@example.com\n3,Cy,cy@example.com\n",
    );
    roster.ok(&["sync", "staff.csv"]);
    roster.set("ROSTER_GITHUB_URL", github::url(&fake));
    roster.run(&["sync", "github"], MISUSED).says("ROSTER_GITHUB_ORG and ROSTER_GITHUB_TOKEN");
    roster.set("ROSTER_GITHUB_ORG", github::ORGANISATION).set("ROSTER_GITHUB_TOKEN", github::TOKEN);
    let logins = || roster.db.query("SELECT COALESCE(github_id, '-') FROM roster_employees ORDER BY lark_id");

    assert_eq!(roster.json(&["sync", "github"])["findings"][0]["kind"], "missing_address");
    assert_eq!(logins(), ["ada-o", "bo-l_acme", "-"]);

    let mut members = github::people();
    members[0]["login"] = "ada-renamed".into();
    fake.set_people(members);
    fake.interrupt(fake.requests().len() + 1, github::error("FORBIDDEN", github::TOKEN));
    roster.run(&["sync", "github"], FAILED).says("FORBIDDEN").hides(github::TOKEN);
    assert_eq!(logins()[0], "ada-o");
    roster.ok(&["sync", "github"]);
    assert_eq!(logins(), ["ada-renamed", "bo-l_acme", "-"]);
}

fn each_directory_fills_and_then_takes_over_from_the_one_before(db: Database) {
    let mut roster = Product::new(db);
    let (okta, google) = (okta::start(okta::people()), google::start(google::people()));
    let (dingtalk, wecom) = (dingtalk::start(dingtalk::people()), wecom::start(wecom::people()));
    roster.write("key.json", google::key_file());
    for (name, value) in [
        ("OKTA_BASE_URL", okta.url()),
        ("OKTA_API_TOKEN", okta::API_TOKEN),
        ("GOOGLE_KEY_FILE", "key.json"),
        ("GOOGLE_ADMIN_EMAIL", google::ADMIN_EMAIL),
        ("GOOGLE_TOKEN_URL", &google::token_url(&google)),
        ("GOOGLE_BASE_URL", google.url()),
        ("GOOGLE_GITHUB_FIELD", google::GITHUB_FIELD),
        ("DINGTALK_APP_KEY", dingtalk::APP_KEY),
        ("DINGTALK_APP_SECRET", dingtalk::APP_SECRET),
        ("DINGTALK_LOGIN_URL", dingtalk.url()),
        ("DINGTALK_BASE_URL", dingtalk.url()),
        ("DINGTALK_GITHUB_FIELD", dingtalk::GITHUB_FIELD),
        ("DINGTALK_READ_MANAGERS", "true"),
        ("WECOM_CORP_ID", wecom::CORP_ID),
        ("WECOM_SECRET", wecom::SECRET),
        ("WECOM_BASE_URL", wecom.url()),
        ("WECOM_GITHUB_FIELD", wecom::GITHUB_FIELD),
        ("WECOM_EMAIL_DOMAIN", "example.com"),
    ] {
        roster.set(&format!("ROSTER_{name}"), value);
    }
    assert_eq!(synced(&roster, "okta"), "3 | 2 | 0 | 1");

    roster.ok(&[
        "sync",
        "google",
        "--people-only",
        "--fill",
        "github,centre",
        "--attribute",
        "centre=Money.Centre",
    ]);
    assert_eq!(synced(&roster, "okta"), "3 | 2 | 1 | 1");
    assert_eq!(
        roster.db.query("SELECT DISTINCT value FROM roster_attributes WHERE name = 'centre'"),
        ["CC-1"]
    );

    for (source, people) in [("google", 3), ("dingtalk", 2), ("wecom", 3)] {
        roster.ok(&["sync", source, "--take-over"]);
        assert_eq!(synced(&roster, source), format!("{people} | 2 | 1 | 1"), "{source}");
    }

    roster.set("ROSTER_WECOM_DISABLED_STATUS", "gone").run(&["sync", "wecom"], MISUSED).says("on_leave");
    roster.set("ROSTER_OKTA_BASE_URL", "acme.okta.example").run(&["sync", "okta"], MISUSED).says("https://");
    roster.set("ROSTER_GOOGLE_KEY_FILE", google::key_file());
    roster.run(&["sync", "google", "--people-only"], MISUSED).says("the path of").hides("PRIVATE");
}

#[test]
#[ignore = "needs a Samba domain controller"]
fn samba_drives_the_roster_without_its_service_accounts() {
    let (mut roster, samba) = (Product::new(Database::sqlite()), Samba::from_env());
    roster
        .set("ROSTER_AD_URL", samba.url)
        .set("ROSTER_AD_CA_FILE", samba.ca)
        .set("ROSTER_AD_BASES", samba.base);
    roster.set("ROSTER_AD_USER", samba.user).set("ROSTER_AD_PASSWORD", samba.password);
    roster.set("ROSTER_AD_EXCLUDE", "svc-*, reader").set("ROSTER_AD_PAGE_SIZE", "2");
    assert!(synced(&roster, "active-directory").starts_with("5 | 3 | "));
}

#[test]
fn a_files_options_reach_its_reader() {
    let roster = Product::new(Database::sqlite());
    roster.write("staff.csv", b"Badge;name;status;hire_date\n007;Zo\xeb;Sabbatical;03/04/2021\n");
    let flags = ["--map", "id=Badge", "--status", "Sabbatical=on_leave", "--encoding", "windows-1252"];
    let sync = [&["sync", "staff.csv", "--name", "Payroll"][..], &flags].concat();
    roster.run(&sync, FAILED).says("--date-format");
    roster.ok(&[&sync[..], &["--date-format", "dmy"]].concat());
    let person = "SELECT source, source_person_id, name, status, hire_date FROM roster_people";
    assert_eq!(roster.db.query(person), ["payroll | 007 | Zoë | on_leave | 2021-04-03"]);
}

#[test]
fn a_file_may_go_on_naming_a_departed_manager_in_any_way() {
    let roster = Product::new(Database::sqlite());
    let reports =
        "id,name,email,employee_no,manager\n2,Bo,,,ADA@example.com\n3,Cy,,,E1\n4,Di,,,Ada\n5,Ed,,,1\n";
    roster.write("staff.csv", format!("{reports}1,Ada,ada@example.com,E1,\n"));
    roster.ok(&["sync", "staff.csv"]);
    roster.write("staff.csv", reports);
    assert_eq!(roster.json(&["sync", "staff.csv"])["counts"]["findings"], 0);
    assert_eq!(roster.db.query("SELECT COUNT(*) FROM roster_employees WHERE manager_path = '/1/'"), ["4"]);
}
