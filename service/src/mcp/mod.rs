//! The Model Context Protocol server, on standard input and output and at `/mcp`.
//!
//! A tool takes the API's parameters as its arguments, and goes the API's way to an answer. So it can reach no
//! path, URL or command, and nothing that spends money.

mod arguments;
mod reply;
mod route;
mod schema;
mod stdio;
mod tools;

use rmcp::{
    ErrorData, RoleServer, ServerHandler,
    model::{
        CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
        ListToolsResult, PaginatedRequestParams, ServerCapabilities, ServerConfig,
    },
    service::RequestContext,
};
pub use route::router;
pub use stdio::{Args, run};

use self::tools::Tool;
use crate::{backend::Backend, failure::Failure, secrets};

const INSTRUCTIONS: &str = "\
Sanderling says which sandbox provider should run an AI agent's code, what it will cost, and how it knows. \
To choose a provider, start with `recommend`; to explain a bill, `audit`; to plan a budget, `forecast`.
Pass on a reply's `headline` and `advice` with their conditions, and say what was `assumed`: ask the user for those \
figures before they rely on a bill. Money is in US dollars, as a decimal string. A null `total` means that something \
has no published price, so `low` is only a lower bound, never the cost. `unproven` means that the evidence does not \
settle a requirement, not that it is met. The catalog is compiled from public sources, and `explain` gives them.";

#[derive(Clone)]
struct Server(Backend);

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("sanderling", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(Tool::ALL.iter().map(|&tool| schema::describe(tool)).collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let tool: Tool =
            request.name.parse().map_err(|why| ErrorData::invalid_params(reply::bounded(why), None))?;
        let call = tool.call(&self.0, request.arguments.unwrap_or_default());
        // Dropping the call stops its work.
        let outcome = context.ct.run_until_cancelled(call).await;
        let result = match outcome.ok_or_else(|| ErrorData::internal_error("the call was cancelled", None))? {
            Ok(text) => CallToolResult::success(vec![ContentBlock::text(text)]),
            // As a result, and not a protocol error, so that the model reads it and can mend its arguments.
            Err(failure) => CallToolResult::error(vec![ContentBlock::text(self.in_words(tool, &failure))]),
        };
        Ok(result.into())
    }
}

impl Server {
    fn in_words(&self, tool: Tool, failure: &Failure) -> String {
        if let (Backend::Service(_), Failure::Failed(cause)) = (&self.0, failure) {
            tracing::error!("the tool {tool} failed: {cause}");
            return "Something failed inside the service. Its log has the cause.".to_owned();
        }
        reply::bounded(schema::in_terms_of_arguments(&secrets::hide_typed(&failure.to_string())))
    }
}
