//! The HTTP frame: the router, access, problem documents, and the routes for advice and the catalog.

pub mod access;
pub mod admission;
mod advice;
pub mod browser;
pub mod connections;
mod health;
pub mod limits;
pub mod observe;
mod offerings;
pub mod openapi;
pub mod paging;
pub mod problem;
pub mod question;
pub mod request;
mod routes;
pub mod sessions;
mod sign_outs;
pub mod token;
pub mod upload;

use std::sync::Arc;

use axum::{
    Extension, Router,
    middleware::{from_fn, from_fn_with_state},
};

pub use self::routes::Routes;
use self::{
    access::Access,
    admission::{Admission, Limits},
};
use crate::{
    app::App,
    auditing, deciding, forecasting, measuring, pages,
    probing::{self, Probing},
    reporting,
};

/// Far above any real query or decision record.
pub const LARGEST_BODY: usize = 4 << 20;

/// Each layer wraps only the routes above it.
pub fn router(app: &Arc<App>, access: &Arc<Access>, limits: Limits, probing: &Arc<Probing>) -> Router {
    Routes::default()
        .merge(advice::router())
        .merge(offerings::router())
        .merge(probing::router(probing))
        .merge(crate::status::router())
        .merge(measuring::router())
        .merge(crate::jobs::router())
        .merge(reporting::router())
        .merge(auditing::router())
        .merge(forecasting::router())
        .merge(deciding::router())
        .merge(crate::mcp::router())
        .merge(pages::router().layer(Extension(Arc::clone(probing))))
        .layer(from_fn_with_state(Admission::new(app, limits), admission::admit))
        .layer(from_fn_with_state(limits, pages::keep_what_is_turned_away))
        .merge(health::for_monitors(probing))
        .layer(from_fn_with_state(Arc::clone(access), access::guard))
        .merge(health::for_supervisors())
        .into_router()
        .layer(from_fn(problem::describe_errors))
        .layer(from_fn_with_state(Arc::clone(app), observe::observe))
        .with_state(Arc::clone(app))
}
