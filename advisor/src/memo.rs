//! An offering's configurations mostly differ in ways that one calculation ignores, so they share its result.

use sanderling_catalog::{Offering, Parts, Setting};

use crate::configuration::Configuration;

/// The results of one calculation on one day, for the offering that it was last asked about.
pub(crate) struct Memo<'a, T, D = fn(&Offering) -> Parts> {
    depends_on: D,
    offering: Option<(&'a Offering, Parts)>,
    results: Vec<(Parts, T)>,
}

impl<'a, T, D: Fn(&Offering) -> Parts> Memo<'a, T, D> {
    /// `depends_on` gives every part that can change the result, other than those that every offering has.
    pub fn new(depends_on: D) -> Self {
        Self { depends_on, offering: None, results: Vec::new() }
    }

    /// `work` is given the configuration with only the parts that the result depends on.
    pub fn get(
        &mut self,
        configuration: &Configuration<'a>,
        work: impl FnOnce(&Configuration<'a>) -> T,
    ) -> &T {
        self.get_if(configuration, |_| true, work)
    }

    /// As [`Memo::get`], for a result that also depends on something else, which `serves` compares.
    pub fn get_if(
        &mut self,
        configuration: &Configuration<'a>,
        serves: impl Fn(&T) -> bool,
        work: impl FnOnce(&Configuration<'a>) -> T,
    ) -> &T {
        if self.offering.take_if(|(last, _)| !std::ptr::eq(*last, configuration.offering)).is_some() {
            self.results.clear();
        }
        let (offering, depends_on) = (configuration.offering, &self.depends_on);
        let &mut (_, relevant) =
            self.offering.get_or_insert_with(|| (offering, depends_on(offering) | Parts::BUILT_IN));
        let parts = configuration.setting.parts & relevant;
        let found = self.results.iter().rposition(|(other, result)| *other == parts && serves(result));
        let index = found.unwrap_or_else(|| {
            let setting = Setting { parts, ..configuration.setting };
            self.results.push((parts, work(&Configuration { setting, ..*configuration })));
            self.results.len() - 1
        });
        &self.results[index].1
    }
}
