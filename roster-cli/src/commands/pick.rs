//! From what was typed to exactly one person or group.

use anyhow::{Result, bail};
use roster_core::{Employee, Group, Roster};
use serde::Serialize;
use serde_json::json;

use super::Global;
use super::scene::Scene;
use crate::output::{self, Page, or_dash};

#[derive(Debug, clap::Args)]
pub(super) struct Who {
    /// An e-mail or its local part, a GitHub login, an alias, an id or a name; id:7 is the row with that id
    #[arg(value_name = "WHO")]
    pub(super) typed: String,
}

impl Who {
    /// Their row as of the scene's moment.
    pub(super) fn employee(&self, scene: &Scene, global: &Global) -> Result<Employee> {
        let matches = roster_views::find_people(&scene.timeline, &self.typed, scene.at);
        if let (Some(at), []) = (scene.at, &matches[..]) {
            bail!("no person matches {:?} on {}", self.typed, at.date_naive());
        }
        only(matches, &self.typed, "person", global, |row| {
            [format!("id:{}", row.id), name(row), or_dash(&row.email), group_path(scene.roster(), row)]
        })
    }
}

pub(super) fn group<'a>(roster: &'a Roster, typed: &str, global: &Global) -> Result<&'a Group> {
    only(roster.find_groups(typed), typed, "group", global, |group| {
        [format!("id:{}", group.id), roster.readable_path(group), closed(group).to_owned()]
    })
}

/// The only match. Several are listed and never picked from, since the answer might be acted on.
pub(super) fn only<T: Serialize, const N: usize>(
    mut matches: Vec<T>,
    typed: &str,
    noun: &str,
    global: &Global,
    row: impl Fn(&T) -> [String; N],
) -> Result<T> {
    match matches.len() {
        0 => bail!("no {noun} matches {typed:?}"),
        1 => return Ok(matches.remove(0)),
        _ if global.json => output::print_json(&json!({ "ambiguous": matches }))?,
        _ => {
            let mut page = Page::default();
            page.table("", matches.iter().map(row));
            page.print()?;
        }
    }
    bail!("more than one {noun} matches {typed:?}; choose one of the {} listed by its id", matches.len())
}

/// The name, the English one if it differs, and a mark on leavers.
pub(super) fn name(employee: &Employee) -> String {
    let en_name =
        employee.en_name.iter().filter(|en_name| **en_name != employee.name).map(|name| format!(" / {name}"));
    let mark = match (employee.is_active, employee.leaving) {
        (false, _) => " (left)",
        (true, true) => " (leaving)",
        (true, false) => "",
    };
    format!("{}{}{mark}", employee.name, en_name.collect::<String>())
}

pub(super) fn closed(group: &Group) -> &'static str {
    if group.is_active { "" } else { " (closed)" }
}

pub(super) fn group_path(roster: &Roster, employee: &Employee) -> String {
    or_dash(&roster.group_of(employee).map(|group| roster.readable_path(group)))
}
