//! The stored usage that a form offers.

use crate::{
    app::{App, STORE_PATIENCE, within},
    pulling,
};

/// Each target with a description. A page works without them while the store is down, so that is no error.
pub async fn stored_usage(app: &App) -> Vec<(String, String)> {
    let listed = within(STORE_PATIENCE, pulling::list(&app.store)).await;
    let listed = listed.inspect_err(|cause| tracing::warn!("stored usage cannot be listed: {cause}"));
    let described = listed.unwrap_or_default().into_iter().filter_map(|stored| {
        let (first, last) = (stored.first?.date_naive(), stored.last?.date_naive());
        let description = format!("{}, {first} to {last}", stored.target);
        Some((stored.target, description))
    });
    described.collect()
}
