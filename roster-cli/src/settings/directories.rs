//! Okta, Google Workspace, DingTalk and WeCom.

use anyhow::{Context, Result};
use roster_hr::dingtalk::{DingTalkSettings, DingTalkSource};
use roster_hr::google::{GoogleSettings, GoogleSource};
use roster_hr::okta::{OktaSettings, OktaSource};
use roster_hr::wecom::{WeComSettings, WeComSource};

use super::hr::{common, disabled_status};
use super::{env, http};
use crate::failure::Usage;

pub(crate) fn okta() -> Result<OktaSource> {
    let [url, token] = env::all(["ROSTER_OKTA_BASE_URL", "ROSTER_OKTA_API_TOKEN"])?;
    let url = url
        .parse()
        .map_err(|_| Usage("ROSTER_OKTA_BASE_URL must be a URL such as https://acme.okta.com".into()))?;
    let mut settings = OktaSettings::new(url, token);
    settings.github_field = env::optional("ROSTER_OKTA_GITHUB_FIELD")?;
    disabled_status(&mut settings.disabled_status, "ROSTER_OKTA_DISABLED_STATUS")?;
    common("ROSTER_OKTA", &mut settings.exclusions, &mut settings.timeout)?;
    Ok(OktaSource::new(settings, http::client()?)?)
}

pub(crate) fn google() -> Result<GoogleSource> {
    let [path, admin] = env::all(["ROSTER_GOOGLE_KEY_FILE", "ROSTER_GOOGLE_ADMIN_EMAIL"])?;
    // The path goes unnamed, in case the key itself was set in its place.
    let key = std::fs::read_to_string(path)
        .with_context(|| Usage("ROSTER_GOOGLE_KEY_FILE must be the path of a JSON key file".into()))?;
    let mut settings = GoogleSettings::new(key, admin);
    settings.github_field = env::optional("ROSTER_GOOGLE_GITHUB_FIELD")?;
    env::update(&mut settings.token_url, "ROSTER_GOOGLE_TOKEN_URL")?;
    env::update(&mut settings.base_url, "ROSTER_GOOGLE_BASE_URL")?;
    disabled_status(&mut settings.disabled_status, "ROSTER_GOOGLE_DISABLED_STATUS")?;
    common("ROSTER_GOOGLE", &mut settings.exclusions, &mut settings.timeout)?;
    Ok(GoogleSource::new(settings, http::client()?)?)
}

pub(crate) fn dingtalk() -> Result<DingTalkSource> {
    let [key, secret] = env::all(["ROSTER_DINGTALK_APP_KEY", "ROSTER_DINGTALK_APP_SECRET"])?;
    let mut settings = DingTalkSettings::new(key, secret);
    settings.github_field = env::optional("ROSTER_DINGTALK_GITHUB_FIELD")?;
    env::update(&mut settings.login_url, "ROSTER_DINGTALK_LOGIN_URL")?;
    env::update(&mut settings.base_url, "ROSTER_DINGTALK_BASE_URL")?;
    env::update(&mut settings.read_managers, "ROSTER_DINGTALK_READ_MANAGERS")?;
    common("ROSTER_DINGTALK", &mut settings.exclusions, &mut settings.timeout)?;
    Ok(DingTalkSource::new(settings, http::client()?)?)
}

pub(crate) fn wecom() -> Result<WeComSource> {
    let [corp_id, secret] = env::all(["ROSTER_WECOM_CORP_ID", "ROSTER_WECOM_SECRET"])?;
    let mut settings = WeComSettings::new(corp_id, secret);
    settings.github_field = env::optional("ROSTER_WECOM_GITHUB_FIELD")?;
    settings.email_field = env::optional("ROSTER_WECOM_EMAIL_FIELD")?;
    settings.email_domain = env::optional("ROSTER_WECOM_EMAIL_DOMAIN")?;
    env::update(&mut settings.base_url, "ROSTER_WECOM_BASE_URL")?;
    disabled_status(&mut settings.disabled_status, "ROSTER_WECOM_DISABLED_STATUS")?;
    common("ROSTER_WECOM", &mut settings.exclusions, &mut settings.timeout)?;
    Ok(WeComSource::new(settings, http::client()?)?)
}
