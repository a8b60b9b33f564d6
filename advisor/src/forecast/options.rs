//! A placement as an option of the answer: its months, accounts and evidence.

use std::ops::Add;

use indexmap::IndexMap;
use rust_decimal::Decimal;
use sanderling_catalog::{Dimension, Key, units::Usd};

use super::{
    account::Billed,
    events::Snapshot,
    market::{Market, members},
    placement::Lease,
    sums::{Reading, Sums},
};
use crate::{
    answer::{
        Bill, Concern,
        forecast::{
            Account, AccountMonth, Breakdown, ForecastMonth, ForecastOption, OptionKind, Quarter,
            WorkloadChecks,
        },
    },
    check::CheckStatus,
    evaluate::Evaluation,
    words,
};

impl Add for Breakdown {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            usage: self.usage + other.usage,
            fees: self.fees + other.fees,
            offers: self.offers + other.offers,
            own_costs: self.own_costs + other.own_costs,
            moving: self.moving + other.moving,
        }
    }
}

fn added(parts: impl IntoIterator<Item = Breakdown>) -> Breakdown {
    let zero = Usd::ZERO.to_cents();
    let nothing = Breakdown { usage: zero, fees: zero, offers: zero, own_costs: zero, moving: zero };
    parts.into_iter().fold(nothing, Breakdown::add)
}

impl<'a> Market<'a> {
    /// What compares it with the other options is left for the caller. Only the first gets all its evidence.
    pub fn option(&self, placement: &[Lease], is_first: bool) -> ForecastOption {
        let (query, kind) = (self.setting.query, self.kind_of(placement));
        let (figure, months) = (self.figure_of(placement, Reading::First), self.budget(placement));
        let offers =
            Vec::from_iter(placement.iter().filter_map(|lease| Some(query.offers[lease.offer?].id.clone())));
        let seller =
            |one: usize| placement.iter().find(|lease| lease.set >> one & 1 == 1).map(|lease| lease.offering);
        let assigned =
            |one: usize| Some((query.workloads[one].name.clone(), self.offerings[seller(one)?].id.clone()));
        let has_months = is_first || kind == OptionKind::Stay || !offers.is_empty();
        let reading = self.shown_reading(placement);
        let mut leases = placement.to_vec();
        leases.sort_by_key(|lease| lease.set.trailing_zeros());
        ForecastOption {
            kind,
            offer: offers.first().cloned(),
            offers,
            assignment: members(self.everyone()).filter_map(assigned).collect(),
            label: self.label(placement),
            fit: self.grade_of(placement).fit(),
            concerns: leases.iter().flat_map(|&lease| self.concerns(lease)).collect(),
            quarters: months
                .chunk_by(|one, other| one.month.quarter() == other.month.quarter())
                .map(quarter)
                .collect(),
            total: figure.total,
            low: self.total_of(placement, Reading::Low),
            high: self.figure_of(placement, Reading::High).total,
            amount: figure.amount,
            breakdown: added(months.iter().map(|month| month.breakdown)),
            months,
            slower: figure,
            faster: figure,
            saving: None,
            payback: None,
            why_not: None,
            accounts: leases
                .iter()
                .map(|&lease| self.describe(lease, has_months.then_some(reading), is_first))
                .collect(),
        }
    }

    pub fn label(&self, placement: &[Lease]) -> String {
        let query = self.setting.query;
        let mut leases = placement.to_vec();
        leases.sort_by_key(|lease| lease.set.trailing_zeros());
        let accounts = Vec::from_iter(leases.iter().map(|lease| {
            words::forecast::Tenancy {
                name: &self.offerings[lease.offering].name,
                workloads: members(lease.set).map(|one| query.workloads[one].name.as_str()).collect(),
                joining: (self.movers(*lease).filter(|_| self.users_of(lease.offering) & lease.set != 0))
                    .map(|one| query.workloads[one].name.as_str())
                    .collect(),
                offer: lease.offer.map(|offer| query.offers[offer].id.as_str()),
            }
        }));
        words::forecast::label(
            self.kind_of(placement),
            &accounts,
            self.incumbents.iter().any(Option::is_some),
        )
    }

    fn budget(&self, placement: &[Lease]) -> Vec<ForecastMonth> {
        let reading = self.shown_reading(placement);
        let breakdowns = |reading| {
            let paid = Vec::from_iter(placement.iter().map(|&lease| self.ledger(lease, reading).paid));
            Vec::from_iter(self.months().map(|month| {
                let of_leases = placement.iter().zip(&paid).map(|(&lease, paid)| {
                    let sums = self.list_sums(lease, month);
                    let (invoice, own_costs) = (sums.invoice(reading), sums.own);
                    let fees = (sums.fees + sums.top_up).to_cents().min(invoice);
                    Breakdown {
                        usage: invoice - fees,
                        fees,
                        offers: paid[month] - invoice,
                        own_costs,
                        moving: Usd::ZERO,
                    }
                });
                let (own_costs, moving) =
                    (self.vendor_cost(placement), self.moving_cost_in(placement, month));
                added(of_leases.chain([Breakdown { own_costs, moving, ..Breakdown::default() }]))
            }))
        };
        let amount =
            |parts: Breakdown| parts.usage + parts.fees + parts.offers + parts.own_costs + parts.moving;
        let both = breakdowns(reading).into_iter().zip(breakdowns(Reading::First));
        let month = |(month, (breakdown, first))| ForecastMonth {
            month: self.setting.query.horizon.start.plus(month),
            total: placement.iter().all(|&lease| self.is_settled(lease, month)).then_some(amount(first)),
            amount: amount(breakdown),
            breakdown,
        };
        both.enumerate().map(month).collect()
    }

    fn list_sums(&self, lease: Lease, month: usize) -> Sums {
        let months = self.months_of(lease.unsigned());
        months.get(month).and_then(Option::as_ref).map(|billed| billed.sums).unwrap_or_default()
    }

    /// Whether the month's payment is known. Under a commitment or credit it depends on the term's earlier months.
    fn is_settled(&self, lease: Lease, month: usize) -> bool {
        let offer = self.offer_of(lease);
        let carries = offer.filter(|offer| offer.commit.max(offer.credit) > Usd::ZERO);
        let term = carries.and_then(|offer| offer.terms.iter().find(|term| term.contains(&month)));
        (term.map_or(month, |term| term.start)..=month)
            .all(|month| !self.list_sums(lease, month).is_lower_bound)
    }

    fn describe(&self, lease: Lease, months: Option<Reading>, is_first: bool) -> Account {
        let (query, offering) = (self.setting.query, &self.offerings[lease.offering]);
        let checks = members(lease.set).filter_map(|one| {
            let worst = self.worst_month(lease, one)?;
            let (inputs, evaluation) = (self.inputs(one, worst.month), worst.of(one)?);
            let shown =
                evaluation.required.iter().filter(|finding| is_first || finding.status != CheckStatus::Met);
            Some(WorkloadChecks {
                workload: query.workloads[one].name.clone(),
                month: query.horizon.start.plus(worst.month),
                runtime: evaluation.configuration.id(Dimension::Runtime).map(str::to_owned),
                region: evaluation.configuration.id(Dimension::Region).map(str::to_owned),
                checks: shown.map(|finding| words::check(inputs, evaluation, finding)).collect(),
            })
        });
        Account {
            offering: offering.id.clone(),
            name: offering.name.clone(),
            workloads: members(lease.set).map(|one| query.workloads[one].name.clone()).collect(),
            offer: lease.offer.map(|offer| query.offers[offer].id.clone()),
            events: self.events(lease),
            months: months.map(|reading| self.account_months(lease, reading)).unwrap_or_default(),
            bills: if is_first { self.bills(lease) } else { Vec::new() },
            checks: checks.collect(),
        }
    }

    /// The first month in which it fails a check, or else the last of those in which it does worst.
    pub fn worst_month(&self, lease: Lease, workload: usize) -> Option<Snapshot<'a>> {
        let months = self.months_of(lease);
        let graded = months.iter().enumerate().filter_map(|(month, billed)| {
            let (billed, position) =
                (billed.as_ref()?, self.running(lease.set, month).position(|one| one == workload)?);
            Some((billed.standings[position].whole(), month, billed))
        });
        let (_, month, billed) = graded.max_by_key(|&(grade, month, _)| {
            let earliest = grade.falls_short().then_some(std::cmp::Reverse(month));
            (grade.fit(), earliest, grade, month)
        })?;
        self.snapshot(lease, month, billed)
    }

    fn concerns(&self, lease: Lease) -> Vec<Concern> {
        let (mut all, name) = (Vec::new(), &self.offerings[lease.offering].name);
        for one in members(lease.set) {
            let worst = self.worst_month(lease, one);
            let evaluation = worst.as_ref().and_then(|worst| worst.of(one));
            for concern in evaluation.into_iter().flat_map(|found| words::concerns(found, &found.concerns)) {
                let concern = Concern { text: format!("{name}: {}", concern.text), ..concern };
                all.extend((!all.contains(&concern)).then_some(concern));
            }
        }
        all
    }

    fn bills(&self, lease: Lease) -> Vec<Bill> {
        let months = self.months_of(lease);
        let mut active =
            months.iter().enumerate().filter_map(|(month, billed)| Some((month, billed.as_ref()?)));
        let bill = |(month, billed): (usize, &Billed)| {
            let mut shared = self.snapshot(lease, month, billed)?.shared;
            let sizes = shared.evaluations.iter().flat_map(|evaluation| words::bill(evaluation).sizes);
            let sizes = Vec::from_iter(indexmap::IndexSet::<_>::from_iter(sizes));
            let bill =
                words::bill(&Evaluation { cost: shared.cost, ..shared.evaluations.swap_remove(shared.lead) });
            let month = Some(self.setting.query.horizon.start.plus(month).to_string());
            let bill = if billed.sums.is_lower_bound && bill.total.is_some() {
                words::forecast::plans::outgrown(bill)
            } else {
                bill
            };
            Some(Bill { month, sizes, idle: None, per_session: None, ..bill })
        };
        [active.next(), active.next_back()].into_iter().flatten().filter_map(bill).collect()
    }

    fn account_months(&self, lease: Lease, reading: Reading) -> Vec<AccountMonth> {
        let (query, list) = (self.setting.query, lease.unsigned());
        let (months, paid) = (self.months_of(list), self.ledger(lease, reading).paid);
        let [list, discounted] = [list, lease].map(|lease| self.invoices(lease, reading));
        let of_month = |(month, billed): (usize, &Option<Billed>)| {
            let seating = billed
                .as_ref()
                .and_then(|billed| self.seating(lease.offering, lease.set, month, billed.plan));
            let (seating, sums) = (seating.unwrap_or_default(), self.list_sums(lease, month));
            let term = |key| {
                let claims =
                    seating.iter().filter_map(|(_, seat)| seat.configuration.fact(key).survivors().next());
                Usd(claims.filter_map(|claim| claim.value.amount()).max().unwrap_or_default())
            };
            // Tiers make the account's use cost less than the sum of its parts, which all then share.
            let apart = Usd::sum(seating.iter().map(|(_, seat)| seat.sums.usage));
            let together = sums.usage.0.checked_div(apart.0).unwrap_or(Decimal::ONE);
            let shares = seating.iter().map(|&(one, seat)| {
                (query.workloads[one].name.clone(), seat.sums.usage.times(together).to_cents())
            });
            AccountMonth {
                month: query.horizon.start.plus(month),
                plan: seating.first().and_then(|(_, seat)| words::plan_name(&seat.configuration)),
                usage: IndexMap::from_iter(shares),
                allowances: sums.allowances.to_cents(),
                credit: term(Key::MonthlyCredit),
                fees: sums.fees.to_cents(),
                minimum: term(Key::Minimum),
                own_costs: sums.own,
                list: list[month].to_cents(),
                discounted: discounted[month].to_cents(),
                paid: paid[month].to_cents(),
                is_lower_bound: sums.is_lower_bound,
            }
        };
        months.iter().enumerate().map(of_month).collect()
    }
}

fn quarter(months: &[ForecastMonth]) -> Quarter {
    Quarter {
        quarter: months[0].month.quarter(),
        months: months.len(),
        total: months.iter().map(|month| month.total).collect::<Option<Vec<_>>>().map(Usd::sum),
        amount: Usd::sum(months.iter().map(|month| month.amount)),
        breakdown: added(months.iter().map(|month| month.breakdown)),
    }
}
