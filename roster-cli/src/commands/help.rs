//! The list of commands in `--help`, grouped by task. clap itself can only list them as one.

use std::fmt::Write;

use clap::Command;

const TASKS: [(&str, &[&str]); 7] = [
    ("Keep the roster", &["sync", "serve", "status", "check", "reconcile", "migrate"]),
    ("Do the month-end", &["bill", "rules", "costs", "explain", "orphans", "budget", "month"]),
    ("Find owners", &["resolve", "owners"]),
    ("Look people and teams up", &["show", "reports", "members", "tree", "history", "chart"]),
    ("Correct the roster", &["alias", "override", "split", "merge", "forget"]),
    ("For a scheduler", &["sync-roster", "weekly-summary", "validate-lark"]),
    ("Get help", &["help", "headers", "completions"]),
];

pub(super) fn grouped(command: Command) -> Command {
    let heading = *command.get_styles().get_header();
    let mut listed = command.clone();
    // This adds the `help` command.
    listed.build();

    let mut text = String::new();
    for (task, names) in TASKS {
        writeln!(text, "{heading}{task}:{heading:#}").ok();
        for each in names.iter().filter_map(|name| listed.find_subcommand(name)) {
            writeln!(text, "  {:<16}{}", each.get_name(), each.get_about().unwrap_or_default()).ok();
        }
        text.push('\n');
    }
    command.help_template(format!("{{about}}\n\n{{usage-heading}} {{usage}}\n\n{text}{heading}Options:{heading:#}\n{{options}}{{after-help}}"))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::TASKS;
    use crate::commands::Cli;

    #[test]
    fn every_command_is_under_one_task() {
        let mut command = Cli::command();
        command.build();
        let mut commands: Vec<_> = command.get_subcommands().map(clap::Command::get_name).collect();
        let mut grouped = TASKS.map(|(_, names)| names).concat();
        commands.sort_unstable();
        grouped.sort_unstable();
        assert_eq!(commands, grouped);
    }
}
