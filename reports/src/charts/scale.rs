//! From values to positions, with ticks at figures that read well.

use sanderling_catalog::units::grouped;

#[derive(Clone, Copy)]
pub struct Scale {
    low: f64,
    high: f64,
    is_logarithmic: bool,
    from: f64,
    to: f64,
}

/// The nearest of 1, 2 and 5 times a power of ten that is at least `value`.
fn round_up(value: f64) -> f64 {
    let power = 10f64.powf(value.log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|step| step * power)
        .find(|&round| round >= value * 0.999_999)
        .unwrap_or(10.0 * power)
}

impl Scale {
    /// From zero to a round figure that holds `most`.
    pub fn linear(most: f64, (from, to): (f64, f64)) -> Self {
        let most = if most > 0.0 { most } else { 1.0 };
        let step = round_up(most / 6.0);
        Self { low: 0.0, high: (most / step - 1e-9).ceil() * step, is_logarithmic: false, from, to }
    }

    /// Exactly over this range, which must be above zero.
    pub fn logarithmic(low: f64, high: f64, (from, to): (f64, f64)) -> Self {
        Self { low, high: high.max(low * 2.0), is_logarithmic: true, from, to }
    }

    /// Logarithmic, with room on both sides of the values.
    pub fn around(values: impl Iterator<Item = f64>, span: (f64, f64)) -> Self {
        let (low, high) = values
            .filter(|&value| value > 0.0)
            .fold((f64::MAX, 0.0_f64), |(low, high), value| (low.min(value), high.max(value)));
        if high > 0.0 {
            Self::logarithmic(low / 1.6, high * 1.6, span)
        } else {
            Self::logarithmic(1.0, 10.0, span)
        }
    }

    pub fn at(self, value: f64) -> f64 {
        let value = value.max(self.low).min(self.high);
        let share = if self.is_logarithmic {
            (value / self.low).ln() / (self.high / self.low).ln()
        } else {
            value / self.high
        };
        self.from + share * (self.to - self.from)
    }

    /// The ticks of a horizontal axis, thinned until their labels do not touch.
    pub fn ticks_across(self) -> Vec<f64> {
        const LABEL: f64 = 42.0;
        let ticks = self.ticks();
        let every = |step: usize| ticks.iter().copied().step_by(step).collect::<Vec<_>>();
        let have_room =
            |kept: &Vec<f64>| kept.windows(2).all(|pair| self.at(pair[1]) - self.at(pair[0]) >= LABEL);
        (1..=ticks.len()).map(every).find(have_room).unwrap_or_default()
    }

    pub fn ticks(self) -> Vec<f64> {
        if !self.is_logarithmic {
            let step = round_up(self.high / 6.0);
            return (0..=6)
                .map(|index| f64::from(index) * step)
                .filter(|&tick| tick <= self.high * 1.000_001)
                .collect();
        }
        let decades = (self.high / self.low).log10();
        let steps: &[f64] = if decades > 2.7 { &[1.0] } else { &[1.0, 2.0, 5.0] };
        let powers = (self.low.log10().floor() as i32..=self.high.log10().ceil() as i32)
            .step_by(1 + decades as usize / 8);
        let ticks = powers.flat_map(|power| steps.iter().map(move |step| step * 10f64.powi(power)));
        ticks.filter(|&tick| tick >= self.low * 0.999 && tick <= self.high * 1.001).collect()
    }
}

/// `500`, `2,000`, `50k`, `2M`.
pub fn figure(value: f64) -> String {
    let (value, suffix) = match value {
        value if value >= 1e9 => (value / 1e9, "B"),
        value if value >= 1e6 => (value / 1e6, "M"),
        value if value >= 1e4 => (value / 1e3, "k"),
        value => (value, ""),
    };
    format!("{}{suffix}", grouped((value * 1e4).round() / 1e4))
}

pub fn dollars(value: f64) -> String {
    // One short run costs less than `figure` has decimals for.
    if value < 0.001 { format!("${}", (value * 1e10).round() / 1e10) } else { format!("${}", figure(value)) }
}

pub fn time(ms: f64) -> String {
    if ms >= 1000.0 { format!("{} s", figure(ms / 1000.0)) } else { format!("{} ms", figure(ms)) }
}
