/// Parameters reject unknown fields: a misspelt `dry_run` must not erase anything.
macro_rules! params {
    ($($item:item)*) => {$(
        #[serde_with::skip_serializing_none]
        #[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize, ts_rs::TS)]
        #[derive(schemars::JsonSchema)]
        #[serde(deny_unknown_fields)]
        #[ts(optional_fields)]
        $item
    )*};
}

/// Replies accept unknown fields, so that an older client can read a newer service.
macro_rules! replies {
    ($($item:item)*) => {$(
        #[serde_with::skip_serializing_none]
        #[derive(Debug, Clone, Default, PartialEq, serde::Serialize, serde::Deserialize, ts_rs::TS)]
        #[derive(schemars::JsonSchema)]
        #[ts(optional_fields)]
        $item
    )*};
}

/// An enum whose values are the same words on the socket, in the store and on the command line.
/// Its first value is its default.
macro_rules! words {
    ($($(#[$doc:meta])* pub enum $name:ident {
        $($(#[$variant_doc:meta])* $variant:ident = $word:literal),+ $(,)?
    })*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize, ts_rs::TS)]
        #[derive(schemars::JsonSchema)]
        pub enum $name {
            $($(#[$variant_doc])* #[serde(rename = $word)] $variant),+
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $word),+ }
            }
        }

        impl Default for $name {
            fn default() -> Self { Self::ALL[0] }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result { f.write_str(self.as_str()) }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::Error;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                Self::ALL.iter().copied().find(|value| value.as_str() == word).ok_or_else(|| {
                    $crate::errors::expected_one_of([$($word),+].join(", "))
                })
            }
        }
    )*};
}

/// Parameters that pick memories, either by id or by what a list with the same fields would show.
macro_rules! selecting {
    ($($(#[$doc:meta])* pub struct $name:ident { $($fields:tt)* })*) => {$(
        params! {
            $(#[$doc])*
            pub struct $name {
                pub ids: Option<Vec<String>>,
                pub project: Option<String>,
                pub all_projects: Option<bool>,
                pub filter: Option<Filter>,
                pub query: Option<String>,
                pub fuzzy: Option<bool>,
                $($fields)*
            }
        }

        impl $name {
            pub fn selection(&self) -> Selection<'_> {
                Selection {
                    ids: self.ids.as_deref(),
                    project: self.project.as_deref(),
                    all_projects: self.all_projects == Some(true),
                    filter: self.filter.as_ref(),
                    query: self.query.as_deref(),
                    fuzzy: self.fuzzy == Some(true),
                }
            }
        }
    )*};
}
