//! What happens to an account's plan in one month of a forecast.

use sanderling_catalog::Dimension;

use crate::{
    answer::{Bill, Check},
    bill::Cost,
    check::CheckStatus,
    evaluate::Evaluation,
    words::{bills, sentence},
};

/// A check, with the name of its workload where the account has several.
type Owned<'n> = (Option<&'n str>, Check);

pub(crate) struct Turn<'n> {
    pub plan: Option<String>,
    pub is_first: bool,
    /// The plan of the month before, if that was another.
    pub left: Option<Option<String>>,
    /// What that plan could no longer do.
    pub outran: Option<Owned<'n>>,
    /// What is newly failed or unproven on this one.
    pub worsened: Option<Owned<'n>>,
    /// Each workload that is in another region or on another runtime, with the name of that.
    pub moved: Vec<(&'n str, Dimension, &'n str)>,
    pub is_outgrown: bool,
    /// Set if the figure becomes a lower bound, to the first thing that has no price.
    pub unpriced: Option<Option<String>>,
}

impl Turn<'_> {
    pub fn text(&self) -> String {
        let name = |plan: &Option<String>| plan.clone().unwrap_or_else(|| "the standard terms".to_owned());
        let (plan, mut all) = (name(&self.plan), Vec::new());
        match (&self.left, &self.outran) {
            _ if self.is_first => all.push(format!("Starts on {plan}.")),
            (Some(left), Some(outran)) => {
                let verb = if outran.1.status == CheckStatus::Failed { "runs out" } else { "may run out" };
                all.push(sentence(&format!("{} {verb}, and {plan} comes next", name(left))));
                all.push(shortfall(outran));
            }
            (Some(left), None) => all.push(sentence(&format!("{plan} takes over from {}", name(left)))),
            (None, _) => {}
        }
        all.extend(self.moved.iter().map(|(workload, kind, part)| {
            let place = if *kind == Dimension::Region { "in the region" } else { "on the runtime" };
            format!("From here {workload} runs {place} {part}.")
        }));
        all.extend(self.worsened.iter().map(|owned| match owned {
            (whose, check) if check.status == CheckStatus::Unproven => {
                format!(
                    "Unproven{}: {}.",
                    whose.map(|name| format!(" for {name}")).unwrap_or_default(),
                    check.asked
                )
            }
            failed => shortfall(failed),
        }));
        all.extend(self.unpriced.iter().map(|unpriced| match unpriced {
            Some(what) if !self.is_outgrown => format!("The figure is a lower bound ({what})."),
            _ => "No published plan holds this much, so the figure is a lower bound.".to_owned(),
        }));
        all.join(" ")
    }
}

/// Without the hints at other plans, since the forecast goes on to them itself.
fn shortfall((whose, check): &Owned<'_>) -> String {
    if ["include", "exclude"].contains(&&*check.requirement) {
        return "It is left out at your request.".to_owned();
    }
    let offered = check.offered.split(" (").next().unwrap_or_default();
    let is_limit = offered.starts_with("up to ");
    let offered = if is_limit { offered.split("; ").next().unwrap_or_default() } else { &check.offered };
    let text = Check { offered: offered.to_owned(), ..check.clone() }.shortfall();
    whose.map_or_else(|| text.clone(), |name| format!("For {name}: {text}"))
}

/// A check's shortfall, as briefly as an event gives it.
pub(super) fn brief_shortfall(check: &Check) -> String {
    shortfall(&(None, check.clone()))
}

/// The first thing on an account's bill that has no price.
pub(crate) fn unpriced(lead: &Evaluation<'_>, cost: &Cost<'_>) -> Option<String> {
    cost.unpriced.first().map(|&what| bills::unpriced(&lead.configuration, what))
}

/// The bill of a month that no published plan holds.
pub(crate) fn outgrown(bill: Bill) -> Bill {
    let unpriced =
        vec!["Higher quotas: no published plan has them, so this is the last plan's bill".to_owned()];
    Bill { total: None, high: None, low: bill.total.unwrap_or(bill.low), unpriced, ..bill }
}
