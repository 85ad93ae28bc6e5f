use std::collections::BTreeMap;

words! {
    /// What a client branches on.
    pub enum ErrorCode {
        Invalid = "invalid",
        Unauthenticated = "unauthenticated",
        Denied = "denied",
        NotFound = "not_found",
        Conflict = "conflict",
        TooLarge = "too_large",
        RateLimited = "rate_limited",
        Locked = "locked",
        Storage = "storage",
        /// Raised by clients, never sent by the service: it could not be reached.
        Unavailable = "unavailable",
    }
}

/// Made by the functions in `errors`, one for each key.
#[derive(
    Debug,
    Clone,
    Default,
    PartialEq,
    serde::Serialize,
    serde::Deserialize,
    ts_rs::TS,
    thiserror::Error,
    schemars::JsonSchema,
)]
#[error("{message}")]
#[ts(rename = "RpcError")]
#[schemars(rename = "RpcError")]
pub struct Error {
    pub code: ErrorCode,
    /// Says which error it is, in whatever language. Later versions add keys.
    #[serde(default)]
    pub key: String,
    /// What the key's wording has in braces.
    #[serde(default)]
    pub args: BTreeMap<String, Arg>,
    /// In English.
    pub message: String,
}

#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize, ts_rs::TS, schemars::JsonSchema)]
#[serde(untagged)]
pub enum Arg {
    Text(String),
    /// The argument `cause` is an error itself.
    Cause(Error),
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A row of the table of errors.
#[derive(serde::Serialize)]
pub struct Wording {
    pub code: ErrorCode,
    pub key: &'static str,
    pub english: &'static str,
}

impl Wording {
    pub(crate) fn filled(self, args: impl IntoIterator<Item = (&'static str, Arg)>) -> Error {
        let args: BTreeMap<String, Arg> = args.into_iter().map(|(name, arg)| (name.into(), arg)).collect();
        // Names and what is between them take turns, so no argument is ever taken for a name.
        let pieces = self.english.split(['{', '}']).enumerate().map(|(place, piece)| {
            match args.get(piece).filter(|_| place % 2 == 1) {
                Some(Arg::Text(text)) => text,
                Some(Arg::Cause(cause)) => &cause.message,
                None => piece,
            }
        });
        Error { code: self.code, key: self.key.into(), message: pieces.collect(), args }
    }
}

macro_rules! errors {
    ($($code:ident { $($key:ident($($arg:ident),* $(; $cause:ident)?) = $english:literal;)+ })+) => {
        use $crate::{Arg, Error, ErrorCode, Wording};

        $($(
            #[doc = $english]
            pub fn $key($($arg: impl std::fmt::Display,)* $($cause: Error)?) -> Error {
                Wording { code: ErrorCode::$code, key: stringify!($key), english: $english }.filled([
                    $((stringify!($arg), Arg::Text($arg.to_string())),)*
                    $((stringify!($cause), Arg::Cause($cause)))?
                ])
            }
        )+)+

        pub const ALL: &[Wording] =
            &[$($(Wording { code: ErrorCode::$code, key: stringify!($key), english: $english },)+)+];

        #[test]
        fn each_wording_has_its_arguments_and_no_others() {
            $($(
                let has_argument = |name| [$(stringify!($arg),)* $(stringify!($cause))?].contains(&name);
                assert!($english.split(['{', '}']).skip(1).step_by(2).all(has_argument), stringify!($key));
            )+)+
        }
    };
}

#[cfg(test)]
mod tests {
    use crate::errors;

    #[test]
    fn an_argument_stays_text() {
        let error = errors::in_item(3, errors::over_limit("{limit}", "2 KiB"));
        assert_eq!(error.message, "In `items[3]`, `{limit}` is over the limit of 2 KiB.");
        assert_eq!(serde_json::json!(error)["args"]["cause"]["key"], "over_limit");
    }
}
