//! No command writes its output over its own database or input.

use std::io;
use std::path::{Path, PathBuf};

use clap::ArgMatches;
use same_file::Handle;

use crate::failure::Usage;

/// Refuses a standard output that is standard input, or a file that the command line gives to read.
pub(crate) fn spare_inputs(command_line: &ArgMatches) -> Result<(), Usage> {
    if is_same_file(Handle::stdout(), Handle::stdin()) {
        return Err(Usage("standard output is the file on standard input; write to another".into()));
    }
    for command in std::iter::successors(Some(command_line), |outer| Some(outer.subcommand()?.1)) {
        let inputs = command.ids().filter(|id| *id != "output");
        let mut paths = inputs.filter_map(|id| command.try_get_many::<PathBuf>(id.as_str()).ok()?).flatten();
        paths.try_for_each(|path| spare(path, "the input", None))?;
    }
    Ok(())
}

/// Refuses an `output`, or else a standard output, that is the file at `precious` under any name.
pub(crate) fn spare(precious: &Path, role: &str, output: Option<&Path>) -> Result<(), Usage> {
    // Opening a pipe could wait for ever.
    let open = |path: &Path| {
        if path.is_file() { Handle::from_path(path) } else { Err(io::ErrorKind::NotFound.into()) }
    };
    if is_same_file(output.map_or_else(Handle::stdout, open), open(precious)) {
        return Err(Usage(format!(
            "the output would go into {role}, {}; write to another file",
            precious.display()
        )));
    }
    Ok(())
}

/// A terminal or `/dev/null` may well be both read and written.
fn is_same_file(one: io::Result<Handle>, other: io::Result<Handle>) -> bool {
    let (Ok(one), Ok(other)) = (one, other) else { return false };
    one == other && one.as_file().metadata().is_ok_and(|about| about.is_file())
}
