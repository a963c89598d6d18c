//! The HR systems, Microsoft's directories and GitHub.

use std::time::Duration;

use anyhow::Result;
use roster_core::Status;
use roster_hr::Exclusions;
use roster_hr::active_directory::{ActiveDirectorySettings, ActiveDirectorySource};
use roster_hr::bamboohr::{BambooHrSettings, BambooHrSource};
use roster_hr::entra::{EntraSettings, EntraSource};
use roster_hr::github::{GitHubSettings, GitHubSource};
use roster_hr::workday::{SignIn, WorkdaySettings, WorkdaySource};

use super::{env, http};
use crate::failure::Usage;

pub(crate) fn bamboohr() -> Result<BambooHrSource> {
    let [company, api_key] = env::all(["ROSTER_BAMBOOHR_COMPANY", "ROSTER_BAMBOOHR_API_KEY"])?;
    let mut settings = BambooHrSettings::new(company, api_key);
    settings.base_url = env::optional("ROSTER_BAMBOOHR_BASE_URL")?;
    settings.github_field = env::optional("ROSTER_BAMBOOHR_GITHUB_FIELD")?;
    settings.leave_statuses = env::list("ROSTER_BAMBOOHR_LEAVE_STATUSES")?;
    settings.terminated_statuses = env::list("ROSTER_BAMBOOHR_TERMINATED_STATUSES")?;
    common("ROSTER_BAMBOOHR", &mut settings.exclusions, &mut settings.timeout)?;
    Ok(BambooHrSource::new(settings, http::client()?)?)
}

pub(crate) fn entra() -> Result<EntraSource> {
    let [tenant, id, secret] =
        env::all(["ROSTER_ENTRA_TENANT", "ROSTER_ENTRA_CLIENT_ID", "ROSTER_ENTRA_CLIENT_SECRET"])?;
    let mut settings = EntraSettings::new(tenant, id, secret);
    settings.github_field = env::optional("ROSTER_ENTRA_GITHUB_FIELD")?;
    env::update(&mut settings.login_url, "ROSTER_ENTRA_LOGIN_URL")?;
    env::update(&mut settings.graph_url, "ROSTER_ENTRA_GRAPH_URL")?;
    env::update(&mut settings.read_leave_date, "ROSTER_ENTRA_READ_LEAVE_DATE")?;
    env::update(&mut settings.upn_as_email, "ROSTER_ENTRA_UPN_AS_EMAIL")?;
    disabled_status(&mut settings.disabled_status, "ROSTER_ENTRA_DISABLED_STATUS")?;
    common("ROSTER_ENTRA", &mut settings.exclusions, &mut settings.timeout)?;
    Ok(EntraSource::new(settings, http::client()?)?)
}

pub(crate) fn workday() -> Result<WorkdaySource> {
    let mut settings = WorkdaySettings::new(env::required("ROSTER_WORKDAY_REPORT_URL")?, workday_sign_in()?);
    env::update(&mut settings.columns, "ROSTER_WORKDAY_COLUMNS")?;
    env::update(&mut settings.status_words, "ROSTER_WORKDAY_STATUS_WORDS")?;
    common("ROSTER_WORKDAY", &mut settings.exclusions, &mut settings.timeout)?;
    Ok(WorkdaySource::new(settings, http::client()?)?)
}

fn workday_sign_in() -> Result<SignIn, Usage> {
    match (env::optional::<String>("ROSTER_WORKDAY_USER")?, env::optional("ROSTER_WORKDAY_TOKEN_URL")?) {
        (Some(user), None) => Ok(SignIn::basic(user, env::password("ROSTER_WORKDAY_PASSWORD")?)),
        (None, Some(token_url)) => {
            let names =
                ["ROSTER_WORKDAY_CLIENT_ID", "ROSTER_WORKDAY_CLIENT_SECRET", "ROSTER_WORKDAY_REFRESH_TOKEN"];
            let [id, secret, refresh_token] = env::all(names)?;
            Ok(SignIn::oauth(token_url, id, secret, refresh_token))
        }
        _ => Err(Usage(
            "set either ROSTER_WORKDAY_USER, for a password, or ROSTER_WORKDAY_TOKEN_URL, for OAuth".into(),
        )),
    }
}

pub(crate) fn github() -> Result<GitHubSource> {
    let [organisation, token] = env::all(["ROSTER_GITHUB_ORG", "ROSTER_GITHUB_TOKEN"])?;
    let mut settings = GitHubSettings::new(organisation, token);
    settings.enterprise = env::optional("ROSTER_GITHUB_ENTERPRISE")?;
    env::update(&mut settings.url, "ROSTER_GITHUB_URL")?;
    env::update(&mut settings.read_identities, "ROSTER_GITHUB_READ_IDENTITIES")?;
    common("ROSTER_GITHUB", &mut settings.exclusions, &mut settings.timeout)?;
    Ok(GitHubSource::new(settings, http::client()?)?)
}

pub(crate) fn active_directory() -> Result<ActiveDirectorySource> {
    let [_, user, _, bases] =
        env::all(["ROSTER_AD_URL", "ROSTER_AD_USER", "ROSTER_AD_PASSWORD", "ROSTER_AD_BASES"])?;
    let (url, password) = (env::required("ROSTER_AD_URL")?, env::password("ROSTER_AD_PASSWORD")?);
    // Distinguished names hold commas.
    let mut settings = ActiveDirectorySettings::new(url, user, password, env::split(&bases, ';'));
    settings.ca_file = env::optional("ROSTER_AD_CA_FILE")?;
    settings.github_field = env::optional("ROSTER_AD_GITHUB_FIELD")?;
    env::update(&mut settings.start_tls, "ROSTER_AD_START_TLS")?;
    env::update(&mut settings.filter, "ROSTER_AD_FILTER")?;
    disabled_status(&mut settings.disabled_status, "ROSTER_AD_DISABLED_STATUS")?;
    env::update(&mut settings.page_size, "ROSTER_AD_PAGE_SIZE")?;
    common("ROSTER_AD", &mut settings.exclusions, &mut settings.timeout)?;
    Ok(ActiveDirectorySource::new(settings)?)
}

pub(super) fn disabled_status(status: &mut Status, name: &str) -> Result<(), Usage> {
    env::update(status, name)
        .map_err(|_| Usage(format!("{name} must be terminated, on_leave, pending or unknown")))
}

pub(super) fn common(prefix: &str, exclusions: &mut Exclusions, timeout: &mut Duration) -> Result<(), Usage> {
    *exclusions = self::exclusions(prefix)?;
    *timeout =
        env::optional::<humantime::Duration>(&format!("{prefix}_TIMEOUT"))?.map_or(*timeout, Into::into);
    Ok(())
}

pub(crate) fn exclusions(prefix: &str) -> Result<Exclusions, Usage> {
    let mut exclusions = Exclusions::default();
    exclusions.patterns = env::list(&format!("{prefix}_EXCLUDE"))?;
    env::update(&mut exclusions.require_employee_number, &format!("{prefix}_REQUIRE_EMPLOYEE_NUMBER"))?;
    Ok(exclusions)
}
