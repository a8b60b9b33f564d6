//! Facts from the catalog, on the configuration that was priced: compliance, and the rest side by side.

use sanderling_catalog::{
    Key, Kind as ValueKind, Offering, Setting, State, Support, Topic, Value, profile::FactView,
};

use super::{
    Entry, Kind, SHORTLIST, Writer, even_groups,
    requirements::{MOST_MARKS, requirements_of, worst},
};
use crate::{
    own::{OWN_FACT, is_own},
    text::{requirement_label, sentence, topic_heading},
    view::{Block, Cell, Layout, Mark, Section, Table},
};

/// Compliance has a section of its own.
const TOPICS: [Topic; 9] = [
    Topic::Product,
    Topic::Deployment,
    Topic::State,
    Topic::Features,
    Topic::Network,
    Topic::Integration,
    Topic::Quotas,
    Topic::Sizes,
    Topic::Billing,
];

/// Being preemptible, or open by default, is not a merit to be ticked.
const DRAWBACKS: [Key; 7] = [
    Key::Preemptible,
    Key::OpenByDefault,
    Key::KeptCountsAsRunning,
    Key::KeptCountsAsDisk,
    Key::QuoteOnly,
    Key::HardStop,
    Key::TokensExtra,
];

/// What the whole market is compared on, where there is no room for everything.
const MARKET: [(&str, &[(Key, &str)]); 3] = [
    (
        "Product and limits",
        &[
            (Key::Status, "Status"),
            (Key::Isolation, "Isolation"),
            (Key::MaxSession, "Longest session"),
            (Key::Concurrency, "At once"),
            (Key::MaxVcpu, "Most vCPUs"),
            (Key::MaxMemory, "Most memory"),
        ],
    ),
    (
        "Deployment and state",
        &[
            (Key::Gpu, "GPUs"),
            (Key::Byoc, "Your own cloud"),
            (Key::SelfHosted, "Self-hosted"),
            (Key::OpenSource, "Open source"),
            (Key::KeepsMemory, "Keeps memory"),
            (Key::KeepsDisk, "Keeps disk"),
            (Key::Fork, "Fork"),
            (Key::Snapshots, "Snapshots"),
            (Key::Volumes, "Volumes"),
        ],
    ),
    (
        "Features and network",
        &[
            (Key::Docker, "Docker"),
            (Key::Desktop, "Desktop"),
            (Key::Pty, "Terminal"),
            (Key::CustomImages, "Custom images"),
            (Key::EgressBlock, "Blocks egress"),
            (Key::EgressDomains, "Domain rules"),
            (Key::CredentialInjection, "Injects secrets"),
            (Key::PreviewUrls, "Inbound HTTP"),
        ],
    ),
];

/// One offering's facts.
pub(super) struct Facts<'a> {
    name: &'a str,
    offering: &'a Offering,
    setting: Setting,
    views: Vec<FactView>,
}

impl Facts<'_> {
    /// The fact on this configuration, with what other configurations offer instead.
    pub fn cell(&self, key: Key) -> Cell {
        self.value(key).noting(self.own_note(key))
    }

    fn own_note(&self, key: Key) -> Option<&'static str> {
        is_own(&self.offering.resolve(key, self.setting)).then_some(OWN_FACT)
    }

    fn value(&self, key: Key) -> Cell {
        let fact = self.offering.resolve(key, self.setting);
        let here = fact.describe();
        let cases = self.views.iter().filter(|view| view.key == key.name()).flat_map(|view| &view.cases);
        let others =
            cases.filter(|case| !case.on.is_empty() && case.state != State::Unknown && case.value != here);
        let name = |id: &String| self.offering.part(id).map_or_else(|| id.clone(), |part| part.name.clone());
        let is_own_case = |on: &[String]| {
            let mut claims = self.offering.fact(key).claims().iter();
            claims.any(|claim| claim.layer > 0 && self.offering.scope_ids(&claim.scope) == on)
        };
        let is_support = key.kind() == ValueKind::Support;
        let elsewhere: Vec<String> = others
            .filter(|case| is_support && case.value != "no")
            .map(|case| {
                format!(
                    "{} on {}{}",
                    sentence(&case.value),
                    case.on.iter().map(name).collect::<Vec<_>>().join(", "),
                    if is_own_case(&case.on) { ", by your overlay" } else { "" }
                )
            })
            .collect();
        let is_hearsay = key.topic() == Topic::Compliance && fact.is_only_hearsay();
        let mark = match fact.known() {
            _ if fact.state() == State::Disputed && is_support => Mark::open("Disputed"),
            Some(Value::Support(Support::No)) | None if !elsewhere.is_empty() => {
                Mark::partly("Other configuration")
            }
            _ if fact.state() == State::Unknown => Mark::UNKNOWN,
            Some(Value::Support(Support::Yes)) if is_hearsay => Mark::open("Reported only"),
            Some(Value::Support(Support::No)) if is_hearsay => Mark::open("Reported absent"),
            Some(Value::Support(Support::Yes)) => Mark::good("Yes"),
            Some(Value::Support(Support::Preview)) => Mark::partly("Preview"),
            Some(Value::Support(Support::Partial)) => Mark::partly("Partial"),
            Some(Value::Support(Support::No)) => Mark::bad("No"),
            _ => return Cell::new(if key == Key::Isolation { sentence(&here) } else { here }),
        };
        let on_this_one = (!elsewhere.is_empty() && fact.state() == State::Unknown)
            .then(|| "Unknown on this one".to_owned());
        let elsewhere = elsewhere.into_iter().filter(|_| !fact.is_yes());
        Cell::default().marked(mark).noting(elsewhere.chain(on_this_one))
    }

    fn is_claimed(&self, key: Key) -> bool {
        self.cell(key).mark != Some(Mark::UNKNOWN)
    }
}

pub(super) fn market_keys() -> impl Iterator<Item = Key> {
    MARKET.iter().flat_map(|(_, keys)| keys.iter().map(|&(key, _)| key)).chain(keys_of(Topic::Compliance))
}

fn keys_of(topic: Topic) -> impl Iterator<Item = Key> {
    Key::ALL.iter().copied().filter(move |key| key.topic() == topic && *key != Key::Offered)
}

impl<'a> Writer<'a> {
    /// Empty for a saved answer.
    pub(super) fn facts(&self, entries: &[Entry<'a>]) -> Vec<Facts<'a>> {
        let day = self.answer.as_of;
        let facts = |entry: &Entry<'a>| {
            let offering = self.offering(entry.id)?;
            let unbilled = || {
                let named =
                    [entry.runtime, entry.plan].into_iter().flatten().filter_map(|id| offering.part(id));
                Setting {
                    parts: named.fold(offering.usual_deployment().bit(), |all, part| all | part.bit),
                    day,
                }
            };
            let setting = entry.bill.map_or_else(unbilled, |bill| self.setting(offering, bill));
            Some(Facts { name: entry.name, offering, setting, views: offering.profile(day).facts })
        };
        entries.iter().filter_map(facts).collect()
    }

    pub(super) fn compliance(&mut self) -> Section {
        let (contenders, shortlist) = (self.contenders(), self.shortlist());
        let (all, few) = (self.facts(&contenders), self.facts(&shortlist));
        let mut blocks = Vec::new();
        if all.len() > few.len() {
            let keys: Vec<(Key, &str)> = keys_of(Topic::Compliance).map(|key| (key, key.label())).collect();
            blocks.extend(even_groups(&keys, MOST_MARKS).map(|keys| Block::table(glance(&all, keys))));
        }
        for group in even_groups(&few, SHORTLIST + 1) {
            blocks.push(Block::table(self.in_detail(group, Topic::Compliance)).headed("Scope and plan"));
        }
        if self.knowledge.is_none() {
            blocks.push(Block::table(self.checked_compliance(&contenders)));
        }
        let lead = "As it stands on the plan that is priced. A company's certificate may not cover this product: read \
                    the scope, and ask for the report.";
        Section::new("compliance", "Compliance", lead, blocks)
    }

    /// All that a saved answer knows of compliance.
    fn checked_compliance(&mut self, entries: &[Entry<'_>]) -> Table {
        let mut table = Table::new(Layout::Plain, ["Offering", "Plan", "Standard", "Status and scope"]);
        for entry in entries {
            let plan = entry.bill.and_then(|bill| bill.plan_name.as_deref()).unwrap_or("–");
            for checks in
                [entry.checks].into_iter().chain(entry.ranked.map(|candidate| &*candidate.preferences))
            {
                let standards =
                    requirements_of([checks]).into_iter().filter(|name| name.starts_with("compliance."));
                for check in standards.filter_map(|name| worst(checks, name)) {
                    let label = requirement_label(&check.requirement);
                    table.push([
                        Cell::new(entry.name),
                        Cell::new(plan),
                        Cell::new(label),
                        self.check_cell(check),
                    ]);
                }
            }
        }
        table
    }

    pub(super) fn side_by_side(&mut self) -> Section {
        let facts = if self.kind == Kind::Comparison { self.facts(&self.contenders()) } else { Vec::new() };
        let mut blocks = Vec::new();
        if self.compares_a_chosen_few() {
            for topic in TOPICS {
                for group in even_groups(&facts, SHORTLIST + 1) {
                    blocks.push(Block::table(self.in_detail(group, topic)).headed(topic_heading(topic)));
                }
            }
        } else {
            blocks.extend(MARKET.map(|(heading, keys)| Block::table(glance(&facts, keys)).headed(heading)));
        }
        let lead = "What the catalog records for the configuration that is priced, whether or not you asked for it. \
                    Unknown means that no source says; it does not mean no.";
        Section::new("facts", "Side by side", lead, blocks)
    }

    /// A row for each fact that is known of any of them, with notes and sources.
    fn in_detail(&mut self, group: &[Facts<'_>], topic: Topic) -> Table {
        let heading = if topic == Topic::Compliance { "Standard" } else { "Fact" };
        let mut table =
            Table::new(Layout::Matrix, [heading].into_iter().chain(group.iter().map(|facts| facts.name)));
        for key in keys_of(topic).filter(|&key| group.iter().any(|facts| facts.is_claimed(key))) {
            let mut cells = vec![Cell::new(sentence(key.label()))];
            for facts in group {
                let fact = facts.offering.resolve(key, facts.setting);
                let ids: Vec<String> = fact
                    .survivors()
                    .flat_map(|claim| &claim.sources)
                    .map(|source| facts.offering.cite(source))
                    .collect();
                let mut cell = facts.cell(key).citing(self.sources.cite(&ids)).noting(
                    fact.notes().into_iter().filter(|note| !note.starts_with("only on ")).map(sentence),
                );
                if DRAWBACKS.contains(&key) && fact.state() != State::Unknown {
                    cell = Cell { mark: None, text: fact.describe(), ..cell };
                }
                cells.push(cell);
            }
            table.push(cells);
        }
        table
    }
}

fn glance(all: &[Facts<'_>], keys: &[(Key, &str)]) -> Table {
    let headings = keys.iter().map(|(_, heading)| sentence(heading));
    let layout = if keys.iter().all(|(key, _)| key.kind() == ValueKind::Support) {
        Layout::Glance
    } else {
        Layout::Plain
    };
    let mut table = Table::new(layout, ["Offering".to_owned()].into_iter().chain(headings));
    for facts in all {
        let cells = keys
            .iter()
            .map(|&(key, _)| Cell { notes: Vec::new(), ..facts.value(key) }.noting(facts.own_note(key)));
        table.push([Cell::new(facts.name)].into_iter().chain(cells));
    }
    table
}
