//! Folders, manifests, and files that repeat each other.

use std::fs;
use std::path::PathBuf;

use roster_bills::{Bill, Delivery, Settings};
use serde_json::json;
use tempfile::TempDir;

use crate::formats::{gzip, zip};
use crate::{assert_refused, shown};

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    fn find(&self, names: &[&str]) -> Result<Vec<Delivery>, roster_bills::BillError> {
        Delivery::find(names.iter().map(|name| self.path(name)))
    }

    fn amounts_with(&self, names: &[&str], settings: &Settings) -> Result<Vec<String>, String> {
        shown(self.find(names).and_then(|found| Bill::of(&found, settings)), |charge| {
            charge.amount.to_string()
        })
    }

    fn amounts(&self, names: &[&str]) -> Result<Vec<String>, String> {
        self.amounts_with(names, &Settings::default())
    }

    /// An issue of CUR 1, with the manifest in its own folder and in its month's.
    fn cur(&self, month: &str, issue: &str, parts: &[&[u32]]) -> &Self {
        let key = |part: usize| format!("daily/{month}/{issue}/daily-{part}.csv.zip");
        for (part, amounts) in parts.iter().enumerate() {
            self.write(&key(part), zip(&[("daily.csv", &bill("r", amounts))]));
        }
        let keys = Vec::from_iter((0..parts.len()).map(|part| format!("a/prefix/{}", key(part))));
        let manifest = json!({"assemblyId": issue, "reportKeys": keys}).to_string();
        self.write(&format!("daily/{month}/{issue}/daily-Manifest.json"), &manifest);
        self.write(&format!("daily/{month}/daily-Manifest.json"), manifest)
    }

    fn azure(&self, scope: &str, kind: &str, run: &str, day: u8, amount: u32) -> &Self {
        let (folder, text) = (format!("{scope}-{kind}/{MARCH}/{run}"), bill(scope, &[amount]));
        let manifest = json!({
            "exportConfig": {"type": kind, "resourceId": format!("/subscriptions/{scope}/providers/Microsoft.CostManagement/exports/{kind}")},
            "runInfo": {"startDate": "2026-03-01T00:00:00", "submittedTime": format!("2026-03-0{day}T01:00:00Z")},
            "blobs": [{"blobName": format!("exports/{folder}/part_0.csv"), "byteCount": text.len()}],
        });
        self.write(&format!("{folder}/part_0.csv"), text)
            .write(&format!("{folder}/manifest.json"), manifest.to_string())
    }
}

const MARCH: &str = "20260301-20260401";
const APRIL: &str = "20260401-20260501";

fn bill(resource: &str, amounts: &[u32]) -> String {
    let rows = amounts.iter().map(|amount| format!("2026-03-04,{resource},{amount}\n"));
    "ChargePeriodStart,ResourceId,BilledCost\n".to_owned() + &String::from_iter(rows)
}

#[test]
fn a_folder_gives_the_current_issue_and_the_bills_beside_it() {
    let folder = Folder::new();
    folder
        .cur(MARCH, "f0", &[&[1]])
        .cur(MARCH, "0a", &[&[2], &[2]])
        .write("google/export-0001", bill("g", &[3]));
    folder
        .write("README.md", "Bills")
        .write(".DS_Store", "?")
        .write("daily/daily-RedshiftManifest.json", "{}");
    assert_eq!(folder.amounts(&[""]).unwrap(), ["3", "2", "2"]);
    assert_eq!(folder.amounts(&[&format!("daily/{MARCH}/f0/daily-Manifest.json")]).unwrap(), ["1"]);
}

#[test]
fn a_data_export_has_its_manifest_in_another_folder_and_may_have_empty_parts() {
    let (folder, data) = (Folder::new(), "daily/data/BILLING_PERIOD=2026-03");
    let manifest = "daily/metadata/BILLING_PERIOD=2026-03/daily-Manifest.json";
    let files = [1, 2].map(|part| format!("s3://billing/exports/{data}/e2/{part}.csv.gz"));
    folder.write(manifest, json!({"dataFiles": files}).to_string());
    folder.write(&format!("{data}/e1/1.csv.gz"), gzip(&bill("r", &[1])));
    folder
        .write(&format!("{data}/e2/1.csv.gz"), gzip(&bill("r", &[2])))
        .write(&format!("{data}/e2/2.csv.gz"), gzip(""));
    for path in ["daily", manifest] {
        assert_eq!(folder.amounts(&[path]).unwrap(), ["2"]);
    }
    assert_refused(folder.amounts(&[&format!("{data}/e2/2.csv.gz")]), "it is empty");
}

#[test]
fn of_each_of_azure_s_scopes_the_latest_amortized_run_counts() {
    let folder = Folder::new();
    folder.azure("a", "AmortizedCost", "f0", 3, 1).azure("a", "AmortizedCost", "0a", 4, 2);
    folder.azure("a", "ActualCost", "77", 5, 3).azure("b", "ActualCost", "78", 5, 4).azure(
        "c",
        "PriceSheet",
        "79",
        5,
        5,
    );
    assert_eq!(folder.amounts(&[""]).unwrap(), ["2", "4"]);
    assert_eq!(folder.find(&[""]).unwrap().len(), 1);

    folder.write(&format!("b-ActualCost/{MARCH}/78/part_0.csv"), "ChargePeriodStart,BilledCost\n");
    assert_refused(folder.amounts(&[""]), "but its manifest lists");
}

#[test]
fn alibaba_s_file_of_the_month_replaces_those_of_its_days() {
    let folder = Folder::new();
    for (date, amount) in [("20260301", 1), ("202603", 2), ("20260401", 3)] {
        folder.write(&format!("55_BillingItemDetail_{date}"), bill("r", &[amount]));
    }
    assert_eq!(folder.amounts(&[""]).unwrap(), ["2", "3"]);
}

#[test]
fn what_is_missing_or_unreadable_is_an_error() {
    let folder = Folder::new();
    assert_refused(folder.amounts(&[""]), "it holds no bill");
    folder.write("notes/todo.txt", "Ask finance");
    assert_refused(folder.amounts(&["notes"]), "todo.txt");

    folder.cur(MARCH, "f0", &[&[1], &[2]]).cur(MARCH, "0a", &[&[3], &[4]]);
    for part in [1, 0] {
        fs::remove_file(folder.path(&format!("daily/{MARCH}/0a/daily-{part}.csv.zip"))).unwrap();
        assert_refused(folder.amounts(&["daily"]), &format!("daily-{part}.csv.zip, which is missing"));
    }
    folder.write(&format!("daily/{MARCH}/daily-Manifest.json"), "{\"reportKeys\": [");
    assert_refused(folder.amounts(&["daily"]), "it is no whole manifest");
}

#[test]
fn files_that_repeat_each_other_are_refused_unless_forced() {
    let folder = Folder::new();
    folder.write("monday.csv", bill("r", &[1, 2])).write("friday.csv.gz", gzip(&bill("r", &[1, 2, 3])));
    let error = folder.amounts(&[""]).unwrap_err();
    assert!(
        error.contains("friday.csv.gz and ") && error.contains("monday.csv repeat each other"),
        "{error}"
    );

    let mut settings = Settings::default();
    settings.force = true;
    assert_eq!(folder.amounts_with(&[""], &settings).unwrap().len(), 5);
}

#[test]
fn parts_that_differ_only_in_what_is_not_wanted_are_added() {
    let folder = Folder::new();
    folder.write("a.csv", bill("r1", &[1, 1])).write("b.csv", bill("r2", &[1, 1]));
    folder.write("c.csv", "BilledCost,Tags\n1,env:ci\n").write("d.csv", "BilledCost,Tags\n1,env:prod\n");
    assert_eq!(folder.amounts(&[""]).unwrap().len(), 6);
}

#[test]
fn a_delivery_given_twice_is_refused() {
    let folder = Folder::new();
    folder.cur(MARCH, "0a", &[&[1], &[2]]);
    assert_refused(folder.amounts(&["daily", "daily"]), "repeat each other");
    assert_refused(
        folder.amounts(&["daily", &format!("daily/{MARCH}/0a/daily-1.csv.zip")]),
        "repeat each other",
    );
}

#[test]
fn only_the_fingerprint_of_what_changed_changes() {
    let (folder, mut settings) = (Folder::new(), Settings::default());
    folder.cur(MARCH, "a", &[&[1]]).cur(APRIL, "a", &[&[2]]);
    let prints = |settings: &Settings| {
        Vec::from_iter(
            folder.find(&["daily"]).unwrap().iter().map(|found| found.fingerprint(settings).unwrap()),
        )
    };
    let before = prints(&settings);
    folder.cur(APRIL, "b", &[&[2]]);
    let after = prints(&settings);
    assert!(before[0] == after[0] && before[1] != after[1]);

    settings.amount = Some("EffectiveCost".into());
    assert_ne!(prints(&settings)[0], before[0]);
    assert_eq!(Delivery::find(["-"]).unwrap()[0].fingerprint(&settings), None);
}
