//! What Lark's error codes mean, and what to do about each.

/// The app lacks the endpoint's scope.
pub(super) const MISSING_SCOPE: i64 = 99991672;
/// A department has too many below it to list all levels at once.
pub(super) const TOO_LARGE_TO_RECURSE: i64 = 43010;
/// Lark knows no such department or person.
pub(super) const UNKNOWN_ID: [i64; 3] = [40015, 41012, 99992357];
/// A partner does not share a department, or no longer has it.
pub(super) const UNSHARED_DEPARTMENT: i64 = 1971008;

/// The sorts of refusal that roster treats differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Throttled,
    Passing,
    StaleToken,
    OutOfRange,
    Denied,
    /// The HTTP status decides whether to try again.
    Other,
}

pub(super) fn meaning(code: i64) -> Meaning {
    match code {
        99991400 | 230020 | 11232 | 11233 => Meaning::Throttled,
        // 230049 says that an earlier attempt at a message is still being sent.
        1500 | 2200 | 5000 | 40003 | 230049 => Meaning::Passing,
        99991663..=99991665 | 99991668 | 99991671 => Meaning::StaleToken,
        40004 | 40014 | 41050 | 42009 => Meaning::OutOfRange,
        // 99991403 comes with HTTP 429, but lasts until the end of the month.
        10003 | 10014 | 10015 | 99991401 | 99991403 | 99991661 | 99991662 | MISSING_SCOPE | 99991673 => {
            Meaning::Denied
        }
        1971007 | UNSHARED_DEPARTMENT | 1000040345 | 1000040351 => Meaning::Denied,
        _ => Meaning::Other,
    }
}

pub(super) fn remedy(code: i64) -> Option<&'static str> {
    Some(match code {
        10003 | 10014 | 10015 | 1000040345 | 1000040351 => {
            "check the app id and secret, that the app is enabled, and that the base URL is the tenant's \
             (Feishu and Lark have separate apps)"
        }
        99991661 => "check that no proxy removes the Authorization header",
        99991663..=99991665 | 99991668 | 99991671 => {
            "a new token was refused too, so check that the app is a custom app of this tenant"
        }
        99991662 | 99991673 => "enable the app in the admin console",
        99991401 => "add this machine's address to the app's IP allow list",
        99991403 => {
            "the tenant's monthly quota of calls is spent, so wait for the next month or raise the plan"
        }
        99991400 => "lower the calls per second or minute, or stop other jobs that use this app",
        40004 | 40014 | 41050 | 42009 => "add it to the app's contact range, or set the range to all members",
        40015 | 99992357 => "check that the root department is an open_department_id (od-...)",
        1 | 1000040343 => "try again later",
        1971007 | UNSHARED_DEPARTMENT => {
            "check the tenant key, and that the partner shares its organisation with the app"
        }
        230002 => "add the app's bot to the chat",
        230006 => "turn on the app's bot feature and publish a new version",
        230013 => "add the person to the app's availability",
        230028 => "ask an administrator to exempt the app from the data-loss check on e-mail addresses",
        230029 | 232009 => "remove this recipient, who no longer exists",
        230034 => "check the recipient's id; an open id works only with the app that it came from",
        230053 => "ask the recipient to unblock the bot",
        19001 => "check the webhook's URL, and that the bot is still in the group",
        19021 => "check the webhook's signing secret and this machine's clock",
        19022 => "add this machine's address to the bot's IP allow list",
        19024 => "remove the bot's required keywords, or choose one that every message holds",
        _ => return None,
    })
}
