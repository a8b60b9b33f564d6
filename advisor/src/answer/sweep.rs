use schemars::JsonSchema;
use serde::Serialize;

/// An input of a sweep other than the one that it varies.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct SweepInput {
    /// Its key under `workload`.
    pub field: String,
    /// Its name, for people.
    pub label: String,
    /// For one that follows the variable, its values at the two ends: `20 to 2,284`.
    pub value: String,
    /// The query did not say, so a default was used.
    pub assumed: bool,
}
