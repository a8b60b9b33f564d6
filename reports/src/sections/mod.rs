//! Works out what the report says, one section to a function.

mod bills;
mod break_evens;
mod closing;
mod cover;
mod facts;
mod flat;
mod job;
mod latency;
mod pick;
mod ranking;
mod requirements;

use sanderling_advisor::{Answer, Bill, Candidate, Check, CheckStatus, Exclusion, Knowledge, Quote};
use sanderling_catalog::{Class, Deployment, Offering, Setting};

pub use self::bills::itemised;
use crate::{
    advised::Advised,
    own,
    reading::{other_runtime, outweighed},
    sources::Sources,
    text::sentence,
    view::{Cell, Mark, Note, Section},
};

/// How many offerings fit side by side, with their evidence, on a printed page.
const SHORTLIST: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Report,
    Comparison,
}

pub struct Writer<'a> {
    pub kind: Kind,
    pub answer: &'a Answer,
    /// `None` for a saved answer.
    knowledge: Option<Knowledge<'a>>,
    /// The bills of offerings that are ruled out.
    quotes: &'a [Quote],
    pub sources: Sources<'a>,
}

/// An offering, ranked or ruled out.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub id: &'a str,
    pub name: &'a str,
    class: Class,
    runtime: Option<&'a String>,
    plan: Option<&'a String>,
    checks: &'a [Check],
    excluded: Option<&'a Exclusion>,
    ranked: Option<&'a Candidate>,
    bill: Option<&'a Bill>,
}

impl<'a> Entry<'a> {
    fn mark(self) -> Mark {
        self.ranked.map_or(Mark::bad("Ruled out"), |candidate| candidate.verdict.into())
    }

    /// The checks that put it out, or else those that are unproven.
    fn shortfalls(self) -> impl Iterator<Item = &'a Check> {
        let worst =
            self.checks.iter().map(|check| check.status).max().filter(|&worst| worst != CheckStatus::Met);
        self.checks.iter().filter(move |check| Some(check.status) == worst)
    }

    /// Of every check, even those that an exclusion only names.
    fn statuses(self) -> Vec<(&'a str, CheckStatus)> {
        let of_checks =
            || self.checks.iter().map(|check| (check.requirement.as_str(), check.status)).collect();
        self.excluded.map_or_else(of_checks, |exclusion| exclusion.statuses().collect())
    }

    fn is_left_out(self) -> bool {
        self.checks.iter().any(|check| matches!(check.requirement.as_str(), "include" | "exclude"))
    }
}

impl<'a> Writer<'a> {
    pub fn new(
        kind: Kind,
        answer: &'a Answer,
        knowledge: Option<Knowledge<'a>>,
        quotes: &'a [Quote],
    ) -> Self {
        let sources = Sources::new(&answer.sources, knowledge.map(|knowledge| knowledge.catalog()));
        Self { kind, answer, knowledge, quotes, sources }
    }

    pub fn sections(&mut self) -> Vec<Section> {
        let mut sections = vec![self.ranking()];
        sections.extend(self.job());
        sections.extend([
            self.requirements(),
            self.side_by_side(),
            self.bills(),
            self.latency(),
            self.break_evens(),
            self.compliance(),
            self.incidents(),
            self.rejections(),
            self.questions(),
            self.assumptions(),
        ]);
        sections.retain(|section| !section.blocks.is_empty());
        sections.iter_mut().zip(1..).for_each(|(section, number)| section.number = number);
        sections
    }

    /// A comparison shows facts as bare marks too, so it credits every source of the offerings in it.
    pub fn credit(&self) -> Option<String> {
        let compared = if self.kind == Kind::Comparison { self.entries() } else { Vec::new() };
        let offerings = compared.iter().filter_map(|entry| self.offering(entry.id));
        self.sources.credit(offerings.flat_map(|offering| offering.sources.values()).map(|source| &**source))
    }

    fn every_entry(&self) -> impl Iterator<Item = Entry<'a>> + use<'a> {
        let quotes = self.quotes;
        let ranked = self.answer.ranked.iter().map(|candidate| Entry {
            id: &candidate.offering,
            name: &candidate.name,
            class: candidate.class,
            runtime: candidate.runtime.as_ref(),
            plan: candidate.plan.as_ref(),
            checks: &candidate.checks,
            excluded: None,
            ranked: Some(candidate),
            bill: Some(&candidate.bill),
        });
        ranked.chain(self.answer.excluded.iter().map(move |exclusion| Entry {
            id: &exclusion.offering,
            name: &exclusion.name,
            class: exclusion.class,
            runtime: exclusion.runtime.as_ref(),
            plan: exclusion.plan.as_ref(),
            checks: &exclusion.checks,
            excluded: Some(exclusion),
            ranked: None,
            bill: quotes.iter().map(|quote| &quote.bill).find(|bill| bill.offering == exclusion.offering),
        }))
    }

    /// Every offering that the query did not leave out, best first.
    pub fn entries(&self) -> Vec<Entry<'a>> {
        self.every_entry().filter(|entry| !entry.is_left_out()).collect()
    }

    /// Those that get a row in each table: the ranked ones, and in a comparison the rest too.
    fn contenders(&self) -> Vec<Entry<'a>> {
        let is_shown = |entry: &Entry<'_>| entry.ranked.is_some() || self.kind == Kind::Comparison;
        self.entries().into_iter().filter(is_shown).collect()
    }

    fn compares_a_chosen_few(&self) -> bool {
        self.kind == Kind::Comparison && !self.answer.query.include.is_empty()
    }

    /// Those whose evidence is set out in full, the advised one first.
    fn shortlist(&self) -> Vec<Entry<'a>> {
        let mut entries = self.contenders();
        if !self.compares_a_chosen_few() {
            let advised = Advised::of(self.answer).map(|advised| &*advised.bill.offering);
            entries.retain(|entry| entry.ranked.is_some());
            entries.sort_by_key(|entry| Some(entry.id) != advised);
            entries.truncate(SHORTLIST);
        }
        entries
    }

    fn offering(&self, id: &str) -> Option<&'a Offering> {
        self.knowledge?.catalog().offerings.iter().find(|offering| offering.id == id)
    }

    /// The configuration that a bill is for.
    fn setting(&self, offering: &Offering, bill: &Bill) -> Setting {
        own::setting_of(offering, bill, self.answer.as_of)
    }

    /// Names the bill's runtime, unless it is the default.
    fn other_runtime(&self, bill: &Bill) -> Option<String> {
        other_runtime(self.offering(&bill.offering)?, bill).map(str::to_owned)
    }

    /// Says so if the bill rests on the user's overlay.
    fn own_prices(&self, bill: &Bill) -> Option<&'static str> {
        own::has_own_prices(self.offering(&bill.offering)?, bill, self.answer.as_of)
            .then_some(own::OWN_PRICES)
    }

    fn check_cell(&mut self, check: &Check) -> Cell {
        check_cell(check, &mut self.sources)
    }

    fn cite_check(&mut self, check: &Check) -> Vec<usize> {
        cite_check(check, &mut self.sources)
    }

    /// What was asked, then what is offered.
    fn shortfall_cell(&mut self, check: &Check) -> Cell {
        Cell::new(check.shortfall()).citing(self.cite_check(check))
    }
}

/// The status of a check, with what is offered and the claims that lost.
pub fn check_cell(check: &Check, sources: &mut Sources<'_>) -> Cell {
    let (offered, remark) = split_remark(&check.offered);
    let refs = cite_check(check, sources);
    let mut cell =
        Cell::new(sentence(offered)).marked(check.status.into()).citing(refs).noting(remark.map(sentence));
    for lost in outweighed(check) {
        let text = format!("Set aside: a claim of {}", lost.value);
        cell.notes.push(Note { text, refs: sources.cite(&lost.sources) });
    }
    cell
}

fn cite_check(check: &Check, sources: &mut Sources<'_>) -> Vec<usize> {
    let holding = check.evidence.iter().filter(|claim| claim.holds).flat_map(|claim| &claim.sources);
    sources.cite(holding.chain(check.timing.iter().flat_map(|timing| &timing.source)))
}

/// `yes (company-wide)` as its two parts.
fn split_remark(text: &str) -> (&str, Option<&str>) {
    let split = text.strip_suffix(')').and_then(|text| text.split_once(" ("));
    let is_one_remark =
        |(_, remark): &(&str, &str)| remark.find(')').is_none_or(|end| remark[..end].contains('('));
    split.filter(is_one_remark).map_or((text, None), |(value, remark)| (value, Some(remark)))
}

/// `Pro plan · 2 vCPU, 4 GiB · region: eu`. A saved answer has no offering to take the names from, and gives ids.
pub fn configuration(bill: &Bill, offering: Option<&Offering>) -> String {
    let name = |id: &Option<String>| {
        let id = id.as_ref()?;
        Some(offering.and_then(|offering| offering.part(id)).map_or(id, |part| &part.name).clone())
    };
    let deployment = match bill.deployment {
        Deployment::Managed => None,
        Deployment::Byoc => Some("in your own cloud".to_owned()),
        Deployment::SelfHosted => Some("self-hosted".to_owned()),
    };
    let sizes = match bill.sizes.as_slice() {
        [] => None,
        [size] => Some(size.clone()),
        sizes => Some(format!("{} sizes", sizes.len())),
    };
    let pieces = [
        bill.plan_name.as_ref().map(|plan| format!("{} plan", plan.trim_end_matches(" plan"))),
        deployment,
        name(&bill.runtime).map(|runtime| format!("runtime: {runtime}")),
        sizes,
        bill.gpu.as_ref().map(|gpu| format!("{} GPU", gpu.to_uppercase())),
        name(&bill.region).map(|region| format!("region: {region}")),
    ];
    pieces.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// Splits offerings into groups that fit side by side, of sizes as even as can be.
fn even_groups<T>(entries: &[T], most: usize) -> impl Iterator<Item = &[T]> {
    entries.chunks(entries.len().div_ceil(entries.len().div_ceil(most).max(1)).max(1))
}
