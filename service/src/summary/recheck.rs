//! The summary of `decision recheck`.

use sanderling_advisor::Amounts;
use sanderling_decisions::Recheck;

use super::{
    Baseline, Summary,
    cost::{Cost, Difference, Period},
};
use crate::failure::Result;

/// With no baseline, the difference is from the decision as it was saved.
pub fn of_recheck(recheck: Recheck, baseline: Option<Baseline>) -> Result<Summary> {
    // More people read a pull request than may know a vendor's terms.
    let recheck = recheck.without_offer_terms();
    let (decision, is_forecast) = (&recheck.decision, recheck.decision.forecast.is_some());
    let period = decision.forecast.as_ref().map_or(Period::Month, |chosen| {
        Period::Forecast(chosen.end.since(chosen.start).unwrap_or_default() + 1)
    });
    // A choice that is over its budget has amounts, and no words for them.
    let cost = |amounts: Option<Amounts>, shown: Option<&str>| {
        amounts.map(|amounts| Cost::new(amounts, shown.map_or_else(|| amounts.range(), str::to_owned)))
    };
    let row = |when: String, name: &str, cost: Option<&Cost>, status: &str| {
        [when, name.to_owned(), cost.map_or("-", |cost| &cost.shown).to_owned(), status.replace('_', " ")]
    };

    let (shown_then, shown_now) = recheck.costs();
    let (mut before, now) =
        (cost(Some(recheck.cost_then), Some(shown_then)), cost(recheck.cost_now, shown_now));
    let mut table = vec![["", "Choice", period.heading(), "Status"].map(str::to_owned)];
    table.push(row(
        format!("Saved, {}", decision.saved_at.date_naive()),
        &decision.name,
        before.as_ref(),
        "chosen",
    ));
    let mut replaced = None;
    let mut cause = "What has changed since it was saved".to_owned();
    if let Some(earlier) = baseline.map(|baseline| baseline.recheck(is_forecast)).transpose()? {
        before = cost(
            earlier.cost_now,
            if is_forecast { &earlier.total_now } else { &earlier.monthly_now }.as_deref(),
        );
        table.push(row(
            format!("Saved run, {}", earlier.checked_on),
            &earlier.name,
            before.as_ref(),
            &earlier.status,
        ));
        replaced = (earlier.id != decision.id).then(|| {
            format!("The saved run is of another decision, {} ({}). Replacing it", earlier.id, earlier.name)
        });
        cause = if earlier.checked_on == recheck.checked_on {
            "This change".to_owned()
        } else {
            "What has changed since the saved run".to_owned()
        };
    }
    table.push(row("Now".to_owned(), &decision.name, now.as_ref(), recheck.status.as_str()));

    let difference = Difference::between(before.as_ref(), now.as_ref());
    let is_worth_saying = now.is_some() && (table.len() > 3 || !difference.is_nothing());
    let effect = difference.in_words(period);
    Ok(Summary {
        lead: match replaced {
            Some(replacing) => format!("{replacing} {effect}. {}", recheck.summary),
            None if is_worth_saying => format!("{} {cause} {effect}.", recheck.summary),
            None => recheck.summary.clone(),
        },
        difference: difference.amount(),
        table,
        lists: vec![
            ("Since the decision", recheck.changes.iter().map(|change| change.text.clone()).collect()),
            ("Notes", recheck.notes.clone()),
        ],
        footer: format!("Decision {}, rechecked as of {}.", decision.id, recheck.checked_on),
        ..Summary::default()
    })
}
