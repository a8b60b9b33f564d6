//! The usage periods of Daytona's older platform, from its analytics API.
//!
//! The API has no pages. It lists the sandboxes that were used in a window of time, and the periods of one
//! sandbox. So a walk takes the windows oldest first, and a page is one sandbox.

use std::collections::{BTreeSet, HashSet};

use chrono::{DateTime, SecondsFormat, SubsecRound, TimeDelta, Utc};
use sanderling_probes::Redactor;
use sanderling_probes::{Error, ErrorKind, Reader, Result, Settings};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Page, Record, Walk, id, lacks, time};

/// Daytona closes a period after a day, and says that usage can take 48 hours to appear.
pub const LAG: TimeDelta = TimeDelta::days(3);
/// How far back a first pull goes, unless it is told.
const HISTORY: TimeDelta = TimeDelta::days(90);
const LONGEST_WINDOW: TimeDelta = TimeDelta::days(7);
const SHORTEST_WINDOW: TimeDelta = TimeDelta::minutes(10);
/// Periods are asked for from this long before a window, so that one which began earlier comes whole.
const MARGIN: TimeDelta = TimeDelta::days(2);

pub struct Periods {
    api: Reader,
    organization: String,
    /// Halved whenever a window's list is too large for one reply.
    window: TimeDelta,
    listed: Option<Listed>,
    /// The sandboxes whose periods have been read up to a time, which is the start of a walk.
    read: HashSet<(String, DateTime<Utc>)>,
}

/// One window's sandboxes, in the order of their ids.
struct Listed {
    from: DateTime<Utc>,
    to: DateTime<Utc>,
    sandboxes: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Position {
    from: DateTime<Utc>,
    /// The window's end, and the last of its sandboxes that was read.
    begun: Option<(DateTime<Utc>, String)>,
}

impl Periods {
    pub async fn open(settings: &Settings) -> Result<Self> {
        const VARIABLE: &str = "DAYTONA_ORGANIZATION_ID";
        let control = Reader::daytona_v0(settings)?;
        let organization = match settings.optional(VARIABLE)? {
            Some(stated) => stated,
            None => {
                let key: Value = control.get(&["api-keys", "current"], &[]).await?;
                let unnamed =
                    |_| Error::setup(format!("Daytona does not say whose key this is; set {VARIABLE}"));
                id(&key, "organizationId").map_err(unnamed)?.to_owned()
            }
        };
        let api = control.daytona_analytics(settings).await?;
        Ok(Self { api, organization, window: LONGEST_WINDOW, listed: None, read: HashSet::new() })
    }

    pub fn account(&self) -> String {
        format!("organization {}", self.organization)
    }

    /// `skipped` holds the sandboxes that are listed, but whose periods were not found when last asked for.
    pub async fn page(
        &mut self,
        walk: &Walk,
        skipped: &mut BTreeSet<String>,
        redactor: &Redactor,
    ) -> Result<Page> {
        let (now, position) = (walk.began_at, walk.position.as_deref());
        let first =
            Position { from: walk.since.unwrap_or(now - HISTORY).min(now).trunc_subsecs(0), begun: None };
        let Position { from, begun } =
            position.and_then(|json| serde_json::from_str(json).ok()).unwrap_or(first);
        let (to, last) = begun.unzip();
        let listed = match self.listed.take() {
            Some(listed) if listed.from == from && Some(listed.to) == to => listed,
            _ => self.list(from, to, now).await?,
        };
        let rest =
            &listed.sandboxes[listed.sandboxes.partition_point(|sandbox| Some(sandbox) <= last.as_ref())..];
        let unread = rest.iter().find(|sandbox| !self.read.contains(&((*sandbox).clone(), now)));
        let (records, next) = match unread.cloned() {
            Some(sandbox) => {
                // The id is the vendor's text, and is stored and shown.
                let shown = redactor.excerpt(&sandbox);
                let records = match self.periods_of(&sandbox, from, now).await {
                    Err(error) if error.kind == ErrorKind::NotFound => {
                        skipped.insert(shown);
                        Vec::new()
                    }
                    records => {
                        let records = records?;
                        skipped.remove(&shown);
                        records
                    }
                };
                self.read.insert((sandbox.clone(), now));
                (records, Some(Position { from, begun: Some((listed.to, sandbox)) }))
            }
            None => (Vec::new(), (listed.to < now).then_some(Position { from: listed.to, begun: None })),
        };
        self.listed = Some(listed);
        Ok(Page { records, next: next.map(|next| serde_json::json!(next).to_string()) })
    }

    /// A window that has been begun keeps its `end`.
    async fn list(
        &mut self,
        from: DateTime<Utc>,
        end: Option<DateTime<Utc>>,
        now: DateTime<Utc>,
    ) -> Result<Listed> {
        loop {
            let to = end.unwrap_or((from + self.window).trunc_subsecs(0).min(now));
            match self.get(&["usage", "sandbox"], from, to).await {
                Err(error)
                    if error.kind == ErrorKind::BadReply
                        && end.is_none()
                        && self.window > SHORTEST_WINDOW =>
                {
                    self.window = self.window / 2;
                }
                totals => {
                    let totals = totals?;
                    let ids = totals.iter().map(|total| id(total, "sandboxId").map(str::to_owned));
                    let mut sandboxes = ids.collect::<Result<Vec<_>>>()?;
                    sandboxes.sort_unstable();
                    return Ok(Listed { from, to, sandboxes });
                }
            }
        }
    }

    /// Those that lasted into the time from `from` on.
    async fn periods_of(&self, sandbox: &str, from: DateTime<Utc>, to: DateTime<Utc>) -> Result<Vec<Record>> {
        let mut periods = Vec::new();
        for json in self.get(&["sandbox", sandbox, "usage"], from - MARGIN, to).await? {
            let start = time(&json["startAt"]).ok_or_else(|| lacks("startAt"))?;
            let end = time(&json["endAt"]).filter(|end| *end >= start);
            // One that starts exactly where the request does was cut there, and under that start would be a duplicate.
            if start != from - MARGIN && end.is_none_or(|end| end >= from) {
                periods.push((start, end, json));
            }
        }
        periods.sort_by_key(|(start, end, _)| (*start, end.is_none(), *end));
        let mut records: Vec<Record> = Vec::new();
        for (start, end, mut json) in periods {
            // A period has no id, and one that lasts no time shares its start with the next.
            let twins = records.iter().rev().take_while(|earlier| earlier.started_at == start).count();
            let id = format!("{sandbox}/{}/{twins}", start.to_rfc3339_opts(SecondsFormat::Nanos, true));
            let may_change = end.is_none_or(|end| end >= to.trunc_subsecs(0));
            json["sandboxId"] = sandbox.into();
            records.push(Record { id, started_at: start, listed_at: start, may_change, json });
        }
        Ok(records)
    }

    async fn get(&self, path: &[&str], from: DateTime<Utc>, to: DateTime<Utc>) -> Result<Vec<Value>> {
        let [from, to] = [from, to].map(|time| time.to_rfc3339_opts(SecondsFormat::Secs, true));
        let path = [&["organization", &*self.organization], path].concat();
        let list: Option<Vec<Value>> = self.api.get(&path, &[("from", &from), ("to", &to)]).await?;
        Ok(list.unwrap_or_default())
    }
}
