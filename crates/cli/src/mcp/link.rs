use mempane_client::{Connection, Identity};
use mempane_home::Home;
use mempane_protocol::{ErrorCode, Hello, Method, Result, Role};

use crate::failure;

const NO_TOKEN: &str = "Mempane has no token for this agent. The user can run `mempane connect <client>`, or run \
    `mempane agent create NAME --folder` and set MEMPANE_TOKEN to the token that it prints.";

/// Connects at the first call, and again after the service restarts.
pub struct Link {
    hello: Hello,
    connection: Option<Connection>,
}

impl Link {
    pub fn new(hello: Hello) -> Result<Self> {
        Identity::from_environment().ok_or_else(|| failure::new(ErrorCode::Unauthenticated, NO_TOKEN))?;
        Ok(Self { hello, connection: None })
    }

    /// The next call is made from this folder and in this session.
    pub fn go_to(&mut self, cwd: Option<String>, session: String) {
        let hello = Hello { cwd, session: Some(session), ..self.hello.clone() };
        if hello != self.hello {
            (self.hello, self.connection) = (hello, None);
        }
    }

    fn connect(&mut self) -> Result<&mut Connection> {
        let identity =
            Identity::from_environment().ok_or_else(|| failure::new(ErrorCode::Unauthenticated, NO_TOKEN))?;
        let (connection, welcome) = mempane_client::sign_in(&Home::locate()?, &identity, self.hello.clone())?;
        if welcome.role == Role::Owner {
            return Err(failure::denied(NO_TOKEN));
        }
        if welcome.project.is_none() {
            return Err(failure::invalid(
                "This folder belongs to none of the token's projects. Start `mempane mcp` with --project.",
            ));
        }
        Ok(self.connection.insert(connection))
    }

    /// A call is sent again only if the service never got it.
    pub fn call<M: Method>(&mut self, params: &M::Params) -> Result<M::Reply> {
        let params = serde_json::json!(params);
        if self.connection.as_mut().is_none_or(|connection| connection.send(M::NAME, &params).is_err()) {
            self.connection = None;
            self.connect()?.send(M::NAME, &params)?;
        }
        let reply = self.connection.as_mut().expect("the call was just sent").reply_to::<M>();
        if reply.as_ref().is_err_and(|error| error.code == ErrorCode::Unavailable) {
            self.connection = None;
            return Err(failure::unavailable(
                "Mempane stopped before it answered. Try again: a repeat stores nothing twice.",
            ));
        }
        reply
    }
}
