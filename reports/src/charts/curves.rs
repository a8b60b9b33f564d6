//! Cost curves over one input.

use rust_decimal::{Decimal, prelude::ToPrimitive};
use sanderling_advisor::{Sweep, SweepPoint, Variable};
use sanderling_catalog::units::Usd;

use super::{
    scale::{Scale, dollars, figure, time},
    svg::{Canvas, Shape, Svg, shorten, width_of},
};

const LEFT: f64 = 56.0;
const TOP: f64 = 30.0;
const BOTTOM: f64 = 220.0;
const SHAPES: [Shape; 4] = [Shape::Circle, Shape::Square, Shape::Triangle, Shape::Diamond];
const LABEL_HEIGHT: f64 = 15.0;

/// One line for each offering, with the break-evens ringed. `today` marks the value that the query has.
pub fn curves(sweep: &Sweep, today: Option<f64>) -> Option<String> {
    Canvas::draw_each(|canvas| draw(canvas, sweep, today))
}

/// On a phone, the lines' names go under the plot.
fn draw(canvas: Canvas, sweep: &Sweep, today: Option<f64>) -> Option<String> {
    let width = canvas.width();
    let float = |value: Decimal| value.to_f64().unwrap_or_default();
    // Monthly costs all climb with volume, and look alike. The cost of a thousand sessions tells them apart.
    let is_by_volume =
        sweep.variable == Variable::Sessions && sweep.points.iter().all(|point| !point.value.is_zero());
    let plotted =
        |cost: Usd, at: Decimal| float(cost.0) * if is_by_volume { 1000.0 / float(at) } else { 1.0 };
    let costs = sweep.curves.iter().flat_map(|curve| {
        curve.costs.iter().zip(&sweep.points).filter_map(|(cost, point)| Some(plotted((*cost)?, point.value)))
    });
    let (least, most) = (costs.clone().reduce(f64::min)?, costs.clone().reduce(f64::max)?);
    let (first, last) = (float(sweep.points.first()?.value), float(sweep.points.last()?.value));
    let names: Vec<String> = sweep.curves.iter().map(|curve| shorten(&curve.name, 26)).collect();
    let right =
        width - canvas.choose(names.iter().map(|name| width_of(name)).fold(0.0, f64::max) + 34.0, 16.0);
    let is_wide = first > 0.0 && last / first >= 20.0;
    let across = if is_wide {
        Scale::logarithmic(first, last, (LEFT, right))
    } else {
        Scale::linear(last, (LEFT, right))
    };
    let is_tall = is_wide && least > 0.0 && most / least >= 10.0;
    let up = if is_tall { Scale::around(costs, (BOTTOM, TOP)) } else { Scale::linear(most, (BOTTOM, TOP)) };

    let mut svg = Svg::default();
    let output = if is_by_volume { "Cost of 1,000 sessions" } else { "Cost a month" };
    svg.text("note", (0.0, 8.0), output);
    if !sweep.break_evens.is_empty() {
        svg.marker("ring", Shape::Circle, (width - 74.0, 8.0), 6.0);
        svg.text("note end", (width, 8.0), "Break-even");
    }
    for tick in up.ticks() {
        svg.line("grid", (LEFT, up.at(tick)), (right, up.at(tick)));
        svg.text("note end", (LEFT - 8.0, up.at(tick)), &dollars(tick));
    }
    svg.line("axis", (LEFT, BOTTOM), (right, BOTTOM));
    let (input, show): (&str, fn(f64) -> String) = match sweep.variable {
        Variable::Sessions => ("Sessions a month", figure),
        Variable::CpuBusy => ("Share of the CPU in use", |share| format!("{}%", figure(share * 100.0))),
        Variable::Duration => ("Length of a session", |seconds| time(seconds * 1000.0)),
        Variable::Idle => ("Idle time after the work", |seconds| time(seconds * 1000.0)),
    };
    for tick in across.ticks_across() {
        svg.line("axis", (across.at(tick), BOTTOM), (across.at(tick), BOTTOM + 4.0));
        svg.text("note middle", (across.at(tick), BOTTOM + 14.0), &show(tick));
    }
    let scales = match (is_wide, is_tall) {
        (true, true) => "; both scales are logarithmic",
        (true, false) => ", logarithmic scale",
        _ => "",
    };
    svg.text(
        "note middle",
        (canvas.choose((LEFT + right) / 2.0, width / 2.0), BOTTOM + 32.0),
        &format!("{input}{scales}"),
    );
    if let Some(x) = today.map(|today| across.at(today)) {
        svg.line("limit", (x, TOP - 12.0), (x, BOTTOM));
        let (class, shift) = if x + 85.0 > width { ("note end", -5.0) } else { ("note", 5.0) };
        svg.text(class, (x + shift, TOP - 7.0), "Your workload");
    }

    let mut ends = Vec::new();
    for (index, curve) in sweep.curves.iter().enumerate().rev() {
        let place = |(cost, point): (&Option<Usd>, &SweepPoint)| {
            cost.map(|cost| (across.at(float(point.value)), up.at(plotted(cost, point.value))))
        };
        let places: Vec<Option<(f64, f64)>> = curve.costs.iter().zip(&sweep.points).map(place).collect();
        let series = index % SHAPES.len();
        for run in places.split(Option::is_none) {
            svg.polyline(
                &format!("curve series-{series}"),
                &run.iter().flatten().copied().collect::<Vec<_>>(),
            );
        }
        for &place in places.iter().flatten() {
            svg.marker(&format!("point series-{series}"), SHAPES[series], place, 3.0);
        }
        ends.extend(places.iter().flatten().next_back().map(|&(_, y)| (y, index)));
    }
    for point in &sweep.break_evens {
        let place = point.cost.map(|cost| (across.at(float(point.value)), up.at(plotted(cost, point.value))));
        place.into_iter().for_each(|place| svg.marker("ring", Shape::Circle, place, 7.0));
    }
    // Labels sit beside the ends of their lines, moved apart where those are close.
    ends.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (x, mut free) = canvas.choose((right + 18.0, 0.0), (6.0, BOTTOM + 54.0));
    for (y, index) in ends {
        let (y, series) = (y.max(free), index % SHAPES.len());
        svg.marker(&format!("point series-{series}"), SHAPES[series], (x, y), 4.0);
        svg.text("name", (x + 10.0, y), &names[index]);
        free = y + LABEL_HEIGHT;
    }
    let spoken: Vec<&str> = sweep.break_evens.iter().map(|point| point.text.as_str()).collect();
    Some(svg.finish(
        canvas,
        (BOTTOM + 42.0).max(free),
        &format!("{output}, by {}. {}", input.to_lowercase(), spoken.join(" ")),
    ))
}
