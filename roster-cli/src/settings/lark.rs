//! The Lark app.

use anyhow::Result;
use roster_lark::{LarkSettings, LarkSource};

use super::{env, http};

pub(crate) fn lark() -> Result<LarkSource> {
    Ok(LarkSource::new(settings()?, http::client()?)?)
}

pub(super) fn settings() -> Result<LarkSettings> {
    let [id, secret] = env::all(["ROSTER_LARK_APP_ID", "ROSTER_LARK_APP_SECRET"])?;
    let mut settings = LarkSettings::new(id, secret);
    settings.github_attribute = env::optional("ROSTER_LARK_GITHUB_CUSTOM_ATTR_ID")?;
    settings.partner_tenants = env::list("ROSTER_LARK_COLLABORATION_TENANT_KEYS")?;
    env::update(&mut settings.base_url, "ROSTER_LARK_BASE_URL")?;
    env::update(&mut settings.root_department, "ROSTER_LARK_ROOT_DEPARTMENT_ID")?;
    env::update(&mut settings.calls_per_second, "ROSTER_LARK_CALLS_PER_SECOND")?;
    env::update(&mut settings.calls_per_minute, "ROSTER_LARK_CALLS_PER_MINUTE")?;
    Ok(settings)
}
