//! Cost against latency.

use rust_decimal::prelude::ToPrimitive;
use sanderling_advisor::{Answer, ParetoPoint, Timing};

use super::{
    scale::{Scale, dollars, time},
    svg::{Canvas, LONGEST_NAME, Legend, Shape, Svg, shorten, width_of},
};
use crate::{
    advised::{Advised, ranked},
    text::{millis, round_money},
};

const LEFT: f64 = 56.0;

/// Left, right and the height of the middle.
type Space = (f64, f64, f64);

/// The ranked offerings that have a price and a median, with the line of those that nothing beats on both.
pub fn cost_against_latency(answer: &Answer) -> Option<String> {
    Canvas::draw_each(|canvas| draw(canvas, answer))
}

fn draw(canvas: Canvas, answer: &Answer) -> Option<String> {
    let pareto = &answer.explanation.pareto;
    let points = Some(&pareto.points).filter(|points| points.len() > 1)?;
    let cost = |point: &ParetoPoint| point.cost.0.to_f64().unwrap_or_default();

    let (mut svg, mut legend) = (Svg::default(), Legend::new(canvas));
    for (class, text) in [("solid", "Nothing is both cheaper and faster"), ("hollow", "Beaten on both")] {
        let (x, y) = legend.add(&mut svg, 12.0, text);
        svg.marker(class, Shape::Circle, (x + 6.0, y), 5.0);
    }
    let advised = Advised::of(answer).map(|advised| &advised.bill.offering);
    if points.iter().any(|point| Some(&point.offering) == advised) {
        let (x, y) = legend.add(&mut svg, 16.0, "The advice");
        svg.marker("ring", Shape::Circle, (x + 8.0, y), 7.0);
    }
    let (width, top, bottom) = (canvas.width(), legend.bottom() + 6.0, canvas.choose(250.0, 320.0));
    let across = Scale::around(points.iter().map(|point| point.ms), (LEFT, width - 20.0));
    let up = Scale::linear(points.iter().map(cost).fold(0.0, f64::max), (bottom, top));
    let place = |point: &ParetoPoint| (across.at(point.ms), up.at(cost(point)));

    for tick in up.ticks() {
        svg.line(if tick == 0.0 { "axis" } else { "grid" }, (LEFT, up.at(tick)), (width, up.at(tick)));
        svg.text("note end", (LEFT - 8.0, up.at(tick)), &dollars(tick));
    }
    for tick in across.ticks_across() {
        svg.line("axis", (across.at(tick), bottom), (across.at(tick), bottom + 4.0));
        svg.text("note middle", (across.at(tick), bottom + 14.0), &time(tick));
    }
    let operation = pareto.operation.label();
    svg.text("note end", (width, bottom + 32.0), &format!("Median time to {operation}, logarithmic scale"));
    svg.polyline("open", &points.iter().filter(|point| point.on_front).map(place).collect::<Vec<_>>());

    let mut taken: Vec<Space> = points.iter().map(place).map(|(x, y)| (x - 5.0, x + 5.0, y)).collect();
    let mut spoken = Vec::new();
    for point in points {
        let found = ranked(answer, &point.offering);
        let name = shorten(
            found.map_or(&point.offering, |candidate| &candidate.name),
            canvas.choose(LONGEST_NAME, 16),
        );
        let timing =
            found.and_then(|one| one.timings.iter().find(|timing| timing.operation == pareto.operation));
        let time = timing.map_or_else(|| millis(point.ms), Timing::brief);
        // The axis gives the figure, so the name takes only what qualifies it, such as `burst`.
        let label = time.split_once(", ").map_or_else(|| name.clone(), |(_, how)| format!("{name} ({how})"));
        let (x, y) = place(point);
        let space = free_space((x, y), width_of(&label), &taken, (width, top, bottom));
        if space.2 != y {
            svg.line("axis", (x, y), (if space.0 > x { space.0 - 2.0 } else { space.1 + 2.0 }, space.2));
        }
        svg.marker(if point.on_front { "solid" } else { "hollow" }, Shape::Circle, (x, y), 5.0);
        if Some(&point.offering) == advised {
            svg.marker("ring", Shape::Circle, (x, y), 8.0);
        }
        let (class, anchor) = if space.0 > x { ("name", space.0) } else { ("name end", space.1) };
        svg.text(class, (anchor, space.2), &label);
        taken.push(space);
        spoken.push(format!("{name}: {} and {time}", round_money(point.cost)));
    }
    Some(svg.finish(
        canvas,
        bottom + 42.0,
        &format!("Monthly cost against time to {operation}. {}.", spoken.join("; ")),
    ))
}

/// The nearest place beside a point where a label covers nothing.
fn free_space(
    (x, y): (f64, f64),
    length: f64,
    taken: &[Space],
    (width, top, bottom): (f64, f64, f64),
) -> Space {
    let sides =
        |shift: f64| [(x + 10.0, x + 10.0 + length, y + shift), (x - 10.0 - length, x - 10.0, y + shift)];
    let is_free = |&(left, right, middle): &Space| {
        let is_inside = left >= LEFT && right <= width && (top - 12.0..=bottom - 6.0).contains(&middle);
        is_inside
            && taken.iter().all(|other| other.1 < left || other.0 > right || (other.2 - middle).abs() >= 13.0)
    };
    let mut spaces = [0.0, -14.0, 14.0, -28.0, 28.0, -42.0, 42.0].into_iter().flat_map(sides);
    spaces.find(is_free).unwrap_or(sides(0.0)[usize::from(x > width / 2.0)])
}
