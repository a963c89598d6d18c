//! Microsoft's errors.

use roster_http::{Meaning, Refusal, Reply, error_code, oauth_error};

/// Only codes are repeated, since Microsoft's descriptions can echo the request.
pub(super) fn refusal(reply: &Reply) -> Option<Refusal> {
    let (meaning, body) = (Meaning::of(reply)?, reply.json());
    let code = error_code(&body["error"]["code"]);
    let is_guid =
        |id: &&str| id.len() == 36 && id.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-');
    let reason = match (code, body["error"]["innerError"]["request-id"].as_str().filter(is_guid)) {
        (Some(code), Some(id)) => Some(format!("{code}, request {id}")),
        (code, _) => code.map(str::to_owned).or_else(|| oauth_error(&body)),
    };

    // Such as `Directory_ExpiredPageToken` and `DirectoryPageTokenNotFoundException`.
    let code = code.unwrap_or_default().to_lowercase();
    let (meaning, advice) = match meaning {
        Meaning::Passing(_) | Meaning::Throttled(_) => (meaning, "try again later"),
        _ if code.contains("pagetoken") || code.contains("skiptoken") => {
            (Meaning::LostPlace, "it did so on a second listing too, so try again later")
        }
        Meaning::Denied => (
            meaning,
            "the app needs the application permission User.Read.All, and for leave dates \
             User-LifeCycleInfo.Read.All, with an administrator's consent",
        ),
        Meaning::StaleToken => (meaning, "check that the login URL and the Graph URL are of the same cloud"),
        _ => (meaning, "check the Graph URL, the GitHub field and the fields of any attributes"),
    };
    Some(Refusal { meaning, reason, advice })
}
