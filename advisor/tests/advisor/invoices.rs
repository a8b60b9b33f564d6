//! Invoices beside the bill of a made-up month.
//!
//! | November | vCPUs | GiB | Hours | CPU | Memory |
//! |---|---|---|---|---|---|
//! | 3 | 10 | 20 | 10 | $10 | $4 |
//! | 4 | 20 | 20 | 10 | $20 | $4 |
//! | 5 | 10 | 50 | 10 | $10 | $10 |
//!
//! That is 400 vCPU-hours and 900 GiB-hours, or $58. With a credit of $5 and a fee of $20, the bill is $73.

use chrono::{DateTime, TimeDelta, Utc};
use sanderling_advisor::{
    Audit, AuditOptions, ChargeCategory, Held, Invoice, InvoiceRow, Reconciliation, Session, Trace, audit,
};
use sanderling_catalog::{Catalog, File, Files, document::Problem, units::Usd};

use crate::{TODAY, decimal, library, offering, query};

const ACME: &str = "
plans:
  pro: {name: Pro, fee: $20 @s, monthly_credit: $5 @s}
  team: {name: Team, fee: $250 @s}
regions:
  east: virginia @s
  west: oregon @s
gpus:
  h100: {price: $4 per GPU-hour @s}
  l4: {price: $1 per GPU-hour @s}
meters:
  cpu: {name: CPU, counts: vcpu, price: [$0.10 per vCPU-hour @s on east, $0.15 per vCPU-hour @s on west]}
  memory: {name: Memory, counts: memory, price: $0.02 per GiB-hour @s}
";
/// The day, vCPUs and GiB of each session.
const SESSIONS: [(u32, u64, u64); 3] = [(3, 10, 20), (4, 20, 20), (5, 10, 50)];

fn midnight(day: u32) -> DateTime<Utc> {
    format!("2026-11-{day:02}T00:00:00Z").parse().unwrap()
}

fn trace(sessions: &[(u32, u64, u64)]) -> Trace {
    let session = |&(day, vcpus, gib): &(u32, u64, u64)| Session {
        start: midnight(day).timestamp_millis(),
        millis: 10 * 3_600_000,
        micro_vcpus: (vcpus * 1_000_000).into(),
        memory_bytes: (gib << 30).into(),
        ..Session::default()
    };
    Trace::from(Vec::from_iter(sessions.iter().map(session)))
}

struct Case {
    body: String,
    overlays: Vec<String>,
    trace: Trace,
}

impl Default for Case {
    fn default() -> Self {
        Self { body: ACME.to_owned(), overlays: Vec::new(), trace: trace(&SESSIONS) }
    }
}

impl Case {
    fn changed(from: &str, to: &str) -> Self {
        assert!(ACME.contains(from));
        Self { body: ACME.replace(from, to), ..Self::default() }
    }

    fn audit(&self, invoice: &Invoice) -> Result<Audit, Problem> {
        let overlays = self.overlays.iter().map(|text| File::new("overlay.yaml", text.as_str())).collect();
        let files = Files { offerings: vec![offering("acme", &self.body)], overlays, ..Files::default() };
        let catalog = Catalog::load(&files).unwrap();
        let options = AuditOptions {
            offering: Some("acme".into()),
            month: Some("2026-11".into()),
            invoice: Some(invoice.clone()),
            ..AuditOptions::default()
        };
        let query = query(&catalog, "require: {plan: pro}");
        audit(library(&catalog).on(TODAY), &query, self.trace.clone(), &options)
    }

    fn reconcile(&self, invoice: &Invoice) -> Reconciliation {
        self.audit(invoice).unwrap().invoice.unwrap()
    }

    /// Loads the overlay that is offered, checks that nothing then differs, and gives the new total.
    fn total_with_overlay(mut self, invoice: &Invoice) -> Usd {
        self.overlays.push(self.reconcile(invoice).overlay.unwrap());
        let audit = self.audit(invoice).unwrap();
        let after = audit.invoice.unwrap();
        assert_eq!((after.unexplained, after.overlay), (Some(Usd::ZERO), None), "{}", after.text);
        assert!(!after.text.contains("rates"), "{}", after.text);
        audit.total.unwrap()
    }
}

fn reconcile(invoice: &Invoice) -> Reconciliation {
    Case::default().reconcile(invoice)
}

fn usd(amount: &str) -> Usd {
    Usd(decimal(amount))
}

fn row(day: u32, name: &str, amount: &str) -> InvoiceRow {
    let start = midnight(day);
    let end = Some(start + TimeDelta::days(1));
    InvoiceRow { start: Some(start), end, name: name.into(), amount: usd(amount), ..InvoiceRow::default() }
}

/// A row for the whole month.
fn used(name: &str, amount: &str, quantity: &str, unit: &str) -> InvoiceRow {
    let (end, quantities) = (Some(midnight(1) + TimeDelta::days(30)), vec![(decimal(quantity), unit.into())]);
    InvoiceRow { end, quantities, ..row(1, name, amount) }
}

fn cpu(amount: &str, hours: &str) -> InvoiceRow {
    used("Sandbox CPU", amount, hours, "hour")
}

fn memory() -> InvoiceRow {
    used("Sandbox Provisioned Memory", "18", "900", "gigabyte-hour")
}

fn of(category: ChargeCategory, name: &str, amount: &str) -> InvoiceRow {
    InvoiceRow { category, ..row(1, name, amount) }
}

fn daily(amounts: [&str; 3]) -> Vec<InvoiceRow> {
    (3..).zip(amounts).map(|(day, amount)| row(day, "", amount)).collect()
}

fn periods(sessions: &[(u32, u64, u64)], gpus: u64, amounts: &[&str]) -> Invoice {
    let period = |(&(day, vcpus, gib), amount): (&(u32, u64, u64), &&str)| InvoiceRow {
        end: Some(midnight(day) + TimeDelta::hours(10)),
        held: Some(Held {
            vcpus: vcpus.into(),
            memory_gib: gib.into(),
            gpus: gpus.into(),
            ..Held::default()
        }),
        ..row(day, "", amount)
    };
    Invoice::Usage(sessions.iter().zip(amounts).map(period).collect())
}

/// Each line as `label | invoiced | ours | note`.
fn lines(found: &Reconciliation) -> Vec<String> {
    let shown = |amount: Option<Usd>| amount.map_or("-".to_owned(), |amount| amount.to_string());
    let lines = found.lines.iter().map(|line| {
        let note = line.note.as_ref().map(|note| format!(" | {note}")).unwrap_or_default();
        format!("{} | {} | {}{note}", line.label, shown(line.invoiced), shown(line.ours))
    });
    lines.collect()
}

#[test]
fn all_of_a_bare_amounts_difference_is_unexplained() {
    for (amount, unexplained, said) in [
        ("73", "0", "nothing is unexplained."),
        ("80", "7", "cannot show whether that is tax"),
        ("53", "-20", "equals the plan's fee"),
        ("78", "5", "equals the plan's monthly credit"),
        ("58", "-15", "equals our metered use"),
        ("303", "230", "the plan `team`"),
        // 20 - 5 + 58 × 0.85
        ("64.30", "-8.70", "A discount of 15% on use"),
        ("10", "-63", "No discount on use could"),
    ] {
        let found = reconcile(&Invoice::Amount(usd(amount)));
        assert_eq!((found.amount, found.unexplained), (usd(amount), Some(usd(unexplained))));
        assert!(found.text.contains(said) && found.overlay.is_none(), "{}", found.text);
    }
}

#[test]
fn an_amount_within_a_disputed_range_is_said_to_be() {
    let case = Case::changed("$0.02 per GiB-hour", "$0.02 per GiB-hour or $0.03 per GiB-hour");
    let found = case.reconcile(&Invoice::Amount(usd("82")));
    assert_eq!(found.unexplained, Some(usd("9")));
    assert!(found.text.ends_with("within our range of $73.00 to $82.00."), "{}", found.text);
}

#[test]
fn nothing_is_called_unexplained_beside_a_bill_with_no_total() {
    let case = Case::changed("$0.02 per GiB-hour @s", "unknown");
    for invoice in [Invoice::Amount(usd("73")), Invoice::Charges(vec![cpu("40", "400"), memory()])] {
        let found = case.reconcile(&invoice);
        assert_eq!((found.unexplained, found.overlay), (None, None));
        assert!(found.text.contains("no price for: Memory"), "{}", found.text);
    }
}

#[test]
fn tax_credits_and_other_products_are_named_apart() {
    let found = reconcile(&Invoice::Charges(vec![
        cpu("40", "400"),
        memory(),
        used("Fluid Active CPU", "30", "200", "hour"),
        used("Fast Data Transfer", "12", "80", "gigabyte"),
        of(ChargeCategory::Purchase, "Pro", "20"),
        of(ChargeCategory::Credit, "Included credit", "-5"),
        of(ChargeCategory::Tax, "Sales tax", "9.20"),
    ]));
    assert_eq!(
        found.text,
        "The invoice is $124.20 and our bill is $73.00: they differ in other products (+$42.00) and tax (+$9.20), \
         and nothing is unexplained."
    );
    assert_eq!(
        lines(&found),
        [
            "CPU | 40.00 | 40.00",
            "Memory | 18.00 | 18.00",
            "Plan fees | 20.00 | 20.00",
            "Credits | -5.00 | -5.00",
            "Other products | 42.00 | - | Fluid Active CPU and Fast Data Transfer",
            "Tax | 9.20 | -",
        ]
    );
    assert_eq!((found.unexplained, found.overlay), (Some(Usd::ZERO), None));
}

#[test]
fn a_difference_is_split_into_quantity_and_rate() {
    // 100 more hours at our $0.10, and all 500 at two cents less.
    let found = reconcile(&Invoice::Charges(vec![cpu("40", "500"), memory()]));
    assert_eq!(
        lines(&found)[0],
        "CPU | 40.00 | 40.00 | 500 vCPU-hours against our 400 (+$10.00); $0.08 per vCPU-hour against our $0.10 (-$10.00)"
    );
    assert_eq!(found.unexplained, Some(usd("10")));

    let found = reconcile(&Invoice::Charges(vec![cpu("50", "500"), memory()]));
    assert!(found.text.ends_with("\"CPU\": 500 vCPU-hours against our 400 (+$10.00)."), "{}", found.text);
    assert_eq!((found.unexplained, found.overlay), (Some(usd("10")), None));
}

#[test]
fn an_invoice_of_other_work_sets_no_rate() {
    let found = reconcile(&Invoice::Charges(vec![cpu("3.20", "40"), memory()]));
    assert_eq!((found.unexplained, found.overlay), (Some(usd("-36.80")), None));

    let from = |vendor: &str| {
        Invoice::Charges(vec![InvoiceRow { vendor: vendor.into(), ..cpu("32", "400") }, memory()])
    };
    assert!(reconcile(&from("Acme, Inc.")).overlay.is_some());
    let found = reconcile(&from("Rival"));
    assert!(found.text.ends_with("The invoice is from Rival, and our bill is for acme."), "{}", found.text);
    assert_eq!((found.unexplained, found.overlay), (Some(usd("-8")), None));
}

#[test]
fn periods_at_another_gpus_rate_suggest_that_gpu() {
    let mut case = Case::default();
    case.trace.gpus = vec!["H100".into()];
    case.trace.sessions.iter_mut().for_each(|session| (session.gpu_count, session.gpu) = (Some(1), Some(0)));
    // Ten hours a day at $1, where ours are at $4.
    let found = case.reconcile(&periods(&SESSIONS, 1, &["24", "34", "30"]));
    assert!(found.text.contains("The rate of the GPU `l4` would account for it"), "{}", found.text);
    assert_eq!((found.unexplained, found.overlay), (Some(usd("-90")), None));
}

#[test]
fn the_overlay_has_our_unit_and_the_region() {
    let invoice = Invoice::Charges(vec![used("Sandbox CPU", "32", "1440000", "vCPU-Seconds"), memory()]);
    let found = reconcile(&invoice);
    assert_eq!(
        found.overlay.unwrap(),
        "date: 2026-11-30\nofferings:\n  acme:\n    meters:\n      cpu: {price: \"$0.08 per vCPU-hour on east\"}\n"
    );
    assert_eq!(found.unexplained, Some(Usd::ZERO));
    assert_eq!(Case::default().total_with_overlay(&invoice), usd("65"));
}

#[test]
fn the_overlay_is_before_a_regions_factor_and_a_discount() {
    let body = ACME.replace("name: Memory,", "name: Memory, regional: true,");
    let case = Case { body: format!("  price_factor: 1.5 @s\n  discount: 20% @s{body}"), ..Case::default() };
    // 900 × $0.01 × 1.5 × 0.8
    let invoice = Invoice::Charges(vec![cpu("32", "400"), used("Memory", "10.80", "900", "GiB-Hours")]);
    assert!(case.reconcile(&invoice).overlay.unwrap().contains("memory: {price: \"$0.01 per GiB-hour\"}"));
    assert_eq!(case.total_with_overlay(&invoice), usd("57.80"));
}

#[test]
fn a_discount_that_is_taken_off_the_total_is_no_difference_in_rates() {
    let case = Case { body: format!("  discount: 10% @s{ACME}"), ..Case::default() };
    let (fee, credits) =
        (of(ChargeCategory::Purchase, "Pro", "20"), of(ChargeCategory::Credit, "", "-10.80"));
    let found = case.reconcile(&Invoice::Charges(vec![cpu("40", "400"), memory(), fee, credits]));
    assert_eq!(found.text, "The invoice is $67.20 and our bill is $67.20: nothing is unexplained.");
    assert_eq!(found.overlay, None);
}

#[test]
fn each_gpu_has_its_own_line_and_rate() {
    let mut case = Case::default();
    case.trace.gpus = vec!["H100".into(), "L4".into()];
    for (session, (count, model)) in
        case.trace.sessions.iter_mut().zip([(1, Some(0)), (1, Some(1)), (0, None)])
    {
        (session.gpu_count, session.gpu) = (Some(count), model);
    }
    let gpus =
        [used("Sandbox GPU H100", "32.50", "10", "Hours"), used("Sandbox GPU L4", "10", "10", "Hours")];
    let invoice = Invoice::Charges([cpu("40", "400"), memory()].into_iter().chain(gpus).collect());
    let found = case.reconcile(&invoice);
    assert_eq!(
        lines(&found)[2..4],
        [
            "GPU, h100 | 32.50 | 40.00 | $3.25 per GPU-hour against our $4.00 (-$7.50)",
            "GPU, l4 | 10.00 | 10.00"
        ]
    );
    assert!(found.overlay.unwrap().ends_with("gpu: {price: \"$3.25 per GPU-hour on h100\"}\n"));
    assert_eq!(case.total_with_overlay(&invoice), usd("115.50"));
}

#[test]
fn another_regions_rate_is_not_taken_for_the_users_own() {
    let in_west = InvoiceRow { region: "west".into(), ..cpu("60", "400") };
    let found = reconcile(&Invoice::Charges(vec![in_west, memory()]));
    assert_eq!(lines(&found)[0], "CPU | 60.00 | 40.00 | billed on west, whose rate our bill does not use");
    assert_eq!((found.unexplained, found.overlay), (Some(usd("20")), None));
}

#[test]
fn no_rate_is_drawn_from_rows_that_disagree_or_from_under_an_allowance() {
    let found = reconcile(&Invoice::Charges(vec![cpu("0", "100"), cpu("30", "300"), memory()]));
    assert_eq!((found.unexplained, found.overlay), (Some(usd("-10")), None));

    let case = Case::changed("counts: vcpu,", "counts: vcpu, included: 100 vCPU-hours @s,");
    assert_eq!(
        case.reconcile(&Invoice::Charges(vec![cpu("30", "400"), memory()])).unexplained,
        Some(Usd::ZERO)
    );
    let found = case.reconcile(&Invoice::Charges(vec![cpu("24", "400"), memory()]));
    assert_eq!(
        lines(&found)[0],
        "CPU | 24.00 | 30.00 | the same quantity; a rate, a tier or an allowance differs"
    );
    assert_eq!((found.unexplained, found.overlay), (Some(usd("-6")), None));
}

#[test]
fn use_that_a_credit_paid_for_is_not_cheaper_use() {
    let fee = of(ChargeCategory::Purchase, "Pro", "20");
    for prepaid in ["5", "0"] {
        let cpu = InvoiceRow { prepaid: usd(prepaid), ..cpu("35", "400") };
        let found = reconcile(&Invoice::Charges(vec![cpu, memory(), fee.clone()]));
        assert_eq!(found.text, "The invoice is $73.00 and our bill is $73.00: nothing is unexplained.");
        assert_eq!(found.overlay, None);
    }
}

#[test]
fn a_doubtful_row_is_neither_matched_nor_put_aside() {
    let rows = vec![used("Turbo units", "44", "400", "hour"), memory()];
    let found = reconcile(&Invoice::Charges(rows));
    assert_eq!(lines(&found)[0], "CPU | - | 40.00 | not in the invoice");
    assert_eq!(lines(&found)[2], "Not matched to a meter | 44.00 | - | Turbo units");
    assert_eq!((found.unexplained, found.overlay), (Some(usd("4")), None));
}

#[test]
fn a_report_of_use_is_compared_with_use_alone() {
    let found = reconcile(&Invoice::Usage(daily(["14", "24", "20"])));
    assert_eq!(
        found.text,
        "The invoice has $58.00 with no plan fee or credit, and our use alone is $58.00: nothing is unexplained."
    );
    assert_eq!(
        lines(&found),
        ["Metered use | 58.00 | 58.00", "Fees, credits and allowances | - | 15.00 | not in the invoice"]
    );
}

#[test]
fn the_days_that_differ_are_named() {
    let found = reconcile(&Invoice::Usage(daily(["14", "31", "20"])));
    assert!(
        found.text.ends_with("the invoice is $7.00 higher than we can explain. They differ on 2026-11-04."),
        "{}",
        found.text
    );
    assert_eq!(lines(&found)[..2], ["2026-11-04 | 31.00 | 24.00", "The other 2 days | 34.00 | 34.00"]);
    assert_eq!(found.overlay, None);

    let found = reconcile(&Invoice::Usage([daily(["14", "24", "20"]), vec![row(9, "", "3")]].concat()));
    assert!(
        found.text.ends_with("The trace has no use on 2026-11-09, and the invoice has."),
        "{}",
        found.text
    );
}

#[test]
fn a_steady_ratio_suggests_a_discount_and_stays_unexplained() {
    let invoice = Invoice::Usage(daily(["11.90", "20.40", "17"]));
    let found = reconcile(&invoice);
    assert!(
        found.text.ends_with("15% below ours on each of 3 days, which suggests a discount."),
        "{}",
        found.text
    );
    assert_eq!(found.unexplained, Some(usd("-8.70")));
    assert_eq!(Case::default().total_with_overlay(&invoice), usd("64.30"));
    assert_eq!(reconcile(&Invoice::Usage(daily(["21", "36", "30"]))).overlay, None);
}

#[test]
fn an_app_that_equals_the_difference_is_named() {
    let of_app = |app: &str, row| InvoiceRow { app: app.into(), ..row };
    let traced = daily(["14", "24", "20"]).into_iter().map(|row| of_app("agent", row));
    let found = reconcile(&Invoice::Usage(traced.chain([of_app("training", row(4, "", "9"))]).collect()));
    assert_eq!(found.unexplained, Some(usd("9")));
    assert!(found.text.contains("the app training, which the trace may not cover"), "{}", found.text);
}

#[test]
fn resources_with_no_quantity_give_no_rate() {
    let found = reconcile(&Invoice::Usage(vec![row(3, "CPU", "32"), row(3, "Memory", "18")]));
    assert_eq!(
        lines(&found)[0],
        "CPU | 32.00 | 40.00 | no quantity to compare, so it may be use or the rate"
    );
    assert_eq!((found.unexplained, found.overlay), (Some(usd("-8")), None));
}

#[test]
fn periods_of_several_sizes_show_which_price_differs() {
    // CPU at $0.08.
    let invoice = periods(&SESSIONS, 0, &["12", "20", "18"]);
    let found = reconcile(&invoice);
    assert_eq!(
        lines(&found)[0],
        "Metered use | 50.00 | 58.00 | CPU at $0.08 per vCPU-hour against our $0.10 (-$8.00)"
    );
    assert_eq!(found.unexplained, Some(Usd::ZERO));
    assert_eq!(Case::default().total_with_overlay(&invoice), usd("65"));

    let invoice = periods(&SESSIONS, 0, &["12.60", "21.60", "18"]);
    assert!(reconcile(&invoice).overlay.unwrap().ends_with("facts: {discount: 10%}\n"));
    assert_eq!(Case::default().total_with_overlay(&invoice), usd("67.20"));
}

#[test]
fn periods_of_one_size_prove_no_price() {
    let sessions = [(3, 10, 20), (4, 10, 20), (5, 10, 20)];
    let case = Case { trace: trace(&sessions), ..Case::default() };
    // Both 10% off and CPU at $0.086 would do.
    let found = case.reconcile(&periods(&sessions, 0, &["12.60"; 3]));
    assert_eq!(found.unexplained, Some(usd("-4.20")));
}

#[test]
fn periods_with_other_use_than_the_trace_blame_no_price() {
    let found = reconcile(&periods(&SESSIONS, 1, &["54", "64", "60"]));
    assert!(found.text.ends_with("Its periods hold 30 GPU-hours against our 0."), "{}", found.text);
    assert_eq!((found.unexplained, found.overlay), (Some(usd("120")), None));
}

#[test]
fn only_the_audited_month_counts() {
    let moved = |days, row: InvoiceRow| {
        let later = |time: Option<DateTime<Utc>>| time.map(|time| time + TimeDelta::days(days));
        InvoiceRow { start: later(row.start), end: later(row.end), ..row }
    };
    let december = moved(30, row(3, "", "7"));
    let invoice = Invoice::Usage([daily(["14", "24", "20"]), vec![december.clone()]].concat());
    assert_eq!(invoice.month().as_deref(), Some("2026-11"));
    let found = reconcile(&invoice);
    assert_eq!((found.amount, found.unexplained), (usd("58"), Some(Usd::ZERO)));
    assert!(found.text.contains("($7.00 of other months is left out)"), "{}", found.text);

    let refused = Case::default().audit(&Invoice::Usage(vec![december])).unwrap_err();
    assert!(refused.message.contains("is for 2026-12 and has nothing for 2026-11"), "{refused}");

    // A stopped sandbox, for the last day of November and the first three of December.
    let kept = InvoiceRow {
        end: Some(midnight(30) + TimeDelta::days(4)),
        held: Some(Held::default()),
        ..row(30, "", "8")
    };
    assert_eq!(reconcile(&Invoice::Usage(vec![kept])).amount, usd("2"));
}
