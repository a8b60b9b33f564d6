//! An offering's configurations mostly differ in ways that one calculation ignores, so they share its result.

use sanderling_catalog::{Parts, Setting};

use crate::configuration::Configuration;

/// The results of one calculation, for the configurations of one offering on one day.
pub(crate) struct Memo<T> {
    depends_on: Parts,
    results: Vec<(Parts, T)>,
}

impl<T> Memo<T> {
    /// `depends_on` is every part that can change the result, other than those that every offering has.
    pub fn new(depends_on: Parts) -> Self {
        Self { depends_on: depends_on | Parts::BUILT_IN, results: Vec::new() }
    }

    /// `work` is given the configuration with only the parts that the result depends on.
    pub fn get<'a>(
        &mut self,
        configuration: &Configuration<'a>,
        work: impl FnOnce(&Configuration<'a>) -> T,
    ) -> &T {
        let parts = configuration.setting.parts & self.depends_on;
        let index = self.results.iter().position(|(other, _)| *other == parts).unwrap_or_else(|| {
            let setting = Setting { parts, ..configuration.setting };
            self.results.push((parts, work(&Configuration { setting, ..*configuration })));
            self.results.len() - 1
        });
        &self.results[index].1
    }
}
