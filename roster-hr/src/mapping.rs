//! Settings that are parsed from text such as `Retired=terminated`.

use roster_core::{InvalidSetting, Status};

/// Reads `word=status`. The status may be spelt `on_leave` or `On leave`.
pub(crate) fn word_and_status(text: &str) -> Result<(&str, Status), InvalidSetting> {
    const STATUSES: [Status; 5] =
        [Status::Active, Status::OnLeave, Status::Pending, Status::Terminated, Status::Unknown];
    let Some((word, name)) = text.rsplit_once('=').filter(|(word, _)| !word.trim().is_empty()) else {
        return Err(InvalidSetting(format!(
            "write {text:?} as word=status, such as \"Garden leave=on_leave\""
        )));
    };
    let letters = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let Some(status) = STATUSES.into_iter().find(|status| letters(&status.to_string()) == letters(name))
    else {
        let (name, all) = (name.trim(), STATUSES.map(|status| status.to_string()).join(", "));
        return Err(InvalidSetting(format!("{name:?} is not a status; after the = goes one of {all}")));
    };
    Ok((word.trim(), status))
}
