//! The first sheet: the live totals, above the inputs that they follow.

use rust_xlsxwriter::FormatAlign;
use sanderling_advisor::forecasts::{Forecast, OfferVerdict};

use super::{
    LiveOption, Written,
    grid::{cost, money_width},
    inputs::Inputs,
    months::{Costs, PARTS, quarters, staying},
    volumes::Volumes,
};
use crate::{
    text::{counted, sentence},
    workbook::{
        expr::Expr,
        sheet::{MONEY, Sheet, number, strong},
    },
};

const CHANGED: &str = "Inputs have been changed. The live figures follow them; the sentence above does not.";
const UNCHANGED: &str = "Every input is as forecast.";
const ABOVE_PLAN: &str = "Warning: a month's peak is above the planned one (see Volumes), so its plan may no longer \
                          hold and the cost may be higher. Run the forecast again.";
const WITHIN_PLAN: &str = "No month's peak is above the planned one.";
const OFFER_LOSES: &str = "Warning: with these inputs an advised offer loses money (see Offers). Run the forecast \
                           again before you sign.";
const NO_OFFER_LOSES: &str = "No change has made an advised offer lose money.";
const OVERTAKEN: &str = "Warning: with these inputs another option has become cheaper than option 1 (see Options). \
                         Run the forecast again.";
const NOT_OVERTAKEN: &str = "No change has made another option below cheaper than option 1.";
const SAVES_AT_LEAST: &str = r#""at least "$#,##0.00;"at least "-$#,##0.00"#;
/// Those that every workbook has.
const ALERTS: u32 = 2;
/// A table's heading, the space above it, and its header.
const ABOVE_ROWS: u32 = 3;
const NOT_LIVE: [&str; 4] = [
    "Plans, quotas and price tiers stay as forecast, and so do the choice of option, their order and every sentence. \
     At another volume, another plan or option may be needed, or be cheaper: run the forecast again to see.",
    "Use follows volume in proportion, at the forecast's average price for that month. Allowances, a plan's own \
     discount, fees (even those that are a share of use), minimums and your own hosts and labour keep the \
     forecast's dollar amounts.",
    "A figure that says \"at least\" is a lower bound: part of the cost has no published price. A disputed price \
     takes its first reading, or its lowest in a lower bound.",
    "Where a formula does not give the forecast's own figure, as through rounding, the remainder is on a fixed line \
     above it.",
];

pub struct Budget<'a> {
    pub sheet: Sheet,
    forecast: &'a Forecast,
    /// The first of the rows that are kept for the totals, which can only be written last.
    kept: u32,
}

/// The offers that have a live option, each with that option's position.
fn live_offers<'a>(forecast: &'a Forecast, options: &[LiveOption]) -> Vec<(&'a OfferVerdict, usize)> {
    let with_option = |offer: &'a OfferVerdict| {
        Some((offer, options.iter().position(|live| Some(live.position) == offer.option)?))
    };
    forecast.offers.iter().filter_map(with_option).collect()
}

fn advises_an_offer(forecast: &Forecast) -> bool {
    forecast.offers.iter().any(|offer| offer.advised)
}

/// Above zero once any of these is negative that is not as forecast.
fn turned_negative(margins: impl Iterator<Item = Expr>) -> Expr {
    let margins = margins.map(|margin| margin.round(2)).filter(|margin| margin.value >= 0.0);
    margins.map(|margin| Expr::whole(0).if_above(margin, Expr::whole(1), Expr::whole(0))).sum()
}

impl<'a> Budget<'a> {
    /// Leaves the sheet where the inputs go.
    pub fn begin(forecast: &'a Forecast, options: &[LiveOption], notices: &[String]) -> Written<Self> {
        let mut sheet = Sheet::new("Budget")?;
        let mut widths = [money_width(forecast).max(16.0); PARTS.len() + 2];
        widths[0] = 52.0;
        sheet.widths(&widths)?;
        sheet.title(forecast.title.as_deref().unwrap_or("Sandbox forecast"))?;
        let (start, end, catalog) = (forecast.start.name(), forecast.end.name(), &forecast.catalog);
        let (day, digest) = (forecast.as_of.format("%-d %B %Y"), catalog.short_digest());
        sheet.paragraph(&format!(
            "{start} to {end}, in US dollars. As of {day}, from catalog {} ({digest}).",
            catalog.version
        ))?;
        notices.iter().try_for_each(|notice| sheet.paragraph(notice))?;
        sheet.paragraph(&format!("As forecast: {}", forecast.headline))?;
        let kept = sheet.row;
        let tables = [options.len(), live_offers(forecast, options).len()];
        sheet.row += ALERTS + u32::from(advises_an_offer(forecast)) + u32::from(options.len() > 1);
        sheet.row +=
            tables.iter().filter(|&&rows| rows > 0).map(|&rows| ABOVE_ROWS + rows as u32).sum::<u32>();
        Ok(Self { sheet, forecast, kept })
    }

    pub fn finish(mut self, inputs: &Inputs, volumes: &Volumes, costs: &[Costs]) -> Written<Sheet> {
        costs.first().map_or(Ok(()), |first| self.quarters(first))?;
        self.sheet.heading("What is not live")?;
        NOT_LIVE.iter().try_for_each(|text| self.sheet.paragraph(text))?;
        if self.forecast.options.len() > costs.len() {
            self.sheet.paragraph("The other options are on the Decision sheet, as forecast.")?;
        }
        self.sheet.row = self.kept;
        self.sheet.alert(&(inputs.changed.clone() + volumes.changed.clone()), CHANGED, UNCHANGED)?;
        self.sheet.alert(&volumes.above_plan, ABOVE_PLAN, WITHIN_PLAN)?;
        if advises_an_offer(self.forecast) {
            let taken = costs.iter().take(1).flat_map(|first| &first.offers);
            let savings = taken.map(|offer| offer.saving.clone());
            self.sheet.alert(&turned_negative(savings), OFFER_LOSES, NO_OFFER_LOSES)?;
        }
        if let [first, others @ ..] = costs
            && !others.is_empty()
        {
            let margins = others.iter().map(|other| other.total.total() - first.total.total());
            self.sheet.alert(&turned_negative(margins), OVERTAKEN, NOT_OVERTAKEN)?;
        }
        self.options(costs)?;
        self.offers(costs)?;
        Ok(self.sheet)
    }

    fn header(&mut self, heading: &str, label: &str, figures: &[&str]) -> Written<()> {
        self.sheet.heading(heading)?;
        self.sheet.header([(label, false)].into_iter().chain(figures.iter().map(|&figure| (figure, true))))
    }

    fn options(&mut self, all: &[Costs]) -> Written<()> {
        if !all.is_empty() {
            let figures = ["Total, live", "As forecast", "Change", "Saving against staying", "Requirements"];
            self.header("Options", "Option", &figures)?;
        }
        for costs in all {
            let (sheet, option) = (&mut self.sheet, costs.live.option);
            let format = number(cost(option.total.is_none()));
            let total = sheet.formula(1, &costs.total.total(), &format.clone().set_bold())?;
            let planned = sheet.figure(2, option.amount.0.as_f64(), &format)?;
            sheet.formula(3, &(total.clone() - planned).round(2), &number(MONEY))?;
            if let Some(staying) = staying(self.forecast, option, all) {
                let format = number(if staying.live.option.total.is_some() { MONEY } else { SAVES_AT_LEAST });
                sheet.formula(4, &(staying.total.total() - total).round(2), &format)?;
            } else {
                let why = if option.saving.is_none() && option.total.is_none() { "unknown" } else { "n/a" };
                sheet.text(4, why, &number(MONEY).set_align(FormatAlign::Right))?;
            }
            sheet
                .texts([(0, costs.live.title().as_str(), false), (5, &sentence(option.fit.label()), true)])?;
        }
        Ok(())
    }

    fn offers(&mut self, all: &[Costs]) -> Written<()> {
        let offers = live_offers(self.forecast, &Vec::from_iter(all.iter().map(|costs| costs.live)));
        if !offers.is_empty() {
            self.header("Offers", "Offer", &["Saving against no offer", "Shortfall", "Credit that expires"])?;
        }
        for (verdict, position) in offers {
            let costs = &all[position];
            for offer in costs.offers.iter().filter(|offer| offer.id == verdict.id) {
                for (column, figure) in (1..).zip([&offer.saving, &offer.shortfall, &offer.expired]) {
                    self.sheet.formula(column, figure, &number(MONEY))?;
                }
            }
            let caveat = if verdict.is_partly_priced { ", on published prices only" } else { "" };
            let label = format!("{}, in option {}{caveat}", verdict.id, costs.live.position + 1);
            self.sheet.texts([(0, label.as_str(), false)])?;
        }
        Ok(())
    }

    fn quarters(&mut self, costs: &Costs) -> Written<()> {
        let option = costs.live.option;
        self.header("Option 1, by quarter", "Quarter", &[&["Total"], &PARTS[..]].concat())?;
        for (quarter, months) in quarters(option) {
            self.sheet.formula(
                1,
                &costs.total.over(months.clone()),
                &number(cost(quarter.total.is_none())),
            )?;
            for (column, part) in (2..).zip(&costs.parts) {
                self.sheet.formula(column, &part.over(months.clone()), &number(MONEY))?;
            }
            let label = match quarter.months {
                3 => quarter.quarter.clone(),
                months => format!("{} ({})", quarter.quarter, counted(months, "month")),
            };
            self.sheet.texts([(0, label.as_str(), false)])?;
        }
        self.sheet.formula(
            1,
            &costs.total.total(),
            &strong().set_num_format(cost(option.total.is_none())),
        )?;
        for (column, part) in (2..).zip(&costs.parts) {
            self.sheet.formula(column, &part.total(), &strong().set_num_format(MONEY))?;
        }
        self.sheet.strong_label("Total")
    }
}
