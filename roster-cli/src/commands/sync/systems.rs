//! The sources that are not files, and their progress bar.

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use roster_core::{Progress, Source};
use roster_lark::LarkSource;

use crate::settings;

pub(super) type Watcher = Box<dyn Fn(Progress) + Send + Sync>;
pub(super) type Open = fn(Watcher) -> Result<Box<dyn Source>>;

pub(super) const SYSTEMS: [(&str, Open); 10] = [
    ("lark", |watcher| Ok(Box::new(settings::lark()?.on_progress(watcher)))),
    ("bamboohr", |_| Ok(Box::new(settings::bamboohr()?))),
    ("entra", |watcher| Ok(Box::new(settings::entra()?.on_progress(watcher)))),
    ("workday", |_| Ok(Box::new(settings::workday()?))),
    ("active-directory", |_| Ok(Box::new(settings::active_directory()?))),
    ("okta", |watcher| Ok(Box::new(settings::okta()?.on_progress(watcher)))),
    ("google", |watcher| Ok(Box::new(settings::google()?.on_progress(watcher)))),
    ("dingtalk", |watcher| Ok(Box::new(settings::dingtalk()?.on_progress(watcher)))),
    ("wecom", |watcher| Ok(Box::new(settings::wecom()?.on_progress(watcher)))),
    ("github", |_| Ok(Box::new(settings::github()?))),
];

/// Lark, with a bar.
pub(crate) fn lark() -> Result<LarkSource> {
    Ok(settings::lark()?.on_progress(bar("lark")?))
}

/// Draws a bar that shows only on a terminal, and goes when the source is dropped.
pub(super) fn bar(kind: &'static str) -> Result<Watcher> {
    let counting = ProgressStyle::with_template("Reading {prefix}: {pos} {msg}, {elapsed}")?;
    let filling = ProgressStyle::with_template("Reading {prefix} {wide_bar} {pos}/{len} {msg}, {elapsed}")?;
    let bar =
        ProgressBar::no_length().with_style(counting).with_prefix(kind).with_finish(ProgressFinish::AndClear);
    Ok(Box::new(move |Progress { unit, done, total }| {
        if total.is_some() && bar.length().is_none() {
            bar.set_style(filling.clone());
        }
        bar.set_message(unit);
        bar.update(|state| {
            total.into_iter().for_each(|total| state.set_len(total as u64));
            state.set_pos(done as u64);
        });
    }))
}
