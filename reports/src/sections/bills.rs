use sanderling_advisor::{Bill, Check, CheckStatus};

use super::{Entry, Writer, configuration};
use crate::{
    advised::{is_in_use, is_same_bill, remarks, roles, unranked_bill_today},
    reading::{is_lump_sum, why_a_range},
    sources::Sources,
    text::{marked, money, quantity, sentence},
    view::{Block, Cell, Layout, Section, Table},
    workbook::LiveBill,
};

impl<'a> Writer<'a> {
    /// The contenders' bills, and today's if it is not among them.
    fn billed(&self) -> Vec<(Entry<'a>, &'a Bill)> {
        let today = unranked_bill_today(self.answer);
        let bills = |entry: Entry<'a>| {
            let is_new = |bill: &&Bill| entry.bill.is_none_or(|own| !is_same_bill(own, bill));
            let today = today.filter(|bill| bill.offering == entry.id).filter(is_new);
            entry.bill.into_iter().chain(today).map(move |bill| (entry, bill))
        };
        self.every_entry().flat_map(bills).collect()
    }

    pub(super) fn bills(&mut self) -> Section {
        let blocks = self.billed().into_iter().map(|(entry, bill)| self.bill(entry, bill)).collect();
        let lead = "One month at published prices, in US dollars, before tax.";
        Section::new("bills", "Itemised bills", lead, blocks)
    }

    fn bill(&mut self, entry: Entry<'_>, bill: &Bill) -> Block {
        let table = itemised(bill, &mut self.sources);
        let mut items: Vec<Cell> = bill.idle_remark().iter().chain(&bill.notes).map(Cell::new).collect();
        items.extend(self.own_prices(bill).map(|own| Cell::new(format!("{own}."))));
        let quote = self.quotes.iter().find(|quote| quote.bill.offering == entry.id);
        for check in
            quote.iter().flat_map(|quote| &quote.checks).filter(|check| check.status == CheckStatus::Failed)
        {
            items.push(self.shortfall_cell(check).labelled("Does not fit"));
        }
        let as_ranked = entry.ranked.filter(|candidate| is_same_bill(&candidate.bill, bill));
        let others = as_ranked.iter().flat_map(|candidate| &candidate.other_plans);
        for (plan, check) in others
            .filter_map(|other| Some((&other.plan, other.checks.iter().max_by_key(|check| check.status)?)))
        {
            let gist = Check { offered: super::split_remark(&check.offered).0.to_owned(), ..check.clone() };
            items.push(self.shortfall_cell(&gist).labelled(format!("Not {plan}")));
        }
        let roles = roles(self.answer, bill).join(", ");
        let heading = match as_ranked {
            Some(candidate) if roles.is_empty() => format!("{}. {}", candidate.rank, entry.name),
            Some(candidate) => format!("{}. {} ({roles})", candidate.rank, entry.name),
            None if roles.is_empty() => format!("{} (ruled out)", entry.name),
            None => format!("{} ({roles})", entry.name),
        };
        Block { items, ..Block::table(table) }
            .headed(heading)
            .captioned(sentence(&configuration(bill, self.offering(entry.id))))
    }

    pub fn live_bills(&mut self) -> Vec<LiveBill> {
        let billed = self.billed();
        let live = |(entry, bill): (Entry<'_>, &Bill)| {
            let terms = self.offering(entry.id).map(|offering| (offering, self.setting(offering, bill)));
            let mark = if is_in_use(self.answer, bill) { self.incumbent_mark() } else { entry.mark() };
            let about = [configuration(bill, self.offering(entry.id)), remarks(self.answer, bill).join(", ")];
            let about = Vec::from_iter(about.into_iter().filter(|piece| !piece.is_empty())).join(" · ");
            LiveBill::new(bill, mark.word, about, terms, |ids| self.sources.cite(ids))
        };
        billed.into_iter().map(live).collect()
    }
}

pub fn itemised(bill: &Bill, sources: &mut Sources<'_>) -> Table {
    let mut table =
        Table::new(Layout::Bill, ["Item", "Quantity", "Unit", "Rate", "Amount"]).with_numbers([1, 3, 4]);
    for line in &bill.shown_lines() {
        let unless_lump_sum = |text: String| Cell::new(if is_lump_sum(line) { String::new() } else { text });
        table.push([
            Cell::new(&line.label)
                .citing(sources.cite(&line.sources))
                .noting(line.note.as_deref().map(sentence)),
            unless_lump_sum(quantity(line.quantity)),
            unless_lump_sum(line.unit.clone()),
            unless_lump_sum(line.shown_rate()),
            Cell::new(money(line.amount)),
        ]);
    }
    let row = |item: Cell, amount: String| {
        [item, Cell::default(), Cell::default(), Cell::default(), Cell::new(amount)]
    };
    for what in &bill.unpriced {
        table.push(row(Cell::new(what), "unpriced".to_owned()));
    }
    let range = why_a_range(bill).map(|cause| format!("{} as {cause}", bill.range()));
    table
        .push(row(
            Cell::new("Total").noting(range),
            bill.total.map_or_else(|| bill.range(), |total| marked(bill, money(total))),
        ))
        .is_strong = true;
    table
}
