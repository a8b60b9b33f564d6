//! What a forecast asks: several workloads over some months, and the offers on the table. See `docs/forecast.md`.

mod month;
mod offer;
mod terms;
mod workload;

use chrono::NaiveDate;
use indexmap::IndexMap;
pub use month::Month;
pub use offer::Offer;
use sanderling_catalog::{
    Catalog,
    document::{Content, Entry, Node, Problem, same_key},
    units::{Usd, counted},
};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;
use serde_json::{Value, json};
pub use terms::{Growth, Lump, Months};
pub use workload::{MOST_CHANGES, Phase, PlannedWorkload, TraceOptions};

use super::{Monthly, Query};

/// The search takes time that triples with each workload.
pub const MOST_WORKLOADS: usize = 8;
pub const MOST_MONTHS: usize = 60;
pub const MOST_OFFERS: usize = 8;
const LONGEST_NAME: usize = 40;
const USUAL_MONTHS: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub struct ForecastQuery {
    pub title: Option<String>,
    pub as_of: Option<NaiveDate>,
    pub horizon: Horizon,
    /// There is at least one.
    pub workloads: Vec<PlannedWorkload>,
    pub offers: Vec<Offer>,
    /// What each vendor after the first costs the user in a month, if the file says.
    pub vendor_cost: Option<Usd>,
    /// An option to list whatever its rank, so that a saved choice can be priced again. No file sets it.
    pub pinned: Option<Pinned>,
    /// The file as JSON, with its `start` filled in. It reads back as the same query.
    pub written: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pinned {
    /// The offering of each workload.
    pub assignment: IndexMap<String, String>,
    /// By their ids.
    pub offers: Vec<String>,
}

/// The months of a forecast.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Horizon {
    pub start: Month,
    pub months: usize,
}

impl Horizon {
    pub fn last(self) -> Month {
        self.start.plus(self.months - 1)
    }

    fn position(self, month: Month) -> Result<usize, String> {
        (month.since(self.start).filter(|&position| position < self.months))
            .ok_or_else(|| format!("{month} is outside the forecast, {} to {}", self.start, self.last()))
    }
}

/// The keys that the file has beside its workloads, its offers and a query's.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Written {
    /// The first month. By default, the next to begin
    start: Option<Month>,
    /// How many months, up to 60. By default, 12
    months: Option<Months>,
    /// What each vendor after the first costs you a month, in contracts, reviews and upkeep
    vendor_cost: Option<Monthly>,
}

impl ForecastQuery {
    /// `today` settles the first month where the file gives neither `start` nor `as_of`.
    pub fn read(tree: &Node, catalog: &Catalog, today: NaiveDate) -> Result<Self, Problem> {
        let (own, shared) = split(tree, &["start", "months", "workloads", "offers", "vendor_cost"], &[])?;
        let (workloads, own) = take(own, "workloads");
        let (offers, own) = take(own, "offers");
        let written: Written = own.to()?;
        let shared_query = Query::read([shared.clone()], catalog)?;
        let as_of = shared_query.as_of.map(|day| day.0);
        let months = written.months.map_or(USUAL_MONTHS, |months| months.0);
        if months > MOST_MONTHS {
            let problem = Problem::new(format!("a forecast can have at most {MOST_MONTHS} months"));
            return Err(problem.under("months").at(own.get("months").and_then(|node| node.line)));
        }
        let yesterday = as_of.unwrap_or(today).pred_opt().unwrap_or(today);
        let horizon = Horizon { start: written.start.unwrap_or(Month::of(yesterday).plus(1)), months };

        let workloads = each(&workloads, "workloads", MOST_WORKLOADS, |name, node| {
            PlannedWorkload::read(name, node, (&shared, &shared_query), horizon, catalog)
        })?;
        if workloads.is_empty() {
            let message =
                "name at least one, as in `workloads: {agent: {workload: {sessions: 80000}, growth: 15%}}`";
            return Err(Problem::new(message).under("workloads").at(tree.line));
        }
        let offers = each(&offers, "offers", MOST_OFFERS, |id, node| {
            let offer = Offer::read(id, node, horizon, catalog)?;
            refuse_longer_commitment(&offer, &workloads).map(|()| offer)
        })?;
        refuse_two_plans(&workloads, catalog)?;

        let mut whole = tree.clone();
        whole.merge(Node::nested("start", Node::text(horizon.start.to_string())));
        Ok(Self {
            title: shared_query.title,
            as_of,
            horizon,
            workloads,
            offers,
            vendor_cost: written.vendor_cost.map(|cost| cost.0.to_cents()),
            pinned: None,
            written: whole.to()?,
        })
    }

    /// Reads the text of a YAML or JSON file.
    pub fn parse(text: &str, catalog: &Catalog, today: NaiveDate) -> Result<Self, Problem> {
        Self::read(&sanderling_catalog::document::parse(text)?, catalog, today)
    }
}

/// Reads the entries under `section`, each of which has a name.
fn each<T>(
    node: &Node,
    section: &str,
    most: usize,
    read: impl Fn(&str, &Node) -> Result<T, Problem>,
) -> Result<Vec<T>, Problem> {
    let fault = |message: String, line| Problem::new(message).under(section).at(line);
    let entries = node.entries();
    if matches!(node.content, Content::List(_) | Content::Text(_)) {
        return Err(fault(format!("give each a name, as in `{section}: {{first: {{...}}}}`"), node.line));
    }
    if let Some(extra) = entries.get(most) {
        return Err(fault(format!("there are {}, and the most is {most}", entries.len()), extra.line));
    }
    let named = |(index, Entry { key, line, value }): (usize, &Entry)| {
        if key.is_empty() || key.chars().count() > LONGEST_NAME || key.contains(char::is_control) {
            return Err(fault(format!("a name must be one line of 1 to {LONGEST_NAME} characters"), *line));
        }
        if let Some(twin) = entries[..index].iter().find(|other| same_key(&other.key, key)) {
            return Err(fault(format!("`{key}` and `{}` are the same name", twin.key), *line));
        }
        read(key, value).map_err(|problem| problem.at(*line).under(key).under(section))
    };
    entries.iter().enumerate().map(named).collect()
}

/// The entries with these keys, and then those of a query. A query's keys in `fixed` may not be given here.
fn split(node: &Node, keys: &[&str], fixed: &[&str]) -> Result<(Node, Node), Problem> {
    if matches!(node.content, Content::List(_) | Content::Text(_)) {
        return Err(Problem::new(format!("expected keys such as `{}: ...`", keys[0])).at(node.line));
    }
    let is_among = |keys: &[&str], entry: &Entry| keys.iter().any(|key| same_key(key, &entry.key));
    let of_query = Vec::from_iter(Query::FIELDS.iter().map(|field| field.0));
    let (own, rest): (Vec<_>, Vec<_>) =
        node.entries().iter().cloned().partition(|entry| is_among(keys, entry));
    for entry in &rest {
        let key = &entry.key;
        let problem = if is_among(fixed, entry) {
            let home = if same_key(key, "as_of") { "the whole forecast" } else { "the whole workload" };
            Problem::new(format!("this is for {home}, so it goes higher up"))
        } else if is_among(&of_query, entry) {
            continue;
        } else if is_among(workload::KEYS, entry) || same_key(key, "changes") {
            Problem::new(format!("unknown key `{key}`; it belongs to one workload, under `workloads.NAME`"))
        } else if let Some(known) = super::parameter(key) {
            Problem::new(format!("unknown key `{key}`; it belongs at `{}`", known.path))
        } else {
            Problem::unknown_key(key, &[keys, &of_query].concat())
        };
        return Err(problem.under(key).at(entry.line));
    }
    let map = |entries| Node { line: node.line, content: Content::Map(entries) };
    Ok((map(own), map(rest)))
}

/// The value of one key, and the map without it.
fn take(mut node: Node, key: &str) -> (Node, Node) {
    let value = node.get(key).cloned().unwrap_or_default();
    if let Content::Map(entries) = &mut node.content
        && let Some(position) = entries.iter().position(|entry| same_key(&entry.key, key))
    {
        entries.remove(position);
    }
    (value, node)
}

fn refuse_longer_commitment(offer: &Offer, workloads: &[PlannedWorkload]) -> Result<(), Problem> {
    if workloads.iter().any(|one| one.may_sign(offer)) {
        return Ok(());
    }
    let months = counted(offer.terms[0].len() as u64, "month");
    Err(Problem::new(format!("it binds you for {months}, which is longer than `require.commitment` allows")))
}

/// One account is on one plan.
fn refuse_two_plans(workloads: &[PlannedWorkload], catalog: &Catalog) -> Result<(), Problem> {
    let plan = |one: &PlannedWorkload| {
        let offering = catalog.offering(one.query().incumbent.as_ref()?).ok()?;
        Some((offering, one.query().incumbent_plan_of(offering)?))
    };
    for (index, workload) in workloads.iter().enumerate() {
        let Some((offering, ours)) = plan(workload) else { continue };
        let differs = |other: &&PlannedWorkload| {
            plan(other).is_some_and(|(theirs, plan)| theirs.id == offering.id && plan.id != ours.id)
        };
        if let Some(other) = workloads[..index].iter().find(differs) {
            let message = format!(
                "`{}` names another plan of {}, and they share one account",
                other.name, offering.name
            );
            return Err(workload.blame(Problem::new(message).under("incumbent_plan")));
        }
    }
    Ok(())
}

impl JsonSchema for ForecastQuery {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "ForecastQuery".into()
    }

    /// The file, each workload and each change have a query's keys beside their own.
    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let query = Query::json_schema(generator).to_value();
        let with_query = |own: Schema, more: Value| {
            let mut schema = own.to_value();
            for (key, value) in
                [&query["properties"], &more].into_iter().filter_map(Value::as_object).flatten()
            {
                schema["properties"][key] = value.clone();
            }
            schema
        };
        let change = with_query(workload::Change::json_schema(generator), json!({}));
        let changes = json!({"type": "array", "items": change, "maxItems": MOST_CHANGES});
        let workload = with_query(workload::Written::json_schema(generator), json!({"changes": changes}));
        let offer = generator.subschema_for::<offer::Written>();
        let named = json!({
            "workloads": {"type": "object", "additionalProperties": workload, "maxProperties": MOST_WORKLOADS},
            "offers": {"type": "object", "additionalProperties": offer, "maxProperties": MOST_OFFERS},
        });
        let mut schema = with_query(Written::json_schema(generator), named);
        schema["description"] = "A forecast. A query's keys at the top hold for every workload.".into();
        schema["required"] = json!(["workloads"]);
        schema.try_into().unwrap_or_default()
    }
}
