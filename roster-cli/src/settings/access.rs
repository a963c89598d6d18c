//! Who may ask `serve`.

use roster_server::Access;

use super::env;
use crate::failure::Usage;

pub(crate) fn access() -> Result<Access, Usage> {
    let token = env::optional::<String>("ROSTER_SERVE_TOKEN")?;
    Ok(token.as_deref().map_or_else(Access::loopback, Access::token))
}
