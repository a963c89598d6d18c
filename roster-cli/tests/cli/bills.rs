//! Deliveries in a folder and in a bucket, and the query that sums a bill by the day.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use roster_core::costs::Amount;
use roster_testkit::Database;

use crate::product::{FAILED, Product, REFUSED};

const QUARTER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/bills");
const REISSUED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/bills-reissued");

on_each_database!(summing_by_the_day_in_sql_changes_no_sum);

fn total(roster: &Product, path: &str) -> Amount {
    roster.json(&["costs", path])["totals"][0]["amount"].as_str().unwrap().parse().unwrap()
}

#[test]
fn the_quarter_adds_up_to_its_invoices_and_takes_no_second_issue() {
    let roster = Product::replayed(Database::sqlite());
    // The billed column of the current parts, with Google's credits.
    assert_eq!(total(&roster, QUARTER).to_string(), "286490.26");
    assert_eq!(roster.run(&["costs", QUARTER, REISSUED], REFUSED).says("--force").stdout, "");
}

fn summing_by_the_day_in_sql_changes_no_sum(db: Database) {
    const TEXTS: &str = "ProviderName BillingAccountId BillingPeriodStart BillingCurrency SubAccountId SubAccountName \
                         ServiceName RegionId ResourceId ChargeCategory CommitmentDiscountId CommitmentDiscountStatus Tags";
    let roster = Product::replayed(db);
    let mut rows = Vec::new();
    let mut add = |owner: &str, plan: &str, start: &str, end: &str, billed: f32, effective: f32| {
        let item = format!("'AWS'|'1'|'2026-03-01'|'USD'|'2'|'Data'|'EC2'|'eu'|'i-1'|'Usage'|{plan}|NULL");
        rows.push(format!(
            r#"{item}|'{{"owner": "{owner}"}}'|'2026-{start}:00:00'|'2026-{end}:00:00'|{billed}|{effective}"#
        ));
    };
    // Jason moves on the 16th. Quarters are exact even in SQLite, which sums in floating point.
    for hour in 0..48 {
        let [start, end] = [hour, hour + 1].map(|hour| format!("03-{} {:02}", 15 + hour / 24, hour % 24));
        add("jjhuang-kv", "NULL", &start, &end, hour as f32 / 4.0, 0.0);
        add("jjhuang-kv", "'plan'", &start, &end, 0.0, 0.75);
    }
    add("jjhuang-kv", "NULL", "03-15 00", "04-01 00", 170.0, 0.0);
    add("ci-bot", "'plan'", "03-01 00", "03-01 01", 500.0, 0.0);

    let time = if roster.db.url().starts_with("mysql") { "DATETIME" } else { "TIMESTAMP" };
    let (texts, values) = (TEXTS.replace(' ', " VARCHAR(64), "), rows.join("), (").replace('|', ", "));
    roster.db.execute(&format!(
        "CREATE TABLE focus ({texts} VARCHAR(64), ChargePeriodStart {time}, ChargePeriodEnd {time},
                             BilledCost DECIMAL(38, 12), EffectiveCost DECIMAL(38, 12));
         INSERT INTO focus VALUES ({values})"
    ));
    let page = fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/bills.md")).unwrap();
    let query = page.split_once("```sql").unwrap().1.split_once("```").unwrap().0;
    let summed = roster.db.query(query);
    assert_eq!(summed.len(), 10);

    let selected = query.split_once("FROM").unwrap().0.split(',');
    let header = Vec::from_iter(selected.map(|column| column.split_whitespace().last().unwrap())).join("|");
    roster.write("days.csv", format!("{header}\n{}\n", summed.join("\n")));
    let header =
        format!("{TEXTS} ChargePeriodStart ChargePeriodEnd BilledCost EffectiveCost").replace(' ', "|");
    roster.write("hours.csv", format!("{header}\n{}\n", rows.join("\n").replace('\'', "")));
    let report = roster.json(&["costs", "hours.csv"]);
    assert_eq!(report["rows"].as_array().unwrap().len(), 3);
    assert_eq!(roster.json(&["costs", "days.csv"]), report);
}

/// A new bucket on the server of `scripts/with-s3`.
struct Bucket {
    name: String,
    variables: BTreeMap<&'static str, String>,
}

impl Bucket {
    fn new(roster: &mut Product) -> Self {
        let variable =
            |name: &str| env::var(format!("ROSTER_TEST_S3_{name}")).expect("run under scripts/with-s3");
        let variables = BTreeMap::from([
            ("AWS_ENDPOINT", variable("URL")),
            ("AWS_ACCESS_KEY_ID", variable("KEY")),
            ("AWS_SECRET_ACCESS_KEY", variable("SECRET")),
            ("AWS_ALLOW_HTTP", "true".to_owned()),
        ]);
        for (name, value) in &variables {
            roster.set(name, value);
        }
        let unique = roster.folder.path().file_name().unwrap().to_str().unwrap().to_lowercase();
        let bucket = Self { name: format!("billing{}", unique.replace('.', "-")), variables };
        bucket.put("", &["--request", "PUT"]);
        bucket
    }

    fn put(&self, key: &str, more: &[&str]) {
        let variable = |name| &self.variables[name];
        let status = Command::new("curl")
            .args([
                "--silent",
                "--show-error",
                "--fail-with-body",
                "--noproxy",
                "*",
                "--aws-sigv4",
                "aws:amz:us-east-1:s3",
            ])
            .args([
                "--user",
                &format!("{}:{}", variable("AWS_ACCESS_KEY_ID"), variable("AWS_SECRET_ACCESS_KEY")),
            ])
            .args(["--header", "x-amz-content-sha256: UNSIGNED-PAYLOAD"])
            .args(more)
            .arg(format!("{}/{}/{}", variable("AWS_ENDPOINT"), self.name, key.replace('=', "%3D")))
            .status();
        assert!(status.unwrap().success());
    }

    fn upload(&self, path: &Path, key: &str) {
        let Ok(entries) = fs::read_dir(path) else {
            return self.put(key, &["--upload-file", path.to_str().unwrap()]);
        };
        for entry in entries.map(Result::unwrap) {
            self.upload(&entry.path(), &format!("{key}/{}", entry.file_name().display()));
        }
    }

    fn address(&self, key: &str) -> String {
        format!("s3://{}/{key}", self.name)
    }
}

#[test]
#[ignore = "needs an S3 server"]
fn s3_gives_what_the_same_folder_does() {
    let mut roster = Product::replayed(Database::sqlite());
    let bucket = Bucket::new(&mut roster);
    bucket.upload(Path::new(QUARTER), "exports");
    for path in ["", "/google/2026-02.jsonl", "/aws/metadata/BILLING_PERIOD=2026-03/aws-Manifest.json"] {
        let (near, far) = (format!("{QUARTER}{path}"), bucket.address(&format!("exports{path}")));
        assert_eq!(roster.json(&["costs", &far]), roster.json(&["costs", &near]), "{path}");
    }
    let before = total(&roster, &bucket.address(""));
    bucket.upload(Path::new(REISSUED), "exports");
    let february = format!("{QUARTER}/aws/metadata/BILLING_PERIOD=2026-02/aws-Manifest.json");
    assert_eq!(
        total(&roster, &bucket.address("")),
        before - total(&roster, &february) + total(&roster, REISSUED)
    );
}

#[test]
#[ignore = "needs an S3 server"]
fn s3_streams_a_file_of_several_ranges() {
    let mut roster = Product::replayed(Database::sqlite());
    let bucket = Bucket::new(&mut roster);
    let rows = (1..=2000).map(|row| format!("{row},{}\n", "x".repeat(9000)));
    roster.write("wide.csv", "BilledCost,ChargeDescription\n".to_owned() + &String::from_iter(rows));
    bucket.upload(&roster.folder.path().join("wide.csv"), "wide.csv");
    assert_eq!(total(&roster, &bucket.address("wide.csv")).to_string(), "2001000");
}

#[test]
#[ignore = "needs an S3 server"]
fn s3_faults_are_named_and_keep_the_secret() {
    let mut roster = Product::replayed(Database::sqlite());
    let bucket = Bucket::new(&mut roster);
    let address = bucket.address("exports");
    roster.run(&["costs", &address], FAILED).says(&format!("{address}: there is nothing at that address"));
    roster.set("AWS_SECRET_ACCESS_KEY", "hunter2");
    roster.run(&["costs", &address], FAILED).says("SignatureDoesNotMatch").hides("hunter2");
}
