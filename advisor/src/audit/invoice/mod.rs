//! Sets an invoice beside our bill: see `docs/invoices.md`.
//!
//! A difference is taken out of `unexplained` only if the invoice's own rows show its cause. What a pattern
//! merely suggests is a hint.

mod amount;
mod days;
mod kinds;
mod meters;
mod month;
mod ours;
mod overlay;
mod periods;
mod precision;
mod units;

use std::cmp::Reverse;

use indexmap::IndexMap;
use kinds::{Kind, Sorted};
use ours::Ours;
use overlay::Overlay;
use precision::{Precision, is_nothing};
use rust_decimal::{Decimal, dec};
use sanderling_catalog::{document::Problem, units::Usd};

use crate::{
    answer::{DayAmount, ReconciledLine, Reconciliation},
    bill::Item,
    evaluate::Evaluation,
    invoice::{Invoice, InvoiceRow},
    words::invoices::{self as words, Finding, Hint, Label, Named, Remark},
};

/// The most lines of metered use that are shown.
const MOST_LINES_OF_USE: usize = 5;

/// One line of the comparison.
struct Entry {
    label: Label,
    invoiced: Option<Usd>,
    ours: Option<Usd>,
    /// The part of the difference whose cause is known.
    named: Option<(Named, Usd)>,
    remark: Option<Remark>,
}

impl Entry {
    fn new(label: Label, invoiced: Option<Usd>, ours: Option<Usd>) -> Self {
        Self { label, invoiced, ours, named: None, remark: None }
    }

    /// With all of its difference put down to one cause.
    fn named(self, cause: Named) -> Self {
        Self { named: Some((cause, self.difference())), ..self }
    }

    fn difference(&self) -> Usd {
        self.invoiced.unwrap_or_default() - self.ours.unwrap_or_default()
    }

    fn unexplained(&self) -> Usd {
        self.difference() - self.named.map_or(Usd::ZERO, |(_, amount)| amount)
    }

    fn is_empty(&self) -> bool {
        [self.invoiced, self.ours].into_iter().flatten().all(is_nothing)
    }
}

/// The invoice's metered use beside ours.
#[derive(Default)]
struct Comparison {
    entries: Vec<Entry>,
    hint: Option<Hint>,
    overlay: Option<Overlay>,
}

impl Comparison {
    fn difference(&self) -> Usd {
        Usd::sum(self.entries.iter().map(Entry::difference))
    }
}

/// `evaluation` is of the audited month on the user's plan. Its bill is the sum of `days` and `not_by_use`.
pub(super) fn reconcile(
    invoice: &Invoice,
    evaluation: &Evaluation<'_>,
    month: &str,
    days: &[DayAmount],
    not_by_use: Usd,
) -> Result<Reconciliation, Problem> {
    if let Invoice::Amount(amount) = *invoice {
        return Ok(amount::reconcile(amount, evaluation));
    }
    let is_report = matches!(invoice, Invoice::Usage(_));
    let (rows, left_out) = month::rows_of(invoice, month)?;
    let precision = Precision::of(invoice.rows());
    let ours = Ours::new(evaluation, days, !is_report);
    let sorted = kinds::sort(&rows, &ours, is_report);
    let (ours, mut used) = with_or_without_discount(ours, &sorted, precision);

    let other_vendor = kinds::other_vendor(&rows, evaluation.offering());
    if other_vendor.is_some() {
        used.entries.iter_mut().for_each(|entry| entry.named = None);
        used.overlay = None;
    }

    let cost = &evaluation.cost;
    let our_use = Usd::sum(used.entries.iter().filter_map(|entry| entry.ours));
    let our_bill = Usd::sum(days.iter().map(|day| day.amount)) + not_by_use;
    let is_use_alone =
        !sorted.iter().any(|one| matches!(one.kind, Kind::Fee | Kind::Credit) && !is_nothing(one.row.amount))
            && is_nothing(Usd::sum(rows.iter().map(|row| row.prepaid)));
    let credit_is_netted = !is_report && net_credit(&mut used, &sorted, &ours);
    let is_use_alone = is_use_alone && !credit_is_netted;
    let of_plan = match is_use_alone {
        true => vec![rest_of_our_bill(our_bill - our_use)],
        false => fees_and_credits(&sorted, &ours, credit_is_netted),
    };
    let Comparison { entries, hint, overlay } = used;
    let entries: Vec<Entry> = entries.into_iter().chain(of_plan).chain(not_ours(&sorted)).collect();

    let is_priced = cost.usage.is_some() || cost.total.is_some();
    let unexplained = is_priced.then(|| Usd::sum(entries.iter().map(Entry::unexplained)).to_cents());
    let (hint, overlay) = match unexplained {
        None => (Some(Hint::Unpriced), overlay.filter(Overlay::is_of_rates)),
        Some(rest) if is_nothing(rest) => (None, overlay),
        Some(rest) if rest.0.abs() <= precision.of_sum(rows.len()) => (Some(Hint::Rounding), overlay),
        Some(rest) if amount::is_in_range(rest, cost) => {
            (Some(Hint::InRange), overlay.filter(Overlay::is_of_rates))
        }
        Some(_) => (hint, overlay),
    };
    let hint = other_vendor.map(|vendor| Hint::OtherVendor(vendor.to_owned())).or(hint);
    let mut named = IndexMap::<Named, Usd>::new();
    for (cause, amount) in entries.iter().filter_map(|entry| entry.named) {
        let so_far = named.entry(cause).or_default();
        *so_far = *so_far + amount;
    }
    // Where like is compared with like, the plan is no part of the difference.
    named.retain(|&cause, amount| cause != Named::NotInvoiced && !is_nothing(*amount));
    let amount = Usd::sum(rows.iter().map(|row| row.amount)).to_cents();
    let finding = Finding {
        amount,
        left_out: Some((month, left_out)).filter(|_| !is_nothing(left_out)),
        our_use: (is_use_alone && !(is_nothing(our_bill - our_use) && cost.total.is_some()))
            .then_some(our_use),
        named: named.into_iter().collect(),
        unexplained,
        hint,
    };
    Ok(Reconciliation {
        amount,
        unexplained,
        text: words::finding(&finding, evaluation),
        lines: entries.into_iter().filter(|entry| !entry.is_empty()).map(line).collect(),
        overlay: overlay.map(|overlay| overlay.yaml(&evaluation.configuration)),
    })
}

/// A vendor may take the user's discount off each row, or off the total. The first is assumed unless the rows
/// agree with list rates.
fn with_or_without_discount<'e>(
    ours: Ours<'e>,
    sorted: &[Sorted<'_>],
    precision: Precision,
) -> (Ours<'e>, Comparison) {
    if ours.share_paid != Decimal::ONE {
        let listed = ours.at_list_rates();
        let used = compare_use(&listed, sorted, precision);
        let is_stated = sorted.iter().any(|one| !one.row.quantities.is_empty());
        let rates_agree = is_stated && used.entries.iter().all(|entry| entry.named.is_none());
        let discounted = compare_use(&ours, sorted, precision);
        if used.difference().0.abs() <= precision.of_sum(sorted.len())
            || rates_agree && discounted.entries.iter().any(|entry| entry.named.is_some())
        {
            return (listed, used);
        }
        return (ours, discounted);
    }
    let used = compare_use(&ours, sorted, precision);
    (ours, used)
}

fn compare_use(ours: &Ours<'_>, sorted: &[Sorted<'_>], precision: Precision) -> Comparison {
    let used = Vec::from_iter(sorted.iter().filter(|one| matches!(one.kind, Kind::Use(_))));
    let rows = Vec::from_iter(used.iter().map(|one| one.row));
    if !used.iter().any(|one| matches!(one.kind, Kind::Use(Some(_)))) {
        let by_day = days::compare(&rows, ours, precision);
        return periods::refine(by_day, &rows, ours, precision);
    }
    let mut comparison = meters::compare(&used, ours, precision);
    // A known rate would show on every day, and hide the days whose quantities differ.
    if comparison.entries.iter().all(|entry| entry.named.is_none()) {
        let by_day = days::compare(&rows, ours, precision);
        let is_ratio = matches!(by_day.hint, Some(Hint::Steady { .. }));
        let has_quantities = rows.iter().any(|row| !row.quantities.is_empty());
        if !is_ratio || !has_quantities && differ_alike(&comparison.entries, precision, rows.len()) {
            (comparison.hint, comparison.overlay) = (by_day.hint, by_day.overlay);
        }
    }
    if let Some(entry) = least_explained(&comparison.entries) {
        // A shift of the days moves at most one day's use in a month.
        let is_beyond_shift = entry.unexplained().0.abs() > entry.ours.unwrap_or_default().0 / dec!(30);
        match comparison.hint {
            Some(Hint::DaysBeginAt(_)) if !is_beyond_shift => {}
            None | Some(Hint::Days { .. } | Hint::DaysBeginAt(_)) => {
                comparison.hint =
                    Some(Hint::MostlyIn(entry.label.clone(), entry.remark.clone().map(Box::new)));
            }
            Some(_) => {}
        }
    }
    comparison.entries = fewer(comparison.entries);
    comparison
}

/// The line that holds most of what is unexplained, if one does.
fn least_explained(entries: &[Entry]) -> Option<&Entry> {
    let all = Usd::sum(entries.iter().map(|entry| Usd(entry.unexplained().0.abs())));
    entries.iter().find(|entry| entry.unexplained().0.abs() > all.0 * dec!(0.75))
}

/// Whether every line is off by the same ratio.
fn differ_alike(entries: &[Entry], precision: Precision, rows: usize) -> bool {
    let pairs =
        entries.iter().map(|one| (one.invoiced.unwrap_or_default(), one.ours.unwrap_or_default(), rows));
    precision.steady_ratio(&Vec::from_iter(pairs)).is_some()
}

/// Joins the lines that matter least into one.
fn fewer(mut entries: Vec<Entry>) -> Vec<Entry> {
    let shown = entries.iter().filter(|entry| !entry.is_empty()).count();
    if shown <= MOST_LINES_OF_USE {
        return entries;
    }
    entries.sort_by_key(|entry| Reverse((entry.difference().to_cents().0.abs(), entry.invoiced)));
    let rest = entries.split_off(MOST_LINES_OF_USE - 1);
    let side = |of: fn(&Entry) -> Option<Usd>| rest.iter().filter_map(of).reduce(|all, one| all + one);
    let named = side(|entry| entry.named.map(|(_, amount)| amount)).map(|amount| (Named::Rates, amount));
    let joined = Entry::new(Label::OtherUse, side(|entry| entry.invoiced), side(|entry| entry.ours));
    entries.push(Entry { named, ..joined });
    entries
}

/// If the invoice's use is lower by just the plan's credit, and it lists none, the credit was taken off its rows.
/// They then say nothing of rates.
fn net_credit(used: &mut Comparison, sorted: &[Sorted<'_>], ours: &Ours<'_>) -> bool {
    let credit = ours.sum_of(|item| matches!(item, Item::Credit));
    let is_listed = sorted.iter().any(|one| one.kind == Kind::Credit || !is_nothing(one.row.prepaid));
    let is_netted = !is_listed && !is_nothing(credit) && is_nothing(used.difference() - credit);
    if is_netted {
        used.entries.iter_mut().for_each(|entry| (entry.named, entry.remark) = (None, None));
        (used.hint, used.overlay) = (None, None);
    }
    is_netted
}

fn rest_of_our_bill(amount: Usd) -> Entry {
    let entry = Entry::new(Label::NotByUse, None, Some(amount)).named(Named::NotInvoiced);
    Entry { remark: Some(Remark::NotInFile), ..entry }
}

fn fees_and_credits(sorted: &[Sorted<'_>], ours: &Ours<'_>, credit_is_netted: bool) -> Vec<Entry> {
    let given = |amount: Usd| Some(amount).filter(|&amount| !is_nothing(amount));
    let our_fees = ours.sum_of(|item| {
        matches!(item, Item::Fee | Item::AddOnFee(_) | Item::AddOnShare(_) | Item::Minimum | Item::CloudShare)
    });
    let mut fees = Entry::new(Label::Fees, total_of(sorted, Kind::Fee), given(our_fees)).named(Named::Fees);
    if !is_nothing(fees.difference()) {
        let fee = fees.invoiced.and_then(|fee| amount::plan_with_fee(&ours.evaluation.configuration, fee));
        fees.remark = fee.map(Remark::FeeOf);
    }

    let is_in_rates = ours.share_paid != Decimal::ONE;
    let our_credits =
        ours.sum_of(|item| matches!(item, Item::Credit) || matches!(item, Item::Discount) && !is_in_rates);
    let prepaid = Usd::sum(sorted.iter().map(|one| one.row.prepaid));
    let credited = total_of(sorted, Kind::Credit).unwrap_or_default() - prepaid;
    let credits = Entry::new(Label::Credits, given(credited), given(our_credits));
    let credits = match credit_is_netted {
        true => Entry { remark: Some(Remark::Netted), ..credits },
        false => credits.named(Named::Credits),
    };

    let own = ours
        .sum_of(|item| matches!(item, Item::Hosts | Item::AssumedHosts(_) | Item::Labour | Item::CloudBill));
    vec![fees, credits, Entry::new(Label::OwnCosts, None, Some(own)).named(Named::OwnCosts)]
}

/// What our bill does not try to cover.
fn not_ours(sorted: &[Sorted<'_>]) -> impl Iterator<Item = Entry> {
    let kinds = [
        (Kind::OtherProduct, Label::OtherProducts, Named::OtherProducts),
        (Kind::Adjustment, Label::Adjustments, Named::Adjustments),
        (Kind::Tax, Label::Tax, Named::Tax),
    ];
    kinds.into_iter().map(move |(kind, label, cause)| {
        let rows = sorted.iter().filter(|one| one.kind == kind).map(|one| one.row);
        let remark = (kind == Kind::OtherProduct).then(|| Remark::Of(names_by_cost(rows)));
        Entry { remark, ..Entry::new(label, total_of(sorted, kind), None).named(cause) }
    })
}

fn total_of(sorted: &[Sorted<'_>], kind: Kind) -> Option<Usd> {
    sorted.iter().filter(|one| one.kind == kind).map(|one| one.row.cost()).reduce(|all, one| all + one)
}

/// The names of the rows that cost anything, dearest first.
fn names_by_cost<'r>(rows: impl Iterator<Item = &'r InvoiceRow>) -> Vec<String> {
    let mut costs = IndexMap::<&str, Usd>::new();
    for row in rows.filter(|row| row.cost() != Usd::ZERO && !row.name.is_empty()) {
        let so_far = costs.entry(&row.name).or_default();
        *so_far = *so_far + row.cost();
    }
    costs.sort_by_key(|_, cost| Reverse(cost.0.abs()));
    costs.into_keys().map(str::to_owned).collect()
}

fn line(entry: Entry) -> ReconciledLine {
    ReconciledLine {
        label: words::label(&entry.label),
        invoiced: entry.invoiced.map(Usd::to_cents),
        ours: entry.ours.map(Usd::to_cents),
        note: entry.remark.as_ref().map(words::remark),
    }
}
