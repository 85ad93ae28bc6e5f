//! Asks the client which folders it has open. VS Code starts its servers in the home folder, and says so in no other way.

#![expect(deprecated, reason = "MCP is retiring roots, but clients have nothing in their place yet")]

use std::time::Duration;

use rmcp::{
    RoleServer,
    model::{CallToolRequestParams, InputRequest, InputRequiredResult, ListRootsRequest, ListRootsResult},
    service::RequestContext,
};

const PATIENCE: Duration = Duration::from_secs(5);
const REQUEST: &str = "roots";
/// From this version on a server sends no requests. It answers a call with its question, and the client calls again.
const ASKS_IN_ANSWERS: &str = "2026-07-28";

fn folders(listed: Option<ListRootsResult>) -> Vec<String> {
    let paths = listed
        .into_iter()
        .flat_map(|listed| listed.roots)
        .filter_map(|root| url::Url::parse(&root.uri).ok()?.to_file_path().ok());
    paths.filter(|path| path.is_dir()).map(|path| path.to_string_lossy().into()).collect()
}

/// The error is the question to answer this call with.
pub async fn ask(
    call: &CallToolRequestParams,
    context: &RequestContext<RoleServer>,
) -> Result<Vec<String>, InputRequiredResult> {
    if context.client_capabilities().is_none_or(|offered| offered.roots.is_none()) {
        return Ok(vec![]);
    }
    if context.protocol_version().is_none_or(|version| version.as_str() < ASKS_IN_ANSWERS) {
        let listed = tokio::time::timeout(PATIENCE, context.peer.list_roots()).await;
        return Ok(folders(listed.ok().and_then(Result::ok)));
    }
    match &call.input_responses {
        Some(answers) => {
            Ok(folders(answers.get(REQUEST).and_then(|listed| serde_json::from_value(listed.clone()).ok())))
        }
        None => {
            let question = InputRequest::ListRoots(ListRootsRequest::default());
            Err(InputRequiredResult::from_input_requests([(REQUEST.into(), question)].into()))
        }
    }
}
