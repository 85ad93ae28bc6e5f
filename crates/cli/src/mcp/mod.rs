//! `mempane mcp`: a thin bridge from MCP on stdio to the service. It is never the owner.

mod arguments;
mod graph;
mod link;
mod native;
mod roots;
mod stdio;
mod task;
mod tidy;
mod workplace;

use mempane_connect::tools;

use mempane_protocol::{Hello, Result};
use rmcp::{
    ErrorData, RoleServer, ServerHandler, ServiceExt,
    model::{
        CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, GetPromptRequestParams,
        GetPromptResponse, GetPromptResult, Implementation, ListPromptsResult, ListToolsResult,
        PaginatedRequestParams, Prompt, PromptMessage, Role, ServerCapabilities, ServerConfig, Tool,
    },
    service::{NotificationContext, RequestContext},
};
use tokio::sync::Mutex;

use self::{arguments::Arguments, link::Link, workplace::Workplace};
use crate::{context, failure};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Tools {
    /// remember, recall, correct, forget, profile and session state
    Native,
    /// The nine tools of the reference MCP memory server
    Graph,
}

#[derive(clap::Args)]
pub struct Mcp {
    /// A project's name or id [default: the folder's]
    #[arg(long, short)]
    project: Option<String>,
    #[arg(long, value_enum, default_value_t = Tools::Native)]
    tools: Tools,
    /// The folder that the agent works in [default: the client's first root, or the current one]
    #[arg(long)]
    cwd: Option<std::path::PathBuf>,
    /// A name for this run in the audit log [default: the task, the client's session, or the time that it starts]
    #[arg(long)]
    session: Option<String>,
    /// Read memory, and store nothing
    #[arg(long)]
    incognito: bool,
}

/// What a tool tells the model.
pub struct Answer {
    texts: Vec<String>,
    structured: Option<serde_json::Value>,
    is_error: bool,
}

impl From<String> for Answer {
    fn from(text: String) -> Self {
        Self { texts: vec![text], structured: None, is_error: false }
    }
}

struct Bridge {
    toolset: Tools,
    tools: Vec<Tool>,
    /// Calls get it in the order in which they came.
    state: Mutex<(Link, Workplace)>,
}

impl ServerHandler for Bridge {
    fn get_info(&self) -> ServerConfig {
        let capabilities = match self.toolset {
            Tools::Native => ServerCapabilities::builder().enable_tools().enable_prompts().build(),
            Tools::Graph => ServerCapabilities::builder().enable_tools().build(),
        };
        ServerConfig::new(capabilities)
            .with_server_info(Implementation::new("mempane", env!("CARGO_PKG_VERSION")))
            .with_instructions(if self.toolset == Tools::Native {
                tools::INSTRUCTIONS
            } else {
                graph::INSTRUCTIONS
            })
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.tools.clone()))
    }

    async fn list_prompts(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListPromptsResult, ErrorData> {
        let tidy = (self.toolset == Tools::Native).then(|| Prompt::new(tidy::NAME, Some(tidy::ABOUT), None));
        Ok(ListPromptsResult::with_all_items(Vec::from_iter(tidy)))
    }

    async fn get_prompt(
        &self,
        request: GetPromptRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<GetPromptResponse, ErrorData> {
        if request.name != tidy::NAME || self.toolset != Tools::Native {
            return Err(ErrorData::invalid_params("There is no such prompt.", None));
        }
        Ok(GetPromptResult::new(vec![PromptMessage::new_text(Role::User, tidy::PROMPT)]).into())
    }

    async fn on_roots_list_changed(&self, _: NotificationContext<RoleServer>) {
        self.state.lock().await.1.roots = None;
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let tool = self
            .tools
            .iter()
            .find(|tool| tool.name == request.name)
            .ok_or_else(|| ErrorData::invalid_params("There is no such tool.", None))?;
        let (link, workplace) = &mut *self.state.lock().await;
        if workplace.needs_roots() {
            match roots::ask(&request, &context).await {
                Ok(roots) => workplace.roots = Some(roots),
                Err(question) => return Ok(question.into()),
            }
        }
        // Codex runs many sessions in one process.
        workplace.thread = serde_json::json!(context.meta)["threadId"].as_str().map(String::from);
        link.go_to(workplace.folder(), workplace.session());
        let answer =
            Arguments::new(request.arguments.unwrap_or_default(), &tool.input_schema).and_then(|arguments| {
                match self.toolset {
                    Tools::Native if tool.name == "session" => task::call(link, workplace, arguments.read()?),
                    Tools::Native if tool.name == tidy::NAME => tidy::call(link, &arguments),
                    Tools::Native => native::call(link, &tool.name, &arguments),
                    Tools::Graph => graph::call(link, &tool.name, &arguments),
                }
            });
        let answer = answer.unwrap_or_else(|error| Answer { is_error: true, ..error.message.into() });
        let content = answer.texts.into_iter().map(ContentBlock::text).collect();
        let mut result =
            if answer.is_error { CallToolResult::error(content) } else { CallToolResult::success(content) };
        result.structured_content = answer.structured;
        Ok(result.into())
    }
}

pub fn run(command: Mcp) -> Result<()> {
    // A client that has no folder open leaves its variable unexpanded.
    let cwd =
        command.cwd.filter(|folder| folder.is_dir()).map(|folder| context::absolute(&folder)).transpose()?;
    let hello = Hello {
        project: command.project,
        incognito: command.incognito.then_some(true),
        ..Default::default()
    };
    let definitions = if command.tools == Tools::Native { tools::definitions() } else { graph::tools() };
    let tools = serde_json::from_value(definitions).expect("the tools' definitions are valid");
    let state = Mutex::new((Link::new(hello)?, Workplace::new(cwd, command.session)));
    let bridge = Bridge { toolset: command.tools, tools, state };
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .map_err(|error| failure::unavailable(error.to_string()))?;
    runtime.block_on(async {
        // Either fails only when the client has gone.
        if let Ok(running) = bridge.serve(stdio::answering_malformed_lines()).await {
            let _ = running.waiting().await;
        }
    });
    runtime.shutdown_background();
    Ok(())
}
