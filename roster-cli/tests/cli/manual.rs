//! The manual's sessions, typed as they stand into a shell in a new folder.

use std::path::Path;
use std::process::Command;

use crate::costs::manual;

#[test]
fn each_command_prints_what_its_page_shows() {
    for page in ["../README.md", "costs.md", "rules.md", "month-end.md"] {
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(
            concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures"),
            folder.path().join("fixtures"),
        )
        .unwrap();
        let text = manual(page);
        let sessions = text.split("```console").skip(1).map(|rest| rest.split_once("```").unwrap().0);
        let steps: Vec<_> = sessions.flat_map(|session| session.split("\n$ ").skip(1)).collect();
        assert!(!steps.is_empty(), "{page} has no session");
        let (commands, shown): (Vec<_>, Vec<_>) =
            steps.iter().map(|step| step.split_once('\n').unwrap_or((step, ""))).unzip();
        let printed = printed(&commands.join("\nprintf '\\0'\n"), folder.path());
        assert_eq!(
            Vec::from_iter(printed.split('\0').map(str::trim)),
            Vec::from_iter(shown.into_iter().map(str::trim)),
            "{page}"
        );
    }
}

fn printed(script: &str, folder: &Path) -> String {
    let programs = Path::new(env!("CARGO_BIN_EXE_roster")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    let output = shell
        .args(["-c", &format!("exec 2>&1; {script}")])
        .env_clear()
        .env("PATH", path)
        .current_dir(folder)
        .output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}
