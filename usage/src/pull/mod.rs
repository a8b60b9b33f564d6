//! Fetches the records of past sessions from a vendor's API.
//!
//! A [`Pull`] gives one page of records at a time. The caller stores each page together with the pull's
//! [`Progress`], and a later pull goes on from that. Each vendor's module only turns a position into a page.

mod daytona;
mod e2b;
mod progress;
mod secrets;
mod vercel;

use chrono::{DateTime, TimeDelta, Utc};
use sanderling_catalog::{list, units::grouped};
use sanderling_probes::{Error, ErrorKind, Redactor, Result, Settings};
use serde_json::Value;

use self::progress::Walk;
pub use self::progress::{Gap, Progress, skipped_remark};

/// A vendor whose pages never end must not hold a pull for ever.
const MOST_PAGES: usize = 50_000;
/// By chance a page can repeat, when just as many new records arrive.
const MOST_REPEATS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vendor {
    E2b,
    Daytona,
    Vercel,
}

impl Vendor {
    const ALL: [Self; 3] = [Self::E2b, Self::Daytona, Self::Vercel];

    /// The probes' driver whose key and address it uses.
    pub fn driver(self) -> &'static str {
        match self {
            Self::E2b => "e2b",
            Self::Daytona => "daytona-v0",
            Self::Vercel => "vercel-sandbox",
        }
    }

    pub fn of_driver(driver: &str) -> Result<Self, String> {
        Self::ALL.into_iter().find(|vendor| vendor.driver() == driver).ok_or_else(|| match driver {
            "daytona" => "`daytona` is Daytona v2, whose SDK offers no list of past sessions; \
                          for the older platform, pull `daytona-v0`"
                .to_owned(),
            _ => format!(
                "usage cannot be pulled from `{driver}`, only from {}; give an export to --trace instead",
                list(&Self::ALL.map(Self::driver), "and")
            ),
        })
    }

    /// How long after its own time a record may still appear.
    fn lag(self) -> TimeDelta {
        match self {
            Self::E2b => e2b::LAG,
            Self::Daytona => daytona::LAG,
            Self::Vercel => vercel::LAG,
        }
    }

    /// How long the vendor keeps a record, where it says.
    fn retention(self) -> Option<TimeDelta> {
        (self == Self::E2b).then_some(e2b::RETENTION)
    }
}

/// One event, period or session.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    /// Unique in the account, and the same however the record changes.
    pub id: String,
    /// When the session that it tells of began.
    pub started_at: DateTime<Utc>,
    /// As the vendor gave it, less what may be secret.
    pub json: Value,
    /// The time by which the vendor lists it.
    listed_at: DateTime<Utc>,
    may_change: bool,
}

struct Page {
    records: Vec<Record>,
    /// The position of the next page, if the vendor has one.
    next: Option<String>,
}

enum Api {
    E2b(e2b::Events),
    Daytona(Box<daytona::Periods>),
    Vercel(vercel::Sessions),
}

pub struct Pull {
    vendor: Vendor,
    api: Api,
    redactor: Redactor,
    progress: Progress,
    /// The start that the user asked for.
    since: Option<DateTime<Utc>>,
    now: DateTime<Utc>,
    /// Whether this pull has begun a walk of its own, as opposed to finishing an interrupted one.
    has_begun: bool,
    pages: usize,
    last_ids: Vec<String>,
    repeats: usize,
}

impl Pull {
    /// Finds out whose key it is, and refuses another account than the one that `progress` is of.
    pub async fn open(
        vendor: Vendor,
        settings: &Settings,
        mut progress: Progress,
        since: Option<DateTime<Utc>>,
        now: DateTime<Utc>,
    ) -> Result<Self> {
        let api = match vendor {
            Vendor::E2b => Api::E2b(e2b::Events::new(settings)?),
            Vendor::Daytona => Api::Daytona(daytona::Periods::open(settings).await?.into()),
            Vendor::Vercel => Api::Vercel(vercel::Sessions::new(settings)?),
        };
        let account = match &api {
            Api::E2b(events) => events.account().await?,
            Api::Daytona(periods) => Some(periods.account()),
            Api::Vercel(sessions) => Some(sessions.account()),
        };
        let account = account.map(|account| settings.redactor.excerpt(&account));
        match (&progress.account, account) {
            (Some(stored), Some(account)) if *stored != account => {
                return Err(Error::setup(format!(
                    "the stored usage is of {stored}, and these settings reach {account}; \
                     configure a second target with `driver: {}`, or run `usage delete` first",
                    vendor.driver()
                )));
            }
            // It may be another account, whose empty list must not pass for the rest of an interrupted walk.
            (_, None) => progress.walk = None,
            (_, account) => progress.account = account,
        }
        let (redactor, last_ids) = (settings.redactor.clone(), Vec::new());
        Ok(Self {
            vendor,
            api,
            redactor,
            progress,
            since,
            now,
            has_begun: false,
            pages: 0,
            last_ids,
            repeats: 0,
        })
    }

    /// How far it has come, once every page given so far is stored.
    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// The next page, which may be empty, or `None` at the end.
    pub async fn next_page(&mut self) -> Result<Option<Vec<Record>>> {
        let mut walk = match self.progress.walk.clone() {
            Some(walk) => walk,
            None if self.has_begun => return Ok(None),
            None => {
                self.has_begun = true;
                self.progress.new_walk(self.since, self.now)
            }
        };
        let Page { mut records, next } = match self.page(&walk).await {
            // A stored position may have expired. Nothing is settled yet, so a new walk covers the same ground.
            Err(error)
                if error.kind == ErrorKind::BadRequest && self.pages == 0 && walk.position.is_some() =>
            {
                self.since = walk.since.map(|since| self.since.map_or(since, |asked| asked.min(since)));
                self.progress.walk = None;
                return Ok(Some(Vec::new()));
            }
            page => page?,
        };
        self.check_for_an_end(&records)?;
        records.iter().for_each(|record| walk.note(record));
        walk.position = next;
        if walk.position.is_some() {
            self.progress.walk = Some(walk);
        } else {
            self.progress.finish(&walk, self.vendor, self.now);
        }
        records.iter_mut().for_each(|record| secrets::remove(&mut record.json, &self.redactor));
        Ok(Some(records))
    }

    async fn page(&mut self, walk: &Walk) -> Result<Page> {
        match &mut self.api {
            Api::E2b(events) => Ok(events.page(walk).await?.ending_at(walk.since)),
            Api::Daytona(periods) => periods.page(walk, &mut self.progress.skipped, &self.redactor).await,
            Api::Vercel(sessions) => Ok(sessions.page(walk).await?.ending_at(walk.since)),
        }
    }

    fn check_for_an_end(&mut self, records: &[Record]) -> Result<()> {
        let ids: Vec<String> = records.iter().map(|record| record.id.clone()).collect();
        self.repeats = if !ids.is_empty() && ids == self.last_ids { self.repeats + 1 } else { 0 };
        (self.last_ids, self.pages) = (ids, self.pages + 1);
        if self.repeats > MOST_REPEATS {
            return Err(bad_reply("the vendor gives the same page again and again"));
        }
        if self.pages > MOST_PAGES {
            return Err(bad_reply(format!("there are more than {} pages", grouped(MOST_PAGES))));
        }
        Ok(())
    }
}

impl Page {
    /// Of a list that has the newest first: the page that reaches back beyond `since` is the last.
    fn ending_at(mut self, since: Option<DateTime<Utc>>) -> Self {
        let given = self.records.len();
        self.records.retain(|record| since.is_none_or(|since| record.listed_at >= since));
        Self { next: self.next.filter(|_| self.records.len() == given), records: self.records }
    }
}

fn bad_reply(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::BadReply, message)
}

fn lacks(field: &str) -> Error {
    bad_reply(format!("a record has no `{field}` that can be read"))
}

/// A field that identifies something.
fn id<'a>(json: &'a Value, field: &str) -> Result<&'a str> {
    const LONGEST: usize = 200;
    json[field].as_str().filter(|id| (1..=LONGEST).contains(&id.len())).ok_or_else(|| lacks(field))
}

/// A time in RFC 3339.
fn time(json: &Value) -> Option<DateTime<Utc>> {
    Some(DateTime::parse_from_rfc3339(json.as_str()?).ok()?.to_utc())
}
