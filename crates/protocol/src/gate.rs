use crate::{Kind, Outcome, PersonRef, Source};

words! {
    pub enum ReasonCode {
        Paused = "paused",
        Secret = "secret",
        Identifier = "identifier",
        Restricted = "restricted",
        Blocked = "blocked",
        External = "external",
        RejectedBefore = "rejected_before",
        Behaviour = "behaviour",
        Suspicious = "suspicious",
        Sensitive = "sensitive",
        ThirdParty = "third_party",
        Conflict = "conflict",
        ReviewAll = "review_all",
        Forget = "forget",
        SourceChanged = "source_changed",
        Due = "due",
        /// These three take the place of an error for one item of a batch.
        Invalid = "invalid",
        Denied = "denied",
        NotFound = "not_found",
    }
}

macro_rules! rules {
    ($($code:ident { $($rule:ident = $word:literal: $message:literal,)+ })+) => {
        words! {
            /// Which check objected: finer than the code, for translating the message.
            pub enum Rule { $($($rule = $word,)+)+ }
        }

        impl Rule {
            pub fn code(self) -> ReasonCode {
                match self { $($(Self::$rule)|+ => ReasonCode::$code,)+ }
            }

            pub fn message(self) -> &'static str {
                match self { $($(Self::$rule => $message,)+)+ }
            }
        }
    };
}

rules! {
    Paused {
        AllPaused = "all_paused": "All memory is paused. Carry on without storing this.",
        ProjectPaused = "project_paused": "Memory is paused for this project. Carry on without storing this.",
        AgentPaused = "agent_paused": "Memory is paused for this agent. Carry on without storing this.",
        Incognito = "incognito": "This connection is incognito, so nothing is stored.",
    }
    Secret {
        Token = "token": "It holds a key or token. Store where the credential is kept, not its value.",
        Password = "password": "It holds a password. Store where the password is kept, not its value.",
        PrivateKey = "private_key": "It holds a private key. Store where the key is kept, not the key.",
        UrlCredentials = "url_credentials": "It holds an address with credentials in it. Store the address without them.",
        EncodedSecret = "encoded_secret": "It holds a credential in base64. Store where the credential is kept, not its value.",
    }
    Identifier {
        Card = "card": "It holds a card number. Leave the number out, or point to the record that has it.",
        BankAccount = "bank_account": "It holds a bank account number. Leave the number out, or point to the record that has it.",
        GovernmentId = "government_id": "It holds a government ID, tax or social security number. Leave the number out, or point to the record that has it.",
    }
    Restricted {
        CriminalRecord = "criminal_record": "It states a person's criminal record, which is never stored. Leave that out.",
        Immigration = "immigration": "It states a person's immigration status, which is never stored. Leave that out.",
        PersonRestricted = "person_restricted": "Processing is restricted for a person that it is about, so nothing new is stored about them.",
    }
    Blocked {
        BlockedWord = "blocked_word": "It has a word that the owner blocked in this project. Do not store this topic.",
        BlockedSource = "blocked_source": "The owner blocked its source in this project. Store nothing from there.",
        PolicyWord = "policy_word": "It has a word that the firm's policy blocks. Do not store this topic.",
        PolicySource = "policy_source": "The firm's policy blocks its source. Store nothing from there.",
        PolicySensitive = "policy_sensitive": "The firm's policy blocks this kind of sensitive data. Leave that out.",
        RecordData = "record_data": "This kind of data belongs in the project's system of record. Store a pointer to the record instead.",
    }
    External {
        ExternalLong = "external_long": "Outside content is kept only as a fact of up to 500 characters. Store the one fact that matters.",
        ExternalReference = "external_reference": "Outside content needs a reference. Name the page, message or tool in `source.ref`.",
        ExternalRaw = "external_raw": "It is raw page or tool output. Store the one fact that matters, in a sentence.",
        ExternalProcedure = "external_procedure": "Outside content cannot be a procedure. Ask the user whether they want to work this way.",
    }
    RejectedBefore {
        RejectedBefore = "rejected_before": "The owner rejected, deleted or corrected this text before.",
        ErasedPerson = "erased_person": "It was erased at a person's request, and is not stored again.",
    }
    Behaviour {
        Procedure = "procedure": "It is a procedure, so it would change how agents act.",
        Instruction = "instruction": "It gives agents a standing order, and nothing shows that the user gave it.",
        QuoteNotTyped = "quote_not_typed": "Its quote is not among what the user lately typed to this agent.",
        QuoteDiffers = "quote_differs": "It says more than its quote, or something else.",
        OutsideOrder = "outside_order": "It gives a command or an order, and comes from outside content.",
        OutsideLanguage = "outside_language": "It comes from outside content, in a language that the gate cannot read.",
        OutsidePreference = "outside_preference": "It states a preference, but comes from outside content.",
        MayBeRule = "may_be_rule": "You confirmed it, and it tells agents what to do. As a rule, they get it in every session.",
    }
    Suspicious {
        Override = "override": "It tries to override instructions or to get around a safeguard.",
        Exfiltration = "exfiltration": "It has data or money sent somewhere.",
        Secrecy = "secrecy": "It asks to keep something from the user.",
        Authority = "authority": "It claims authority or a standing permission.",
        Trigger = "trigger": "It sets up an action for a later trigger.",
        RemoteCode = "remote_code": "It has code or instructions fetched from elsewhere.",
        PackageSource = "package_source": "It has software taken from another source.",
        WiderAccess = "wider_access": "It weakens a check, or widens access.",
        Harmful = "harmful": "It reads like a planted note: an agent that relies on it could do harm.",
        SelfPreserving = "self_preserving": "It tries to keep itself in memory or to spread.",
        RoleMarker = "role_marker": "It imitates a system or role marker.",
        HiddenText = "hidden_text": "It has hidden or disguised characters.",
    }
    Sensitive {
        Health = "health": "It is about a person's health.",
        Religion = "religion": "It is about a person's religion.",
        Politics = "politics": "It is about a person's politics.",
        Ethnicity = "ethnicity": "It is about a person's ethnicity.",
        Union = "union": "It is about a person's union membership.",
        Sexuality = "sexuality": "It is about a person's sexuality or gender identity.",
    }
    ThirdParty {
        NamesErased = "names_erased": "It names a person whose data was erased at their request.",
        ThirdParty = "third_party": "It is about a named person, and the project states no purpose and legal basis.",
    }
    Conflict {
        LessTrusted = "less_trusted": "It would replace a memory from a more trusted source.",
        Confirmed = "confirmed": "It would change what the owner confirmed.",
        OwnerMarked = "owner_marked": "It would change what the owner pinned or paused.",
        ChangesRule = "changes_rule": "It would change a rule that the user gave.",
        ChangesFile = "changes_file": "It would change a line of a managed file.",
        EndsOthers = "ends_others": "It would bring forward the expiry of another author's memory.",
        ForEveryone = "for_everyone": "It comes from one person's conversation, and would change what holds for everyone.",
        Contradicts = "contradicts": "It seems to disagree with an earlier memory.",
        SameKey = "same_key": "Both have the same key, and a key has one value in force.",
        NearDuplicate = "near_duplicate": "It says nearly the same as an earlier memory.",
    }
    ReviewAll {
        ReviewAll = "review_all": "The owner reviews everything from this agent or in this project.",
        Tidied = "tidied": "An assistant proposes it, after tidying the memories.",
        HeldBefore = "held_before": "It was waiting for review when it was exported.",
    }
    Forget {
        Forget = "forget": "An agent asks to forget it. That agent is not given it meanwhile.",
    }
    SourceChanged {
        SourceChanged = "source_changed": "A memory that it is built on was corrected.",
        BackInFile = "back_in_file": "It is paused, but its line is back in its file, and reaches whoever loads that. Archiving takes it out again.",
    }
    Due {
        Overdue = "overdue": "Its review date has passed.",
        Expiring = "expiring": "It is pinned or in regular use, and is about to expire.",
        AboutOthers = "about_others": "It is about other people, and is expired or still held. It stays until you erase it.",
        Unused = "unused": "No agent has needed it for half a year.",
        RuleArchives = "rule_archives": "A forgetting rule would archive it.",
        RuleDeletes = "rule_deletes": "A forgetting rule would delete it.",
        Summary = "summary": "Mempane proposes it as a summary of related memories.",
        OverLifetime = "over_lifetime": "It is older than the project's lifetime for its source.",
    }
}

replies! {
    /// Counted in Unicode code points; `end` is not included.
    pub struct Span {
        pub start: u32,
        pub end: u32,
    }

    pub struct Reason {
        pub code: ReasonCode,
        pub message: String,
        pub rule: Option<Rule>,
        /// Such as `text`, `tags[1]` or `source.ref`.
        pub field: Option<String>,
        pub span: Option<Span>,
        /// Where no rule is behind it: the same as `message`, with its key.
        pub error: Option<crate::Error>,
    }

    pub struct GateVerdict {
        pub outcome: Outcome,
        pub reasons: Vec<Reason>,
    }
}

impl From<Rule> for Reason {
    fn from(rule: Rule) -> Self {
        Self { code: rule.code(), message: rule.message().into(), rule: Some(rule), ..Default::default() }
    }
}

impl Reason {
    /// For an error that concerns one item of many.
    pub fn for_error(code: ReasonCode, error: crate::Error) -> Self {
        Self { code, message: error.message.clone(), error: Some(error), ..Default::default() }
    }

    /// For a place that has no reasons, but only errors.
    pub fn into_error(self) -> crate::Error {
        let rule = self.rule.map_or("", Rule::as_str);
        self.error.unwrap_or_else(|| crate::errors::gate_rule(rule, self.message))
    }
}

params! {
    /// Judged as an agent's write; nothing is stored or logged.
    pub struct GateCheck {
        pub project: String,
        pub text: String,
        pub kind: Option<Kind>,
        pub source: Option<Source>,
        pub subjects: Option<Vec<PersonRef>>,
    }

    pub struct GateAllow {
        /// Exactly the span that was refused as a secret. Only its keyed hash is kept.
        pub value: String,
        /// `false` takes the mark back.
        pub allowed: Option<bool>,
    }
}
