use sanderling_advisor::{Bill, CheckStatus};

use super::{Entry, Writer, configuration};
use crate::{
    reading::{is_lump_sum, is_range},
    text::{finding, money, quantity, sentence},
    view::{Block, Cell, Layout, Section, Table},
    workbook::LiveBill,
};

impl<'a> Writer<'a> {
    /// The contenders' bills, and the incumbent's if it is not among them.
    fn billed(&self) -> Vec<(Entry<'a>, &'a Bill)> {
        let incumbent = self.answer.explanation.incumbent.as_ref().map(|incumbent| &incumbent.bill);
        let with_bill = |entry: Entry<'a>| {
            Some((entry, entry.bill.or(incumbent.filter(|bill| bill.offering == entry.id))?))
        };
        self.every_entry().filter_map(with_bill).collect()
    }

    pub(super) fn bills(&mut self) -> Section {
        let blocks = self.billed().into_iter().map(|(entry, bill)| self.bill(entry, bill)).collect();
        let lead = "One month at published prices, in US dollars, before tax.";
        Section::new("bills", "Itemised bills", lead, blocks)
    }

    fn bill(&mut self, entry: Entry<'_>, bill: &Bill) -> Block {
        let mut table =
            Table::new(Layout::Bill, ["Item", "Quantity", "Unit", "Rate", "Amount"]).with_numbers([1, 3, 4]);
        for line in &bill.shown_lines() {
            let unless_lump_sum =
                |text: String| Cell::new(if is_lump_sum(line) { String::new() } else { text });
            table.push([
                Cell::new(&line.label)
                    .citing(self.sources.cite(&line.sources))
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
        let range = is_range(bill).then(|| format!("{} as sources disagree", bill.range()));
        table
            .push(row(Cell::new("Total").noting(range), bill.total.map_or_else(|| bill.range(), money)))
            .is_strong = true;

        let mut items: Vec<Cell> = bill.idle_remark().iter().chain(&bill.notes).map(Cell::new).collect();
        items.extend(self.own_prices(bill).map(|own| Cell::new(format!("{own}."))));
        let quote = self.quotes.iter().find(|quote| quote.bill.offering == entry.id);
        for check in
            quote.iter().flat_map(|quote| &quote.checks).filter(|check| check.status == CheckStatus::Failed)
        {
            let text = format!("{}.", finding(check));
            items.push(Cell::new(text).labelled("Does not fit").citing(self.cite_check(check)));
        }
        let others = entry.ranked.iter().flat_map(|candidate| &candidate.other_plans);
        for (plan, check) in others
            .filter_map(|other| Some((&other.plan, other.checks.iter().max_by_key(|check| check.status)?)))
        {
            let text = format!("{}: {}.", check.asked, super::split_remark(&check.offered).0);
            items.push(Cell::new(text).labelled(format!("Not {plan}")).citing(self.cite_check(check)));
        }
        let heading = match entry.ranked {
            Some(candidate) => format!("{}. {}", candidate.rank, entry.name),
            None => format!("{} (ruled out)", entry.name),
        };
        Block { items, ..Block::table(table) }.headed(heading).captioned(sentence(&configuration(bill)))
    }

    pub fn live_bills(&mut self) -> Vec<LiveBill> {
        let billed = self.billed();
        let live = |(entry, bill): (Entry<'_>, &Bill)| {
            let terms = self.offering(entry.id).map(|offering| (offering, self.setting(offering, bill)));
            LiveBill::new(bill, entry.mark().word, configuration(bill), terms, |ids| self.sources.cite(ids))
        };
        billed.into_iter().map(live).collect()
    }
}
