//! Keeping a secret that was typed in the wrong place out of messages and the run log.

use std::ffi::OsString;

use crate::failure::Usage;

/// Refuses a URL with credentials anywhere but after `--db`. Any error about a file or a stray argument would quote it.
pub(crate) fn refuse_stray_urls(arguments: impl Iterator<Item = OsString>) -> Result<(), Usage> {
    let mut follows_db = false;
    for (place, argument) in arguments.enumerate() {
        let argument = argument.to_string_lossy();
        if !follows_db && !argument.starts_with("--db=") && has_credentials(&argument) {
            return Err(Usage(format!(
                "argument {place} is a URL with credentials, and is not shown; name a database with --db or \
                 ROSTER_DB_URL, and download a file before you give it to roster"
            )));
        }
        follows_db = argument == "--db";
    }
    Ok(())
}

fn has_credentials(text: &str) -> bool {
    const PARAMETERS: [&str; 7] = ["password=", "pwd=", "secret=", "token=", "key=", "sig=", "signature="];
    // Go programs write a MySQL address as `user:password@tcp(host)/database`.
    let Some((_, rest)) = text.split_once("://") else { return text.contains("@tcp(") };
    // A password that was not escaped may hold a slash, and a path such as `/@ada` holds no password.
    let has_user = rest.rsplit_once('@').is_some_and(|(user, _)| user.contains(':') || !user.contains('/'));
    !text.starts_with("sqlite:")
        && (has_user || PARAMETERS.iter().any(|name| rest.to_lowercase().contains(name)))
}
