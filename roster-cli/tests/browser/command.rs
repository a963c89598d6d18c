//! What the command writes, and where.

use std::{fs, io};

use chrono::{NaiveDate, TimeDelta};
use serde_json::{Value, json};

use crate::{HEADER, MARKUP, Site};

/// The data in the page that goes to standard output, cut off where a browser would cut it off.
fn data(site: &Site, args: &[&str]) -> Value {
    let page = String::from_utf8(site.succeed(args).stdout).expect("the page is UTF-8");
    let (_, rest) = page.split_once(r#"type="application/json">"#).expect("the page has data");
    let (data, _) = rest.split_once('<').expect("the element ends");
    serde_json::from_str(data).expect("the data is whole")
}

#[test]
fn it_says_what_it_wrote() {
    let site = Site::two_weeks();
    let output = site.succeed(&["chart", "--output", "all.html"]);
    assert_eq!(String::from_utf8_lossy(&output.stderr), "Wrote a chart of 49 people to all.html\n");
    assert!(output.stdout.is_empty());

    let said: Value = serde_json::from_slice(&site.succeed(&["chart", "--json"]).stdout).unwrap();
    assert_eq!(said, json!({ "output": "org.html", "people": 49 }));
    for file in ["all.html", "org.html"] {
        assert!(fs::read_to_string(site.path(file)).unwrap().contains("Elena Marchetti"));
    }
}

#[test]
fn a_file_that_cannot_be_written_is_named() {
    let output = Site::one_week().roster(&["chart", "--output", "nowhere/org.html"]).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).starts_with("error: could not write nowhere/org.html: "));
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_half_way_leaves_the_old_chart_and_nothing_else() {
    let site = Site::one_week();
    let (old, files) = (fs::read(site.chart()).unwrap(), || fs::read_dir(site.path(".")).unwrap().count());
    let files_before = files();
    let with_little_room = r#"trap '' XFSZ; ulimit -f 4; exec "$0" chart --output chart.html"#;
    let mut command = std::process::Command::new("sh");
    command.args(["-c", with_little_room, env!("CARGO_BIN_EXE_roster")]).env_clear();
    let output = command.current_dir(site.path(".")).output().unwrap();

    assert!(String::from_utf8_lossy(&output.stderr).starts_with("error: could not write chart.html: "));
    assert_eq!((fs::read(site.path("chart.html")).unwrap(), files()), (old, files_before));
}

#[test]
#[cfg(unix)]
fn a_chart_that_is_written_again_keeps_its_link_and_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let site = Site::one_week();
    let real = site.path("real.html");
    fs::write(&real, "old").unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.html", site.path("chart.html")).unwrap();

    assert!(site.chart().is_symlink());
    assert!(fs::read_to_string(&real).unwrap().contains("Elena Marchetti"));
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
#[cfg(unix)]
fn no_output_goes_into_the_database_or_an_input() {
    let site = Site::one_week();
    std::os::unix::fs::symlink("roster.db", site.path("link.html")).unwrap();
    let files = || ["roster.db", "people.csv"].map(|name| fs::read(site.path(name)).unwrap());
    let before = files();
    for line in [
        "chart --output roster.db",
        "chart --output link.html",
        "chart >>roster.db",
        "resolve people.csv --owner email >>people.csv",
        "resolve --owner email <people.csv >>people.csv",
        "sync people.csv >>./people.csv",
    ] {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &format!(r#"exec "$0" {line}"#), env!("CARGO_BIN_EXE_roster")]).env_clear();
        let output = shell.current_dir(site.path(".")).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains("write to another"), "{line}: {output:?}");
        assert!(output.status.code() == Some(2) && files() == before, "{line}");
    }
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    let output = Site::one_week().roster(&["chart"]).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn marks_cover_thirty_days_unless_told_otherwise() {
    let site = Site::one_week();
    for (args, days) in [(&["chart"][..], 30), (&["chart", "--days", "7"], 7)] {
        let data = data(&site, args);
        let [since, drawn] =
            ["since", "day"].map(|key| data[key].as_str().unwrap().parse::<NaiveDate>().unwrap());
        assert_eq!(drawn - since, TimeDelta::days(days));
    }
}

#[test]
fn no_name_can_end_the_data_or_fill_a_placeholder() {
    let data = data(&Site::full_of_markup(), &["chart"]);
    assert_eq!(data["people"]["1"]["name"], format!("</script>{MARKUP}"));
    assert_eq!(data["byGroup"][0]["name"], MARKUP);
}

#[test]
fn of_leavers_the_page_holds_only_the_names_of_managers_with_reports() {
    let site = Site::new();
    site.sync("id,name,email,manager\n1,Ada,ada@example.com,\n2,Bo,,1\n3,Cy,cy@example.com,1\n");
    site.sync(&format!("{HEADER}2,Bo,,1\n"));
    assert_eq!(data(&site, &["chart"])["people"], json!({ "1": { "name": "Ada" }, "2": { "name": "Bo" } }));
}

#[test]
fn numbers_in_names_sort_by_value_in_the_chart_the_tree_and_the_lists() {
    let site = Site::new();
    site.sync(&format!("{HEADER}1,Bot 10,Co/Team 2,\n2,Bot 9,Co/Team 2,\n3,Ada,Co/Team 10,\n"));
    let chart = data(&site, &["chart"]);
    let lines = chart["byGroup"].as_array().unwrap().iter();
    let names =
        lines.map(|line| line.get("name").unwrap_or(&chart["people"][line["id"].as_str().unwrap()]["name"]));
    assert_eq!(Vec::from_iter(names), ["Co", "Team 2", "Bot 9", "Bot 10", "Team 10", "Ada"]);

    for (args, first, second) in [
        (&["tree"][..], "Team 2", "Team 10"),
        (&["members", "Co"], "Bot 9", "Bot 10"),
        (&["members", "Co"], "Bot 10", "Ada"),
    ] {
        let text = String::from_utf8(site.succeed(args).stdout).unwrap();
        assert!(text.find(first).unwrap() < text.find(second).unwrap(), "{text}");
    }
}

#[test]
fn the_page_is_named_as_asked_or_else_after_its_only_top_group() {
    let site = Site::new();
    let heading = |args| {
        let page = String::from_utf8(site.succeed(args).stdout).unwrap();
        page.split_once("<h1>").unwrap().1.split_once("</h1>").unwrap().0.to_owned()
    };
    site.sync(&format!("{HEADER}1,Ada,Acme/Eng,\n2,Bo,,\n"));
    assert_eq!(heading(&["chart"]), "Acme organisation chart");
    assert_eq!(heading(&["chart", "--title", "R&D </h1>"]), "R&#38;D &#60;/h1&#62;");
    site.sync(&format!("{HEADER}1,Ada,Acme/Eng,\n2,Bo,Sales,\n"));
    assert_eq!(heading(&["chart"]), "Organisation chart");
}
