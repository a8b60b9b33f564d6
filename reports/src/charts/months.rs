//! A column for each month of a forecast, a line for what it is set against, and the totals beside them.

use chrono::Datelike;
use rust_decimal::prelude::ToPrimitive;
use sanderling_advisor::{forecasts::Figure, query::forecast::Month};
use sanderling_catalog::units::Usd;

use super::{
    scale::{Scale, dollars},
    svg::{Canvas, Legend, Shape, Svg, width_of},
};

/// On a page, the whole chart is always this high, since the memo has to fit.
const HEIGHT: f64 = 150.0;
const TOTALS_WIDTH: f64 = 250.0;
const TOTAL_ROW: f64 = 30.0;

pub struct Series {
    pub name: &'static str,
    pub months: Vec<MonthCost>,
    pub total: Figure,
}

pub struct MonthCost {
    pub month: Month,
    pub amount: Usd,
    /// The part of the amount that is the cost of moving.
    pub moving: Usd,
    pub is_lower_bound: bool,
}

fn float(amount: Usd) -> f64 {
    amount.0.to_f64().unwrap_or_default()
}

/// `growth` is the total at slower growth and at faster, which a forecast does not give by month.
pub fn cost_by_month(
    ours: &Series,
    baseline: Option<&Series>,
    growth: Option<[Figure; 2]>,
) -> Option<String> {
    let all = || [ours].into_iter().chain(baseline).flat_map(|series| &series.months);
    let most = all().map(|month| float(month.amount)).fold(0.0, f64::max);
    let totals = [
        growth.map(|[slower, _]| ("Slower growth", slower, "part-4")),
        Some((ours.name, ours.total, "part-0")),
        growth.map(|[_, faster]| ("Faster growth", faster, "part-4")),
        baseline.map(|series| (series.name, series.total, "part-6")),
    ];
    let totals = Vec::from_iter(totals.into_iter().flatten());
    let spoken = Vec::from_iter(totals.iter().map(|(name, total, _)| format!("{name}: {}", total.shown())));
    let spoken = format!("Cost by month. In all, {}.", spoken.join("; "));
    let has_totals = totals.len() > 1;

    let draw = |canvas: Canvas| {
        let mut svg = Svg::default();
        let beside = if has_totals { canvas.choose(TOTALS_WIDTH + 22.0, 0.0) } else { 0.0 };
        let right = canvas.width() - beside;
        let top = legend(&mut svg, right, ours, baseline);
        let mut height = canvas.choose(HEIGHT, top + 130.0);
        plot(&mut svg, Scale::linear(most, (height - 20.0, top)), right, ours, baseline);
        if has_totals {
            let (left, top) = canvas.choose((canvas.width() - TOTALS_WIDTH, 9.0), (0.0, height + 14.0));
            height = height.max(in_all(&mut svg, (left, canvas.width()), top, &totals));
        }
        Some(svg.finish(canvas, height, &spoken))
    };
    // One column alone would compare nothing.
    let is_telling = most > 0.0 && (has_totals || ours.months.len() > 1);
    is_telling.then(|| Canvas::draw_each(draw)).flatten()
}

/// Gives the top of the plot.
fn legend(svg: &mut Svg, width: f64, ours: &Series, baseline: Option<&Series>) -> f64 {
    let mut legend = Legend::within(width);
    let moves = ours.months.iter().any(|month| month.moving > Usd::ZERO);
    let by_month = format!("{}, by month", ours.name);
    for (class, text) in [("part-0", &*by_month)].into_iter().chain(moves.then_some(("part-5", "Moving"))) {
        let (x, y) = legend.add(svg, 10.0, text);
        svg.rect(class, (x, y - 5.0), (10.0, 10.0), text);
    }
    if let Some(baseline) = baseline {
        let (x, y) = legend.add(svg, 16.0, baseline.name);
        svg.polyline("curve series-1", &[(x, y), (x + 16.0, y)]);
        svg.marker("point series-1", Shape::Circle, (x + 8.0, y), 2.5);
    }
    if [ours].into_iter().chain(baseline).flat_map(|series| &series.months).any(|month| month.is_lower_bound)
    {
        let (x, y) = legend.add(svg, 10.0, "At least");
        svg.marker("ring", Shape::Triangle, (x + 5.0, y), 3.5);
    }
    legend.bottom()
}

fn plot(svg: &mut Svg, scale: Scale, right: f64, ours: &Series, baseline: Option<&Series>) {
    let (ticks, bottom) = (scale.ticks(), scale.at(0.0));
    let left = ticks.iter().map(|&tick| width_of(&dollars(tick))).fold(0.0, f64::max) + 6.0;
    for tick in ticks {
        let y = scale.at(tick);
        svg.line(if tick == 0.0 { "axis" } else { "grid" }, (left, y), (right, y));
        svg.text("note end", (left - 6.0, y), &dollars(tick));
    }
    let step = (right - left) / ours.months.len() as f64;
    let middle = |index: usize| left + step * (index as f64 + 0.5);
    let (width, marker) = ((step * 0.72).min(48.0), (step * 0.3).min(3.5));
    let is_short = ours.months.len() <= 12;
    let room = if is_short { 28.0 } else { 58.0 };
    let every = [1, 2, 3, 6, 12].into_iter().find(|&months| step * months as f64 >= room).unwrap_or(24);

    for (index, month) in ours.months.iter().enumerate() {
        let (x, top) = (middle(index) - width / 2.0, scale.at(float(month.amount)));
        let running = scale.at(float(month.amount - month.moving));
        let figure = Figure { total: (!month.is_lower_bound).then_some(month.amount), amount: month.amount };
        let tip = format!("{}: {}", month.month.name(), figure.shown());
        let class = if month.is_lower_bound { "part-1" } else { "part-0" };
        svg.rect(class, (x, running), (width, bottom - running), &tip);
        if month.moving > Usd::ZERO {
            svg.rect("part-5", (x, top), (width, running - top), &tip);
        }
        if month.is_lower_bound {
            svg.marker("ring", Shape::Triangle, (middle(index), top - marker - 2.0), marker);
        }
        if index % every == 0 {
            let day = month.month.first_day();
            let name = if is_short {
                day.format("%b").to_string()
            } else {
                format!("{} {}", day.format("%b"), day.year())
            };
            svg.text("note middle", (middle(index), bottom + 11.0), &name);
        }
    }

    let months = baseline.map_or(&[][..], |series| &series.months);
    let place = |(index, month): (usize, &MonthCost)| (middle(index), scale.at(float(month.amount)));
    let places = Vec::from_iter(months.iter().enumerate().map(place));
    if places.len() > 1 {
        svg.polyline("curve series-1", &places);
    }
    for (month, place) in months.iter().zip(places) {
        if month.is_lower_bound {
            svg.marker("hollow", Shape::Triangle, place, marker);
        } else {
            svg.marker("point series-1", Shape::Circle, place, marker.min(2.5));
        }
    }
}

/// A bar for each total, under its name and figure. Gives where they end.
fn in_all(svg: &mut Svg, (left, right): (f64, f64), top: f64, totals: &[(&str, Figure, &str)]) -> f64 {
    svg.text("note", (left, top), "In all");
    let most = totals.iter().map(|(_, total, _)| float(total.amount)).fold(f64::MIN_POSITIVE, f64::max);
    let mut y = top + 20.0;
    for &(name, total, class) in totals {
        let (figure, length) = (total.shown(), float(total.amount) / most * (right - left));
        svg.rect(class, (left, y + 8.0), (length, 7.0), &format!("{name}: {figure}"));
        svg.text("value end", (right, y), &figure);
        svg.text("note", (left, y), name);
        y += TOTAL_ROW;
    }
    y - 8.0
}
