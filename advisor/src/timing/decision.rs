//! Settles one check from several timings: the best that can decide does, unless evidence as good is against it.

use super::Timing;

/// What one timing says of whether a requirement holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Says {
    Settles(bool),
    /// Its figure is on this side, but it cannot decide.
    Suggests(bool),
    Nothing,
}

#[derive(Clone, Copy)]
pub(crate) enum Decision<'a> {
    Settled {
        holds: bool,
        by: &'a Timing,
    },
    /// `overruled` would have settled it, but for `by`.
    Disputed {
        by: &'a Timing,
        overruled: &'a Timing,
    },
    Open,
}

impl<'a> Decision<'a> {
    /// `tiers` are groups of equally good timings, the best first.
    pub fn of(
        tiers: impl Iterator<Item = impl Iterator<Item = &'a Timing>>,
        weigh: impl Fn(&Timing) -> Says,
    ) -> Self {
        // The best timing on each side, by whether it says that the requirement holds.
        let mut sides: [Option<&'a Timing>; 2] = [None, None];
        for tier in tiers {
            let mut settled = None;
            for timing in tier {
                let says = weigh(timing);
                let (Says::Settles(holds) | Says::Suggests(holds)) = says else { continue };
                sides[usize::from(holds)].get_or_insert(timing);
                if says == Says::Settles(holds) {
                    settled.get_or_insert((holds, timing));
                }
            }
            if let Some((holds, timing)) = settled {
                return match sides[usize::from(!holds)] {
                    Some(by) => Self::Disputed { by, overruled: timing },
                    None => Self::Settled { holds, by: timing },
                };
            }
        }
        Self::Open
    }

    /// Withdraws a proof if `objection` finds a timing that it must not hide.
    pub fn unless(self, objection: impl FnOnce(&'a Timing) -> Option<&'a Timing>) -> Self {
        match self {
            Self::Settled { holds: true, by: proof } => {
                objection(proof).map_or(self, |by| Self::Disputed { by, overruled: proof })
            }
            _ => self,
        }
    }

    pub fn holds(self) -> Option<bool> {
        if let Self::Settled { holds, .. } = self { Some(holds) } else { None }
    }

    /// The timing that the outcome rests on.
    pub fn timing(self) -> Option<&'a Timing> {
        if let Self::Settled { by, .. } | Self::Disputed { by, .. } = self { Some(by) } else { None }
    }

    pub fn overruled(self) -> Option<&'a Timing> {
        if let Self::Disputed { overruled, .. } = self { Some(overruled) } else { None }
    }
}
