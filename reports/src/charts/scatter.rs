//! Cost against time: a month's against a latency, or a run's against its length.

use rust_decimal::prelude::ToPrimitive;
use sanderling_advisor::{Answer, JobPoint, ParetoPoint, Timing, run_time};

use super::{
    labels::{self, Area},
    scale::{Scale, dollars, time},
    svg::{Canvas, LONGEST_NAME, Legend, Shape, Svg, room_beside, shorten, width_of},
};
use crate::{
    advised::{Advised, ranked},
    job::is_point_of,
    text::{millis, round_money},
};

const LEFT: f64 = 56.0;

/// A capital is this much wider than the average character.
const CAPITAL_EXTRA: f64 = 3.0;
/// With more points and intervals than this, the plot is taller.
const FEW_POINTS: usize = 8;
/// How far the ends of an interval reach above and below its line.
const CAP: f64 = 3.0;

struct Scatter<'a> {
    points: Vec<Point<'a>>,
    /// What a screen reader says first.
    title: String,
    /// Under the axis of time.
    across: String,
    /// Above the axis of cost, where the heading does not say what it is.
    up: Option<&'static str>,
}

struct Point<'a> {
    name: &'a str,
    ms: f64,
    interval_ms: Option<(f64, f64)>,
    cost: f64,
    shown_cost: String,
    shown_time: String,
    is_on_front: bool,
    is_advised: bool,
}

/// The ranked offerings that have a price and a median, with the line of those that nothing beats on both.
pub fn cost_against_latency(answer: &Answer) -> Option<String> {
    let pareto = &answer.explanation.pareto;
    let operation = pareto.operation.label();
    let scatter = Scatter {
        points: pareto.points.iter().map(|point| Point::of_latency(answer, point)).collect(),
        title: format!("Monthly cost against time to {operation}"),
        across: format!("Median time to {operation}, logarithmic scale"),
        up: None,
    };
    scatter.draw_each()
}

/// The same for one run of the query's job, with the interval of each time.
pub fn cost_against_run_time(answer: &Answer) -> Option<String> {
    let scatter = Scatter {
        points: answer.job.as_ref()?.runs.iter().filter_map(|point| Point::of_run(answer, point)).collect(),
        title: "Cost a run against time a run".to_owned(),
        across: "Median time a run, logarithmic scale".to_owned(),
        up: Some("Cost a run"),
    };
    scatter.draw_each()
}

impl<'a> Point<'a> {
    fn of_latency(answer: &'a Answer, point: &'a ParetoPoint) -> Self {
        let (found, operation) = (ranked(answer, &point.offering), answer.explanation.pareto.operation);
        let timing = found.and_then(|one| one.timings.iter().find(|timing| timing.operation == operation));
        Self {
            is_advised: Advised::of(answer).is_some_and(|advised| advised.bill.offering == point.offering),
            name: found.map_or(&point.offering, |candidate| &candidate.name),
            ms: point.ms,
            interval_ms: None,
            cost: point.cost.0.to_f64().unwrap_or_default(),
            shown_cost: round_money(point.cost),
            shown_time: timing.map_or_else(|| millis(point.ms), Timing::brief),
            is_on_front: point.on_front,
        }
    }

    fn of_run(answer: &Answer, point: &'a JobPoint) -> Option<Self> {
        let (cost, low, high) = (point.cost?, point.low_seconds, point.high_seconds);
        Some(Self {
            is_advised: Advised::of(answer).is_some_and(|advised| is_point_of(advised.bill, point)),
            name: &point.name,
            ms: point.seconds * 1000.0,
            interval_ms: (low < high).then_some((low * 1000.0, high * 1000.0)),
            cost: cost.0.to_f64()?,
            shown_cost: cost.pretty(),
            shown_time: run_time(point.seconds),
            is_on_front: point.on_front,
        })
    }

    /// The axis gives the time, so the name takes only what qualifies it, such as `burst`.
    fn label(&self, canvas: Canvas) -> String {
        let name = shorten(self.name, canvas.choose(LONGEST_NAME, 16));
        self.shown_time.split_once(", ").map_or_else(|| name.clone(), |(_, how)| format!("{name} ({how})"))
    }
}

impl Scatter<'_> {
    fn draw_each(mut self) -> Option<String> {
        // Letters then run from left to right.
        self.points.sort_by(|a, b| a.ms.total_cmp(&b.ms));
        Canvas::draw_each(|canvas| (self.points.len() > 1).then(|| self.draw(canvas)))
    }

    fn draw(&self, canvas: Canvas) -> String {
        let advised = self.points.iter().position(|point| point.is_advised);
        let (points, mut svg) = (&self.points, Svg::default());
        let top = self.legend(&mut svg, canvas, advised.is_some());
        let crowd = points.len() + points.iter().filter(|point| point.interval_ms.is_some()).count();
        let bottom = if crowd > FEW_POINTS { 420.0 } else { canvas.choose(250.0, 320.0) };
        let (across, up) = self.axes(&mut svg, canvas, (bottom, top));
        let place = |point: &Point<'_>| (across.at(point.ms), up.at(point.cost));
        svg.polyline("open", &Vec::from_iter(points.iter().filter(|point| point.is_on_front).map(place)));

        let intervals = Vec::from_iter(points.iter().filter_map(|point| {
            let ((low, high), y) = (point.interval_ms?, up.at(point.cost));
            Some(Area { left: across.at(low), right: across.at(high), top: y - CAP, bottom: y + CAP })
        }));
        intervals.iter().for_each(|&area| whisker(&mut svg, area));

        let places = Vec::from_iter(points.iter().map(place));
        let plot = Area { left: LEFT, right: canvas.width(), top: top - 14.0, bottom };
        let fit = |texts: &[String], padding: f64| {
            let widths = Vec::from_iter(texts.iter().map(|text| width_of(text) + padding));
            labels::place(&places, &widths, plot, &intervals)
        };
        // Names stand beside their points if all of them can. Otherwise letters do, with a key beneath.
        let names = Vec::from_iter(points.iter().map(|point| point.label(canvas)));
        let has_room = fit(&names, 0.0).iter().all(|label| label.is_some_and(|label| !label.needs_leader));
        let texts = if has_room { names } else { (0..points.len()).map(labels::letters).collect() };
        let labels = fit(&texts, if has_room { 0.0 } else { CAPITAL_EXTRA });

        for (&at, label) in places.iter().zip(&labels) {
            if let Some(label) = label.filter(|label| label.needs_leader) {
                svg.line("axis", at, label.area.nearest_to(at));
            }
        }
        for (label, text) in labels.iter().zip(&texts) {
            label.iter().for_each(|label| svg.text("name middle", label.area.middle(), text));
        }
        for (point, &at) in points.iter().zip(&places) {
            svg.marker(if point.is_on_front { "solid" } else { "hollow" }, Shape::Circle, at, 5.0);
        }
        advised.into_iter().for_each(|index| svg.marker("ring", Shape::Circle, places[index], 8.0));
        let height = if has_room { bottom + 42.0 } else { key(&mut svg, canvas, points, bottom + 56.0) };
        let spoken =
            points.iter().map(|one| format!("{}: {} and {}", one.name, one.shown_cost, one.shown_time));
        svg.finish(canvas, height, &format!("{}. {}.", self.title, Vec::from_iter(spoken).join("; ")))
    }

    /// Gives the top of the plot.
    fn legend(&self, svg: &mut Svg, canvas: Canvas, has_advised: bool) -> f64 {
        let mut legend = Legend::new(canvas);
        for (class, text) in [("solid", "Nothing is both cheaper and faster"), ("hollow", "Beaten on both")] {
            let (x, y) = legend.add(svg, 12.0, text);
            svg.marker(class, Shape::Circle, (x + 6.0, y), 5.0);
        }
        if has_advised {
            let (x, y) = legend.add(svg, 16.0, "The advice");
            svg.marker("ring", Shape::Circle, (x + 8.0, y), 7.0);
        }
        if self.points.iter().any(|point| point.interval_ms.is_some()) {
            let (x, y) = legend.add(svg, 20.0, "Interval");
            whisker(svg, Area { left: x, right: x + 20.0, top: y - CAP, bottom: y + CAP });
        }
        let Some(title) = self.up else { return legend.bottom() + 6.0 };
        svg.text("note", (0.0, legend.bottom() + 2.0), title);
        legend.bottom() + 24.0
    }

    /// Gives the scales of time and of cost.
    fn axes(&self, svg: &mut Svg, canvas: Canvas, (bottom, top): (f64, f64)) -> (Scale, Scale) {
        let ends = self.points.iter().filter_map(|point| point.interval_ms).flat_map(<[f64; 2]>::from);
        let (width, times) = (canvas.width(), self.points.iter().map(|point| point.ms).chain(ends));
        let across = Scale::around(times, (LEFT, width - 20.0));
        let up = Scale::linear(self.points.iter().map(|point| point.cost).fold(0.0, f64::max), (bottom, top));
        for tick in up.ticks() {
            svg.line(if tick == 0.0 { "axis" } else { "grid" }, (LEFT, up.at(tick)), (width, up.at(tick)));
            svg.text("note end", (LEFT - 8.0, up.at(tick)), &dollars(tick));
        }
        for tick in across.ticks_across() {
            svg.line("axis", (across.at(tick), bottom), (across.at(tick), bottom + 4.0));
            svg.text("note middle", (across.at(tick), bottom + 14.0), &time(tick));
        }
        svg.text("note end", (width, bottom + 32.0), &self.across);
        (across, up)
    }
}

fn whisker(svg: &mut Svg, area: Area) {
    let (_, y) = area.middle();
    svg.line("whisker", (area.left, y), (area.right, y));
    for x in [area.left, area.right] {
        svg.line("whisker", (x, area.top), (x, area.bottom));
    }
}

/// Lists what each letter stands for, and gives the height of the whole chart.
fn key(svg: &mut Svg, canvas: Canvas, points: &[Point<'_>], top: f64) -> f64 {
    const ROW: f64 = 17.0;
    const INDENT: f64 = 20.0;
    let (rows, width) = (points.len().div_ceil(canvas.choose(2, 1)), canvas.choose(338.0, canvas.width()));
    for (index, point) in points.iter().enumerate() {
        let x = if index < rows { 0.0 } else { canvas.width() - width };
        let y = top + ROW * (index % rows) as f64;
        let figures = format!("{} · {}", point.shown_cost, point.shown_time);
        let name = shorten(point.name, room_beside(&figures, width));
        svg.text("value", (x, y), &labels::letters(index));
        svg.text(if point.is_on_front { "value" } else { "name" }, (x + INDENT, y), &name);
        svg.text("note end", (x + width, y), &figures);
    }
    top + ROW * rows as f64
}
