//! `costs`.

mod page;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use roster_bills::Wanted;
use roster_core::Timeline;
use roster_core::costs::{
    Allocation, By, CostReport, Field, Filter, InvalidQuestion, Months, Question, Rules, Scope, find_team,
};

use super::Global;
use super::books::{ask, rules, warn_if_unbilled};
use super::resolve::reading::BillFlags;
use crate::failure::Usage;
use crate::output;

#[derive(Debug, clap::Args)]
pub(super) struct Costs {
    /// Bills as files or folders, or - for standard input [default: the stored bills]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// The stored month, as 2026-03, or several, as 2026-01..2026-03 [default: the latest that has a bill]
    #[arg(long, conflicts_with = "paths")]
    month: Option<Months>,

    /// What to sum by, parted by commas: team, person, manager, rule, provider, account, service, region,
    /// resource, kind, tag:KEY, or an attribute such as cost_centre
    #[arg(long, value_name = "KEYS", default_value = "team")]
    by: String,

    /// Count each team in the group above it at this level, where 1 is the top
    #[arg(long, value_name = "LEVELS")]
    depth: Option<NonZeroUsize>,

    /// Keep what was charged at or under this group
    #[arg(long, value_name = "GROUP")]
    team: Option<String>,

    /// Keep the charges that fit, as service=Amazon*, person=WHO or rule=NAME. Repeat it: all must fit
    #[arg(long = "where", value_name = "FIELD=VALUE")]
    filters: Vec<String>,

    /// Charge each owner's team of today, not the one of the row's date
    #[arg(long)]
    today: bool,

    /// Use the rules in this file, and store nothing
    #[arg(long, value_name = "FILE", conflicts_with = "owners")]
    rules: Option<PathBuf>,

    /// Round to cents for a journal, so that a month's rows still add up to its total
    #[arg(long)]
    cents: bool,

    /// Print the rows as CSV, for a spreadsheet
    #[arg(long)]
    csv: bool,

    #[command(flatten)]
    reading: BillFlags,
}

/// The sums that were asked for, and the same lines by rule if people are to see those.
struct Sums {
    report: CostReport,
    by_rule: Option<CostReport>,
}

impl Costs {
    pub(super) async fn run(&self, global: &Global) -> Result<()> {
        ensure!(!(self.csv && global.json), Usage("give --csv or --json, not both".into()));
        let timeline = Arc::new(self.reading.timeline(global).await?);
        let (question, rules) = (self.question(&timeline)?, self.other_rules(&timeline)?);
        let is_for_people = !self.csv && !global.json;
        let by_rule = (is_for_people && !question.by.contains(&By::Rule))
            .then(|| Question { by: vec![By::Rule], ..question.clone() });
        let Sums { report, by_rule } = if self.paths.is_empty() {
            self.of_stored(global, &timeline, rules, &question, by_rule.as_ref()).await?
        } else {
            self.of_files(global, &timeline, rules, &question, by_rule.as_ref()).await?
        };

        let by = self.by.to_lowercase();
        let by: Vec<_> = by.split(',').map(str::trim).collect();
        if global.json {
            output::print_json(&report)
        } else if self.csv {
            output::print(&roster_views::costs::as_csv(&report, &by, self.cents))
        } else {
            page::of(&report, by_rule.as_ref(), &by, &timeline).print()
        }
    }

    async fn of_files(
        &self,
        global: &Global,
        timeline: &Timeline,
        rules: Option<Rules>,
        question: &Question,
        by_rule: Option<&Question>,
    ) -> Result<Sums> {
        let rules = match rules {
            Some(rules) => rules,
            None => Rules::stored(&*global.database()?.books()).await?,
        };
        let wanted: Vec<Field> = rules.fields().union(&question.fields()).cloned().collect();
        let mut bills = self.reading.open(&self.reading.find(&self.paths)?, Wanted::Only(wanted))?;
        let mut allocation = Allocation::new(timeline, rules, question.detail());
        bills.for_each(timeline, |charge| Ok(allocation.add(&charge)?))?;
        bills.warn();

        let mut sheet = allocation.finish();
        if self.today {
            sheet = sheet.as_organised_on(timeline.now().date_naive(), timeline, question.detail());
        }
        Ok(Sums { report: sheet.report(question), by_rule: by_rule.map(|question| sheet.report(question)) })
    }

    async fn of_stored(
        &self,
        global: &Global,
        timeline: &Arc<Timeline>,
        rules: Option<Rules>,
        question: &Question,
        by_rule: Option<&Question>,
    ) -> Result<Sums> {
        self.reading.refuse_without_files()?;
        ask(global, timeline, async |stored| {
            warn_if_unbilled(stored.index(), self.month);
            let afresh = (rules.is_some() || self.today).then(|| stored.afresh(rules.clone(), self.today));
            let report = async |question| {
                afresh.as_ref().unwrap_or(stored).report(self.month, question, &Scope::Everything).await
            };
            let report_by_rule = async || match by_rule {
                Some(question) => report(question).await.map(Some),
                None => Ok(None),
            };
            Ok(Sums { report: report(question).await?, by_rule: report_by_rule().await? })
        })
        .await
    }

    fn question(&self, timeline: &Timeline) -> Result<Question> {
        let misused = |flag: &str, error| match error {
            InvalidQuestion::Person(error) => anyhow::Error::new(error),
            InvalidQuestion::DepthWithoutTeam => Usage("--depth goes only with --by team".into()).into(),
            error => Usage(format!("{flag}: {error}")).into(),
        };
        let filters = self.filters.iter().map(|filter| Filter::parse(filter, timeline));
        Ok(Question {
            by: By::parse_list(&self.by, self.depth, timeline).map_err(|error| misused("--by", error))?,
            filters: filters.collect::<Result<_, _>>().map_err(|error| misused("--where", error))?,
            team: self.team.as_deref().map(|team| find_team(timeline, team)).transpose()?,
            cents: self.cents,
        })
    }

    /// Those that replace the stored ones, if any do.
    fn other_rules(&self, timeline: &Timeline) -> Result<Option<Rules>> {
        let owners = self.reading.owner_tags();
        match &self.rules {
            Some(file) => rules::read(file, timeline).map(Some),
            None => Ok((!owners.is_empty()).then(|| Rules::owners(owners))),
        }
    }
}
