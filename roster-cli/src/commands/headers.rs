//! `headers`.

use anyhow::Result;
use roster_hr::file::{Glossary, glossaries};
use serde_json::json;

use super::Global;
use crate::output::{self, Page};

pub(super) fn run(global: &Global) -> Result<()> {
    if global.json {
        let list = |Glossary { title, entries, .. }| {
            let entries =
                entries.into_iter().map(|(meaning, words)| json!({ "meaning": meaning, "words": words }));
            json!({ "title": title, "entries": Vec::from_iter(entries) })
        };
        return output::print_json(&Vec::from_iter(glossaries().into_iter().map(list)));
    }
    let mut page = Page::default();
    for Glossary { title, entries, .. } in glossaries() {
        page.heading(title);
        let width = entries.iter().map(|(meaning, _)| meaning.len()).max().unwrap_or_default();
        for (meaning, words) in entries {
            page.line(format_args!("  {meaning:width$}  {}", words.join(", ")));
        }
    }
    page.print()
}
