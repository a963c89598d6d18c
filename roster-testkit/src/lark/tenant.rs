//! What an administrator, or Lark itself, has set.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{Company, DIET_ATTRIBUTE, GITHUB_ATTRIBUTE};

/// The company and the switches that [`FakeLark::change`](super::FakeLark::change) edits.
#[derive(Debug)]
pub struct Tenant {
    /// Who works here.
    pub company: Company,
    /// The ids of the departments (`od-`), people (`on_`) and user groups that the app may see, unless it
    /// may see all members.
    pub contact_range: Option<Vec<&'static str>>,
    /// The departments and people in each user group.
    pub user_groups: BTreeMap<&'static str, Vec<&'static str>>,
    /// Fields of people and departments that are left out, as when their scope is missing.
    pub withheld_fields: Vec<&'static str>,
    /// Whether listing all levels at once is answered with 43010.
    pub refuses_recursion: bool,
    /// Linked organisations, by tenant key.
    pub partners: BTreeMap<&'static str, Company>,
    /// The most entries on a page, whatever size was asked for.
    pub longest_page: usize,
    /// The time that a round trip takes.
    pub latency: Duration,
    /// The calls that each endpoint accepts in a span of time. The windows slide, the stricter reading.
    pub rate_windows: Vec<(usize, Duration)>,
    /// The `expire` of a token, in seconds.
    pub token_lifetime: u64,
    /// The secret with which webhook posts must be signed.
    pub webhook_secret: Option<&'static str>,
    /// The custom fields that are listed: each id, with its English and its Chinese name.
    pub custom_fields: Vec<[&'static str; 3]>,
    /// How many long connections the app may have.
    pub most_connections: usize,
}

impl Tenant {
    /// Lark's published limits, for [`rate_windows`](Self::rate_windows).
    pub const PUBLISHED_LIMITS: [(usize, Duration); 2] =
        [(50, Duration::from_secs(1)), (1000, Duration::from_secs(60))];

    pub(super) fn new(company: Company) -> Self {
        Self {
            company,
            contact_range: None,
            user_groups: BTreeMap::new(),
            withheld_fields: Vec::new(),
            refuses_recursion: false,
            partners: BTreeMap::new(),
            longest_page: usize::MAX,
            latency: Duration::ZERO,
            rate_windows: Vec::new(),
            token_lifetime: 7200,
            webhook_secret: None,
            custom_fields: vec![[DIET_ATTRIBUTE, "Diet", "饮食"], [GITHUB_ATTRIBUTE, "GitHub", ""]],
            most_connections: 50,
        }
    }

    pub(super) fn shows_department(&self, id: &str) -> bool {
        self.company.lineage(id).any(|id| self.grants(id))
    }

    pub(super) fn shows_person(&self, id: &str) -> bool {
        let Some(person) = self.company.people.get(id) else { return false };
        self.grants(id) || person.departments.iter().any(|id| self.shows_department(id))
    }

    fn grants(&self, id: &str) -> bool {
        let Some(range) = &self.contact_range else { return true };
        let mut groups = range.iter().filter_map(|grant| self.user_groups.get(grant));
        range.contains(&id) || groups.any(|members| members.contains(&id))
    }
}
