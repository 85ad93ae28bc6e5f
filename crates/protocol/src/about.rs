//! What is known about the user, what of it is in doubt, and what other products still have.

use crate::{Language, Memory, Mention, Time};

words! {
    /// One that keeps memories where Mempane cannot reach them.
    pub enum Product { ChatGpt = "chatgpt", Claude = "claude", Gemini = "gemini", Copilot = "copilot" }

    /// A memory is in the first that fits.
    pub enum DoubtKind {
        Disagrees = "disagrees",
        Passed = "passed",
        Sensitive = "sensitive",
        /// It waits for review for another reason. Suspicious ones are decided in review alone.
        Waiting = "waiting",
        Guess = "guess",
    }
}

impl Product {
    pub fn name(self) -> &'static str {
        match self {
            Self::ChatGpt => "ChatGPT",
            Self::Claude => "claude.ai",
            Self::Gemini => "Gemini",
            Self::Copilot => "Copilot",
        }
    }
}

params! {
    pub struct AboutGet {
        /// Without it, Personal.
        pub project: Option<String>,
        /// Only the doubts that concern what this import brought.
        pub batch: Option<String>,
        /// Of the messages for other products.
        pub language: Option<Language>,
    }

    /// The owner's answers, as memories' ids. One `change.undo` takes them all back, and nothing is erased.
    pub struct AboutSettle {
        /// Confirmed, and approved if they were held. A wish about answers becomes a rule.
        pub right: Option<Vec<String>>,
        /// Archived.
        pub wrong: Option<Vec<String>>,
        /// Kept, and paused.
        pub private: Option<Vec<String>>,
    }

    /// The product has been given its message.
    pub struct ProductTold {
        pub product: Product,
        /// Without it, Personal.
        pub project: Option<String>,
    }
}

replies! {
    /// An agent that may be given some memories.
    pub struct Viewer {
        pub agent: String,
        pub name: String,
        pub memories: u32,
    }

    pub struct Topic {
        /// Missing for what is unfiled. A sensitive memory is under a private topic, whatever its category.
        pub name: Option<String>,
        pub private: bool,
        pub count: u32,
        /// The oldest 200: in force, paused, or waiting for review.
        pub memories: Vec<Memory>,
        /// For a private one.
        pub seen_by: Option<Vec<Viewer>>,
    }

    /// A guess from the text.
    pub struct NamedPerson {
        pub name: String,
        pub memories: Vec<String>,
    }

    pub struct Doubt {
        pub kind: DoubtKind,
        /// One or, if they disagree, two with the newer first.
        pub memories: Vec<Memory>,
    }

    pub struct Rewording {
        /// Its `text` is what the product had.
        pub before: Mention,
        pub now: String,
    }

    /// What was changed here since the product was last told.
    pub struct Elsewhere {
        pub product: Product,
        pub pasted_at: Time,
        /// Archived or replaced here, each with its whole text.
        pub to_forget: Vec<Mention>,
        pub to_correct: Vec<Rewording>,
        /// Erased here, so that their words are gone. The next paste names those that are still there.
        pub erased: u32,
        /// To paste there. Empty if there is nothing to say.
        pub message: String,
    }

    pub struct About {
        pub project: String,
        /// The user's, if a memory states it.
        pub name: Option<String>,
        /// Of a larger project, the newest 2,000 are looked at.
        pub total: u32,
        pub topics: Vec<Topic>,
        /// Other than the user; those named most often first.
        pub people: Vec<NamedPerson>,
        /// The first 100.
        pub doubts: Vec<Doubt>,
        pub products: Vec<Elsewhere>,
    }

    /// A product's list against what it gave before.
    pub struct SinceLastPaste {
        pub unchanged: u32,
        pub new: u32,
        pub changed: Vec<Rewording>,
        /// They are here, and no longer there.
        pub gone: Vec<Mention>,
        /// Its lines that were corrected or deleted here.
        pub unheeded: Vec<String>,
    }
}
