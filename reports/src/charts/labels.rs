//! Finds room for the labels of points, so that each covers nothing and plainly belongs to its point.

use std::f64::consts::TAU;

type Point = (f64, f64);

/// The radius that is kept clear around a point, which holds its marker and a ring.
const MARKER: f64 = 8.0;
const HALF_LINE: f64 = 6.5;
/// Right, left, above and below, and then between those, in sixteenths of a turn.
const DIRECTIONS: [u8; 16] = [0, 8, 12, 4, 14, 10, 2, 6, 15, 1, 9, 7, 13, 11, 3, 5];
/// How much further out each try is.
const STEP: f64 = 9.0;
const MOST_STEPS: u8 = 12;

#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
}

impl Area {
    fn around((x, y): Point, (half_width, half_height): Point) -> Self {
        Self { left: x - half_width, right: x + half_width, top: y - half_height, bottom: y + half_height }
    }

    pub fn middle(self) -> Point {
        ((self.left + self.right) / 2.0, (self.top + self.bottom) / 2.0)
    }

    pub fn nearest_to(self, (x, y): Point) -> Point {
        (x.clamp(self.left, self.right), y.clamp(self.top, self.bottom))
    }

    fn distance_to(self, point: Point) -> f64 {
        let (x, y) = self.nearest_to(point);
        (x - point.0).hypot(y - point.1)
    }

    fn overlaps(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    fn holds(self, other: Self) -> bool {
        self.left <= other.left
            && other.right <= self.right
            && self.top <= other.top
            && other.bottom <= self.bottom
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Label {
    pub area: Area,
    /// It is away from its point, or as near to another, so a line must join them.
    pub needs_leader: bool,
}

/// A place within `plot` and off what is `taken` for each point's label of this width, or `None` where there is no room.
pub fn place(points: &[Point], widths: &[f64], plot: Area, taken: &[Area]) -> Vec<Option<Label>> {
    let mut labels: Vec<Option<Label>> = Vec::new();
    for (index, (&point, &width)) in points.iter().zip(widths).enumerate() {
        let others = points.iter().enumerate().filter(|&(other, _)| other != index).map(|(_, &other)| other);
        let clearance =
            |area: Area| others.clone().map(|other| area.distance_to(other)).fold(f64::MAX, f64::min);
        let is_free = |&area: &Area| {
            plot.holds(area)
                && clearance(area) >= MARKER
                && taken.iter().all(|other| !other.overlaps(area))
                && labels.iter().flatten().all(|label| !label.area.overlaps(area))
        };
        let ring = |step: u8| DIRECTIONS.map(|direction| beside(point, width, direction, step));
        let is_plain = |&area: &Area| clearance(area) >= area.distance_to(point) + 4.0;
        let near = ring(0).into_iter().filter(is_free).find(is_plain);
        let far = || (1..=MOST_STEPS).flat_map(ring).find(is_free);
        labels.push(near.or_else(far).map(|area| Label { area, needs_leader: near.is_none() }));
    }
    labels
}

fn beside((x, y): Point, width: f64, direction: u8, step: u8) -> Area {
    let (sin, cos) = (f64::from(direction) * TAU / 16.0).sin_cos();
    let (reach, half_width) = (MARKER + 0.5 + STEP * f64::from(step), width / 2.0 + 1.0);
    // The label's nearest edge or corner is `reach` away.
    let side = |part: f64| if part.abs() < 0.01 { 0.0 } else { part.signum() };
    let middle = (x + reach * cos + half_width * side(cos), y + reach * sin + HALF_LINE * side(sin));
    Area::around(middle, (half_width, HALF_LINE))
}

/// `A` to `Z`, then `AA`. Numbers would be taken for ranks.
pub fn letters(index: usize) -> String {
    let lead = if index < 26 { String::new() } else { letters(index / 26 - 1) };
    format!("{lead}{}", char::from(b'A' + (index % 26) as u8))
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLOT: Area = Area { left: 0.0, right: 240.0, top: 0.0, bottom: 300.0 };

    #[test]
    fn in_a_crowd_no_label_covers_a_point_or_another_label() {
        // Thirty points in fifteen places, closer together than a label is wide.
        let at = |index: u8| (100.0 + 9.0 * f64::from(index % 5), 140.0 + 9.0 * f64::from(index % 3));
        let points = Vec::from_iter((0..30).map(at));
        let labels = Vec::from_iter(place(&points, &[10.0; 30], PLOT, &[]).into_iter().map(Option::unwrap));
        for (index, label) in labels.iter().enumerate() {
            assert!(label.needs_leader && PLOT.holds(label.area), "{label:?}");
            assert!(points.iter().all(|&point| label.area.distance_to(point) >= MARKER), "{label:?}");
            assert!(labels[..index].iter().all(|other| !other.area.overlaps(label.area)), "{label:?}");
        }
    }

    #[test]
    fn a_label_turns_away_from_the_edge_and_one_too_wide_has_no_place() {
        let labels = place(&[(230.0, 50.0), (100.0, 200.0)], &[80.0, 400.0], PLOT, &[]);
        assert!(labels[0].is_some_and(|label| !label.needs_leader && label.area.right < 230.0));
        assert!(labels[1].is_none());
    }

    #[test]
    fn a_label_keeps_off_its_interval() {
        let interval = Area { left: 60.0, right: 140.0, top: 97.0, bottom: 103.0 };
        let label = place(&[(100.0, 100.0)], &[50.0], PLOT, &[interval])[0].unwrap();
        assert!(!label.needs_leader && label.area.bottom < interval.top, "{label:?}");
    }

    #[test]
    fn letters_never_run_out() {
        assert_eq!([0, 25, 26, 52, 702].map(letters), ["A", "Z", "AA", "BA", "AAA"]);
    }
}
