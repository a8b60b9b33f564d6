//! What was asked reads the same for most offerings, so an answer words it once.

use std::cell::RefCell;

use rust_decimal::Decimal;

use super::Need;
use crate::quick::Quick;

/// What a phrase is about, and the figures in it.
type Theme = (Need, [u128; 3]);

#[derive(Default)]
pub(crate) struct Phrases(RefCell<Vec<(Theme, String)>>);

impl Phrases {
    /// Within one query, `words` must depend on nothing but the `need` and the `figures`.
    pub(super) fn get<const N: usize>(
        &self,
        need: Need,
        figures: [Decimal; N],
        words: impl FnOnce() -> String,
    ) -> String {
        const { assert!(N <= 3) };
        let theme = (need, std::array::from_fn(|index| figures.get(index).map_or(0, |figure| figure.bits())));
        self.find(&theme).unwrap_or_else(|| {
            let phrase = words();
            self.0.borrow_mut().push((theme, phrase.clone()));
            phrase
        })
    }

    fn find(&self, theme: &Theme) -> Option<String> {
        self.0.borrow().iter().find(|(other, _)| other == theme).map(|(_, phrase)| phrase.clone())
    }
}
