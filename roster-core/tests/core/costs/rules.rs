//! Reading, showing and suggesting rules.

use roster_core::costs::Rules;
use roster_core::memory::MemoryStore;

use super::office::{DEFAULT, Office, rule};

#[tokio::test]
async fn every_mistake_is_given_with_its_line() {
    let store = MemoryStore::new();
    let timeline = Office::new(&store).await.timeline().await;
    let text = r#"rates.EUR = { March = "1,08" }
[[rule]]
name = "A"
taem = "Sales"
[[rule]]
team = "Slaes"
when = { acount = "1", service = [], kind = "taxes" }
[[rule]]
name = "C"
split = { Sales = 0 }
until = "soon"
per = ["tag:x"]
[[rule]]
name = "D"
owner = "nobody@example.com"
[[rule]]
name = "E"
owner = "ada"
team = "Eng"
"#;
    insta::assert_snapshot!(Rules::from_toml(text, &timeline).unwrap_err(), @r#"
    it has 14 mistakes
    - line 1: rates need a `currency` to convert to
    - line 1: "March" is no month such as 2026-03
    - line 1: this should be a number above 0, such as 60 or 1.08
    - line 4: "taem" is no key here; those are name, when, owner, team, split, among, per, from, until
    - line 5: this rule has no `name`
    - line 6: no group is called "Slaes"
    - line 7: "acount" is no field of a charge; those are provider, account, service, region, resource, kind and tag:KEY
    - line 7: this list is empty
    - line 7: "taxes" is no kind; those are usage, purchase, tax, credit, adjustment and unused
    - line 10: this should be a number above 0, such as 60 or 1.08
    - line 11: this should be a day such as 2026-03-01
    - line 12: `per` goes only with split = "cost"
    - line 15: no person is called "nobody@example.com"
    - line 16: a rule needs exactly one of `owner`, `team` and `split`
    "#);
    assert!(
        Rules::from_toml("\n[[rule]]\nteam = ", &timeline).unwrap_err().to_string().starts_with("line 3: ")
    );
}

#[tokio::test]
async fn a_file_past_a_limit_is_refused() {
    let store = MemoryStore::new();
    let timeline = Office::new(&store).await.timeline().await;
    let refusal = |text: &str| Rules::from_toml(text, &timeline).unwrap_err().to_string();
    assert!(refusal(&"[[rule]]\n".repeat(10_001)).ends_with("10000 rules are the limit"));
    assert!(refusal(&"#".repeat(Rules::MOST_BYTES + 1)).contains("4 MiB"));
    assert!(refusal(&format!("rule = {}", "[".repeat(100_000))).starts_with("line 1: "));
}

#[tokio::test]
async fn rules_survive_a_rename_and_are_shown_as_a_file_that_loads() {
    let store = MemoryStore::new();
    let mut office = Office::new(&store).await;
    let rules = [
        "currency = \"USD\"\nrates.EUR = { 2026-03 = \"1.080\" }".to_owned(),
        rule(
            "Odd \\\"one\\\"",
            "when = { \"tag:a.b\" = [\"x\\\\y\", \"\\u001b\"] }\nowner = \"cy-gh\"\nfrom = 2026-03-01",
        ),
        rule("Named", "team = \"bill:account\""),
        rule(
            "Idle",
            "when = { service = \"Idle\" }\nsplit = \"cost\"\namong = \"Eng\"\nper = [\"account\", \"tag:Cluster\"]",
        ),
        rule("Rest", "split = { Storage = 0.5, Sales = 2 }"),
    ];
    office.rules(&rules.concat()).await;
    office.org.department("storage").name = Some("Sales".into());
    office.org.person("cy").email = Some("cyrus@example.com".into());
    office.sync_on("2026-02-01").await;

    let (costs, timeline) = (office.costs().await, office.timeline().await);
    let shown = costs.rules().to_toml(&timeline);
    assert_eq!(&Rules::from_toml(&shown, &timeline).unwrap(), costs.rules());
    for line in [
        "owner = \"cyrus@example.com\"",
        "\"Eng/Sales\" = \"0.5\"",
        "\"/Sales\" = 2",
        "\\U0000001B",
        "2026-03 = \"1.08\"",
    ] {
        assert!(shown.contains(line), "{line} is not in {shown}");
    }
}

#[tokio::test]
async fn a_file_of_rates_alone_keeps_the_default_rules() {
    let store = MemoryStore::new();
    let timeline = Office::new(&store).await.timeline().await;
    assert_eq!(Rules::from_toml("currency = \"USD\"", &timeline).unwrap().rules(), Rules::default().rules());
    assert!(Rules::from_toml("rule = []", &timeline).unwrap().rules().is_empty());
}

#[tokio::test]
async fn suggestions_load_and_give_only_what_the_evidence_bears() {
    let store = MemoryStore::new();
    let office = Office::new(&store).await;
    office
        .add(
            "03-10 95 owner=cy account=1; 03-10 5 owner=fay account=1; 03-10 400 account=1; 03-10 20 account=1 kind=tax;
             03-10 100 squad=query account=2; 03-10 100 squad=sales account=2; 03-10 50 account=2;
             03-10 1 owner=di account=3; 03-10 1000 account=3 env=prod; 03-10 30 account=3 env=bo; 03-10 9 account=3 env=ci;
             03-10 7 account=4 service=AWSSupportBusiness",
        )
        .await;
    let (suggestions, timeline) =
        (office.costs().await.suggest(None).await.unwrap(), office.timeline().await);
    office
        .rules(&suggestions.iter().fold(DEFAULT.to_owned(), |all, each| all + &each.rule.to_toml(&timeline)))
        .await;

    let expected = "Account 1 400, Tag squad 200, Owner tag 101, Shared accounts 50, Tax by account 20, Support 7, - 1039";
    assert_eq!(office.sums("2026-03", "rule").await, expected);
    for suggestion in suggestions {
        assert!(expected.contains(&format!("{} {},", suggestion.rule.name(), suggestion.takes["USD"])));
    }
}
