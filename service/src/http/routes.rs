//! The route table. It is the only way to add a route, and it takes none without a description.

use std::{convert::Infallible, sync::Arc};

use axum::{
    Router,
    extract::Request,
    handler::Handler,
    http::Method,
    response::IntoResponse,
    routing::{self, MethodRouter},
};
use tower::{Layer, Service};

use super::openapi::{self, Describe, Entry};
use crate::app::App;

#[derive(Default)]
pub struct Routes {
    router: Router<Arc<App>>,
    entries: Vec<Entry>,
    /// The heading that routes added from now on are listed under.
    tag: &'static str,
}

impl Routes {
    pub fn about(tag: &'static str) -> Self {
        Self { tag, ..Self::default() }
    }

    pub fn get<T: 'static>(
        self,
        path: &'static str,
        handler: impl Handler<T, Arc<App>>,
        describe: Describe,
    ) -> Self {
        self.add(Method::GET, path, routing::get(handler), describe)
    }

    pub fn post<T: 'static>(
        self,
        path: &'static str,
        handler: impl Handler<T, Arc<App>>,
        describe: Describe,
    ) -> Self {
        self.add(Method::POST, path, routing::post(handler), describe)
    }

    pub fn delete<T: 'static>(
        self,
        path: &'static str,
        handler: impl Handler<T, Arc<App>>,
        describe: Describe,
    ) -> Self {
        self.add(Method::DELETE, path, routing::delete(handler), describe)
    }

    pub fn get_and_post<T: 'static>(
        self,
        path: &'static str,
        handler: impl Handler<T, Arc<App>>,
        describe: Describe,
    ) -> Self {
        self.get(path, handler.clone(), describe).post(path, handler, describe)
    }

    fn add(
        mut self,
        method: Method,
        path: &'static str,
        handler: MethodRouter<Arc<App>>,
        describe: Describe,
    ) -> Self {
        self.entries.push(Entry { method, path, tag: self.tag, describe });
        Self { router: self.router.route(path, handler), ..self }
    }

    pub fn merge(mut self, other: Self) -> Self {
        self.entries.extend(other.entries);
        // This way round, a path that matches no route stays inside the layers added so far.
        Self { router: other.router.merge(self.router), ..self }
    }

    /// Wraps the routes that have been added so far.
    pub fn layer<L>(self, layer: L) -> Self
    where
        L: Layer<routing::Route> + Clone + Send + Sync + 'static,
        L::Service: Service<Request, Error = Infallible> + Clone + Send + Sync + 'static,
        <L::Service as Service<Request>>::Response: IntoResponse + 'static,
        <L::Service as Service<Request>>::Future: Send + 'static,
    {
        Self { router: self.router.layer(layer), ..self }
    }

    /// Ends the table with `/openapi.json`, which describes all of it.
    pub fn into_router(mut self) -> Router<Arc<App>> {
        let own = openapi::own_entry();
        let path = own.path;
        self.entries.push(own);
        self.router.route(path, openapi::handler(self.entries))
    }
}
