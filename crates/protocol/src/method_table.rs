//! What the table of methods is made into: a type for each method, an enum for each kind, and their dispatch.

use serde::{Serialize, de::DeserializeOwned};

use crate::{Result, Role};

words! {
    /// Who may call a method, besides the owner.
    pub enum Audience { Owner = "owner", Agents = "agents", Auditors = "auditors", All = "all" }
}

impl Audience {
    pub fn admits(self, role: Role) -> bool {
        matches!(
            (self, role),
            (Self::All, _) | (_, Role::Owner) | (Self::Agents, Role::Agent) | (Self::Auditors, Role::Auditor)
        )
    }
}

pub trait Method {
    const NAME: &'static str;
    const AUDIENCE: Audience;
    /// `Query`, `Command`, `Job` or `Control`.
    const KIND: &'static str;
    type Params: Serialize + ts_rs::TS + schemars::JsonSchema + 'static;
    type Reply: Serialize + DeserializeOwned + ts_rs::TS + schemars::JsonSchema + 'static;
}

/// Dispatching a kind of method takes one of these for each method of that kind.
pub trait Serves<M: Method> {
    fn serve(&self, params: M::Params) -> Result<M::Reply>;
}

/// For whatever is generated from the table.
pub trait MethodVisitor {
    fn visit<M: Method>(&mut self);
}

macro_rules! methods {
    ($($(#[$doc:meta])* $kind:ident {
        $($audience:ident $name:literal $variant:ident($params:ty) -> $reply:ty;)+
    })+) => {
        #[derive(Debug, Clone)]
        pub enum Request {
            $($kind($kind),)+
        }

        impl Request {
            /// `None` for an unknown method.
            pub fn parse(method: &str, params: serde_json::Value) -> Option<Result<Self>> {
                match method {
                    $($($name => Some(decode(params).map($kind::$variant).map(Self::$kind)),)+)+
                    _ => None,
                }
            }

            pub fn method(&self) -> &'static str {
                match self { $(Self::$kind(request) => request.method(),)+ }
            }

            pub fn audience(&self) -> Audience {
                match self { $(Self::$kind(request) => request.audience(),)+ }
            }
        }

        $(
            $(#[$doc])*
            #[derive(Debug, Clone)]
            pub enum $kind {
                $($variant(Box<$params>),)+
            }

            impl $kind {
                pub fn method(&self) -> &'static str {
                    match self { $(Self::$variant(_) => $name,)+ }
                }

                pub fn audience(&self) -> Audience {
                    match self { $(Self::$variant(_) => Audience::$audience,)+ }
                }

                /// The reply is JSON text.
                pub fn dispatch<S: $(Serves<method::$variant> +)+>(self, server: &S) -> Result<String> {
                    match self {
                        $(Self::$variant(params) => {
                            Serves::<method::$variant>::serve(server, *params).map(|reply| json(&reply))
                        })+
                    }
                }
            }

            $(impl Method for method::$variant {
                const NAME: &'static str = $name;
                const AUDIENCE: Audience = Audience::$audience;
                const KIND: &'static str = stringify!($kind);
                type Params = $params;
                type Reply = $reply;
            })+
        )+

        /// One marker type for each method, for typed calls.
        pub mod method {
            $($(pub struct $variant;)+)+
        }

        pub fn visit_methods(visitor: &mut impl MethodVisitor) {
            $($(visitor.visit::<method::$variant>();)+)+
        }
    };
}

/// Implements `Serves` for a type, with a function for each method.
#[macro_export]
macro_rules! serves {
    ($server:ty { $($method:ident => $handler:expr,)+ }) => {$(
        impl $crate::Serves<$crate::method::$method> for $server {
            fn serve(
                &self,
                params: <$crate::method::$method as $crate::Method>::Params,
            ) -> $crate::Result<<$crate::method::$method as $crate::Method>::Reply> {
                let handler: fn(&Self, <$crate::method::$method as $crate::Method>::Params) -> _ = $handler;
                handler(self, params)
            }
        }
    )+};
}
