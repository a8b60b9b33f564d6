//! An audit as a document: what to change, and then the evidence.

mod evidence;
pub mod words;

use sanderling_advisor::{Audit, Saving, SavingKind};
use sanderling_catalog::units::Usd;
use serde::Serialize;

use crate::{
    Error, Templates,
    charts::{AmountBar, Tone, amounts},
    label::prose,
    sources::Sources,
    text::{money, sentence},
    view::{Cell, Reference, Section},
};

/// Everything that an audit's report or page says, in no particular format.
#[derive(Clone, Debug, Serialize)]
pub struct AuditReport {
    kind: &'static str,
    pub title: String,
    plan: Option<String>,
    usage: String,
    headline: String,
    /// What makes the bill doubtful or incomplete.
    warnings: Vec<Cell>,
    figures: Vec<Figure>,
    savings: Vec<Advice>,
    /// SVG: the bill, stepping down by each saving.
    steps: Option<String>,
    not_looked_for: Vec<String>,
    sections: Vec<Section>,
    /// The lines of an overlay with the invoice's rates.
    overlay: Vec<String>,
    sources: Vec<Reference>,
    credit: Option<String>,
    as_of: String,
    catalog: String,
    version: &'static str,
}

#[derive(Clone, Debug, Serialize)]
struct Figure {
    label: &'static str,
    amount: String,
}

/// A saving.
#[derive(Clone, Debug, Serialize)]
struct Advice {
    amount: String,
    label: String,
    text: String,
    caution: Option<String>,
}

impl AuditReport {
    pub fn new(audit: &Audit) -> Self {
        let mut sources = Sources::new(&audit.sources, None);
        let sections = evidence::sections(audit, &mut sources);
        // Those of a move's prices, which no line of the bill cites.
        sources.cite(audit.sources.iter().map(|source| &source.id));
        let warnings =
            words::warnings(audit).into_iter().map(|(label, text)| Cell::new(text).labelled(label));
        Self {
            kind: "Sandbox bill audit",
            title: format!("{}, {}", audit.name, words::month_name(&audit.month)),
            plan: words::plan(audit),
            usage: sentence(&prose(&audit.load.summary)),
            headline: prose(&audit.headline),
            warnings: warnings.collect(),
            figures: figures(audit),
            savings: words::savings(audit).into_iter().map(advice).collect(),
            steps: steps(audit),
            not_looked_for: words::gaps(audit),
            sections,
            overlay: words::overlay_lines(audit),
            credit: sources.credit([].into_iter()),
            sources: sources.cited,
            as_of: audit.as_of.format("%-d %B %Y").to_string(),
            catalog: audit.catalog.label(),
            version: env!("CARGO_PKG_VERSION"),
        }
    }

    pub fn html(&self, templates: &Templates) -> Result<String, Error> {
        Ok(templates.html("audit", self)?)
    }

    pub fn markdown(&self, templates: &Templates) -> Result<String, Error> {
        Ok(templates.markdown("audit", self)?)
    }
}

fn figures(audit: &Audit) -> Vec<Figure> {
    let shown = |saved: Usd| (saved > Usd::ZERO).then(|| money(saved));
    let (staying, invoice) = (shown(audit.saved_in_place()), audit.invoice.as_ref());
    let by_a_move = if staying.is_some() { "More by a move" } else { "Save by a move" };
    let known = [
        ("The bill", Some(audit.total.map_or_else(|| sentence(&audit.bill.range()), money))),
        ("Save without moving", staying),
        (by_a_move, shown(audit.saved_by(|kind| kind == SavingKind::Move))),
        ("Invoiced", invoice.map(|invoice| money(invoice.amount))),
        (
            "Unexplained",
            invoice.map(|invoice| invoice.unexplained.map_or_else(|| "Unknown".to_owned(), money)),
        ),
    ];
    known.into_iter().filter_map(|(label, amount)| Some(Figure { label, amount: amount? })).collect()
}

fn advice(saving: &Saving) -> Advice {
    Advice {
        amount: money(saving.amount),
        label: sentence(saving.kind.label()),
        text: prose(&saving.text),
        caution: saving.caution.as_deref().map(prose),
    }
}

/// In the order in which the savings are taken. It starts at today's prices, as they do.
fn steps(audit: &Audit) -> Option<String> {
    let after = audit.after_savings.filter(|_| !audit.savings.is_empty())?;
    let whole = |name: &str, to: Usd| AmountBar {
        name: name.to_owned(),
        from: Usd::ZERO,
        to,
        figure: money(to),
        tone: Tone::Whole,
    };
    let mut left = after + audit.saved_by(|_| true);
    let is_the_bill = audit.total.is_some_and(|total| total.to_cents() == left.to_cents());
    let mut bars = vec![whole(if is_the_bill { "The bill" } else { "The bill at today’s prices" }, left)];
    let mut savings = Vec::from_iter(&audit.savings);
    savings.sort_by_key(|saving| saving.step);
    for saving in savings {
        let (from, to) = (left, Usd(left.0 - saving.amount.0));
        let figure = (-saving.amount).signed(money);
        bars.push(AmountBar { name: sentence(saving.kind.label()), from, to, figure, tone: Tone::Fall });
        left = to;
    }
    bars.push(whole("After savings", after));
    amounts("The bill, less each saving", &bars)
}
