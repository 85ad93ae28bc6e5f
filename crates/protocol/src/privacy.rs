//! People, their requests, and the evidence that those were answered.

use serde_with::rust::double_option;

use crate::{Language, Memory, Mention, Person, PersonRef, Reader, State, Time};

words! {
    /// How something is tied to a person.
    pub enum Link {
        Tagged = "tagged",
        /// Their full name, an alias or their e-mail address is in it.
        Mention = "mention",
        Derived = "derived",
        /// Initials, a part of the name, a near spelling, or the name in what is a namesake's.
        Weak = "weak",
    }

    /// Whose a trace is. What is undecided is neither disclosed nor erased, and is withheld during a restriction.
    pub enum Whose { SomebodyElses = "somebody_elses", Undecided = "undecided", Theirs = "theirs" }

    /// Why something of theirs is not in their report (GDPR Art. 15(4)).
    pub enum LeftOutFor { RightsOfOthers = "rights_of_others", TradeSecret = "trade_secret", LegalPrivilege = "legal_privilege" }

    /// What the officer has yet to tell somebody.
    pub enum Reminder {
        /// The person, by `announce_by` (GDPR Art. 12(3)).
        AnnounceExtension = "announce_extension",
        /// Of a correction, an erasure or a restriction (Art. 19).
        TellRecipients = "tell_recipients",
        /// The person (Art. 18(3)).
        TellBeforeLifting = "tell_before_lifting",
    }

    pub enum Holder { Memory = "memory", Revision = "revision", Review = "review", Session = "session" }

    pub enum RequestType {
        Access = "access",
        Rectification = "rectification",
        Erasure = "erasure",
        Restriction = "restriction",
        Portability = "portability",
        Objection = "objection",
    }

    pub enum RequestOutcome { Fulfilled = "fulfilled", Partly = "partly", Declined = "declined", Withdrawn = "withdrawn" }

    /// The grounds of GDPR Art. 17(1), or simply that it was asked for.
    pub enum ErasureGround {
        Request = "request",
        NoLongerNeeded = "no_longer_needed",
        ConsentWithdrawn = "consent_withdrawn",
        Objection = "objection",
        Unlawful = "unlawful",
        LegalObligation = "legal_obligation",
        Child = "child",
    }

    pub enum KeepGround {
        LegalObligation = "legal_obligation",
        LegalClaims = "legal_claims",
        PublicInterest = "public_interest",
        Expression = "expression",
        /// It is about somebody else, such as a namesake.
        OtherPerson = "other_person",
    }

    pub enum Concern {
        NoPurpose = "no_purpose",
        /// About a person, in a project with no retention period.
        NoRetention = "no_retention",
        Overdue = "overdue",
        UnconfirmedInference = "unconfirmed_inference",
        Sensitive = "sensitive",
        /// About a person, and kept for more than two years.
        LongRetention = "long_retention",
    }
}

params! {
    pub struct PersonList {
        /// A part of a name, an alias or an outside id.
        pub query: Option<String>,
        pub limit: Option<u32>,
        pub offset: Option<u32>,
    }

    /// Without `id` it creates a person. A field that is left out stays as it is.
    pub struct PersonSave {
        pub id: Option<String>,
        pub name: Option<String>,
        pub aliases: Option<Vec<String>>,
        #[serde(default, with = "double_option")]
        #[ts(as = "Option<Option<String>>")]
        #[schemars(with = "Option<String>")]
        pub external_id: Option<Option<String>>,
    }

    pub struct PersonMerge {
        pub from: String,
        pub into: String,
    }

    /// Moves memories to a new person.
    pub struct PersonSplit {
        pub id: String,
        pub memories: Vec<String>,
        pub name: String,
        pub external_id: Option<String>,
    }

    /// Marks memories, and what derives from them, as being about a person.
    pub struct PersonTag {
        pub id: String,
        pub memories: Vec<String>,
    }

    /// A name that no record has is still searched for in the texts.
    pub struct BySubject {
        pub subject: PersonRef,
    }

    pub struct Ruling {
        /// A trace's.
        pub id: String,
        /// Without it, the ruling is taken back.
        pub whose: Option<Whose>,
        /// For one that is theirs.
        pub left_out: Option<LeftOutFor>,
    }

    /// Rulings last, for all of the person's requests, until the text changes.
    pub struct SubjectRule {
        pub subject: PersonRef,
        pub rulings: Vec<Ruling>,
    }

    pub struct SubjectExport {
        pub subject: PersonRef,
        /// The ids of traces that count as theirs, for this call.
        pub include: Option<Vec<String>>,
        /// The ids of traces that count as somebody else's, for this call.
        pub exclude: Option<Vec<String>>,
        /// More words to mask.
        pub mask: Option<Vec<String>>,
        /// A dry run's `preview`: the call is a `conflict` if the report would say anything else.
        pub expect: Option<String>,
        /// A preview: it is logged as a read, and not as a copy that left the app.
        pub dry_run: Option<bool>,
        /// Adds the report as a printable page in this language.
        pub html: Option<Language>,
    }

    pub struct SubjectRestrict {
        pub subject: PersonRef,
        pub restricted: bool,
    }

    pub struct Keep {
        pub id: String,
        pub ground: KeepGround,
    }

    pub struct SubjectErase {
        pub subject: PersonRef,
        pub dry_run: Option<bool>,
        pub expect: Option<String>,
        /// The ids of traces that count as theirs, for this call.
        pub include: Option<Vec<String>>,
        pub keep: Option<Vec<Keep>>,
        pub ground: Option<ErasureGround>,
        /// The entry in the register that this answers, if it asks for erasure or objects; or else their open request
        /// for erasure. It is closed with the receipt.
        pub request: Option<String>,
        /// The service fills it in: how many of the connected clients' transcripts name them.
        #[serde(skip)]
        pub transcripts: Option<u32>,
    }

    /// Without `id` it enters a new request, which needs `type` and `subject`.
    pub struct RequestSave {
        pub id: Option<String>,
        pub r#type: Option<RequestType>,
        pub subject: Option<PersonRef>,
        /// Other names, e-mail addresses, phone numbers and customer numbers that it gives. They become aliases.
        /// If `subject` is a name, and its record has others and none of these, the call fails: pass the id, or `namesake`.
        pub identifiers: Option<Vec<String>>,
        /// `subject` is the name of somebody who gets a record of their own, whoever else has that name.
        pub namesake: Option<bool>,
        pub received_at: Option<Time>,
        pub identity_checked: Option<bool>,
        /// By two more months.
        pub extended: Option<bool>,
        /// Closes it; `null` opens it again.
        #[serde(default, with = "double_option")]
        #[ts(as = "Option<Option<RequestOutcome>>")]
        #[schemars(with = "Option<RequestOutcome>")]
        pub outcome: Option<Option<RequestOutcome>>,
    }

    pub struct ReceiptVerify {
        #[ts(type = "Receipt")]
        #[schemars(with = "Receipt")]
        pub receipt: serde_json::Value,
    }

    pub struct AuditFindings {
        pub project: Option<String>,
        /// Adds the findings as a printable page in this language.
        pub html: Option<Language>,
    }

    /// What an access report says about whoever is responsible, in their own words.
    pub struct Controller {
        pub name: Option<String>,
        pub contact: Option<String>,
        pub transfers: Option<String>,
        pub automated_decisions: Option<String>,
    }
}

replies! {
    pub struct PersonRecord {
        /// Empty for a name that no record has.
        pub id: String,
        pub name: Option<String>,
        pub aliases: Vec<String>,
        pub external_id: Option<String>,
        pub restricted: bool,
        /// Tagged with them.
        pub memories: u32,
        /// For the owner, if somebody else has the same name: the first words of a memory about this one, or their id.
        pub told_apart_by: Option<String>,
    }

    pub struct People {
        pub items: Vec<PersonRecord>,
        pub total: u32,
    }

    pub struct Mentions {
        /// The first 200.
        pub items: Vec<Mention>,
        pub total: u32,
        /// The names in those, other than the user's.
        #[serde(default)]
        pub names: Vec<crate::NamedPerson>,
    }

    pub struct Trace {
        /// A memory's, a review item's or a session's id; for a revision, `memory@revision`.
        pub id: String,
        pub holder: Holder,
        pub link: Link,
        pub project: String,
        pub whose: Whose,
        /// True if the officer said so, and false if it follows a ruling on what it is built on.
        pub ruled: Option<bool>,
        pub left_out: Option<LeftOutFor>,
        /// For a session: its notes that are found, or all if it is `whole`, so that they can be read before a ruling.
        pub notes: Option<Vec<String>>,
        /// For a session: it is bound to them or named after them. Of any other, only what names them counts.
        pub whole: Option<bool>,
        /// Its first words, or a session's name.
        pub text: String,
        pub state: Option<State>,
        /// The memory that it derives from or belongs to, for drawing a tree.
        pub parent: Option<String>,
        pub shared_with: Vec<Person>,
        /// For the owner: an untagged mention, while somebody else on record has the same name.
        pub ambiguous: Option<bool>,
        /// An earlier erasure kept it for a duty. It is undecided without a ruling, so that it is not erased unseen.
        pub kept: Option<bool>,
    }

    pub struct Dossier {
        pub person: PersonRecord,
        /// Those shared with other people come first.
        pub traces: Vec<Trace>,
    }

    /// A memory that was corrected, and who had been given an earlier text (GDPR Art. 19).
    pub struct Correction {
        pub memory: String,
        pub at: Time,
        pub earlier: Vec<String>,
        pub recipients: Vec<Reader>,
    }

    pub struct Purpose {
        pub project: String,
        pub purpose: Option<String>,
        pub legal_basis: Option<String>,
    }

    /// Text about the person outside a current memory.
    pub struct Excerpt {
        pub holder: Holder,
        pub text: String,
    }

    /// Other people's names and contact details are masked throughout.
    pub struct AccessReport {
        pub person: PersonRecord,
        pub generated_at: Time,
        pub memories: Vec<Memory>,
        /// The ids of those that are an agent's own conclusion.
        pub inferences: Vec<String>,
        pub corrections: Vec<Correction>,
        pub other: Vec<Excerpt>,
        pub purposes: Vec<Purpose>,
        pub categories: Vec<String>,
        pub recipients: Vec<Reader>,
        pub exports: Vec<Time>,
        /// When the last of them expires or comes up for review.
        pub retained_until: Option<Time>,
        pub sources: Vec<String>,
        pub rights: Vec<String>,
        pub controller: Controller,
        /// How many places were masked.
        pub masked: u32,
        /// A reason for each entry of theirs that is not in it.
        pub left_out: Vec<LeftOutFor>,
        /// Possible matches that nobody ruled on, and that are not in it.
        pub undecided: u32,
        /// In a firm's report: how many of its computers have not answered, so that their data is not in it.
        pub unanswered: Option<u32>,
        /// In a firm's report: on how many computers the project Personal was not searched.
        pub personal_left_out: Option<u32>,
        /// In a dry run.
        pub preview: Option<String>,
        pub html: Option<String>,
    }

    pub struct Kept {
        pub ground: KeepGround,
        pub count: u32,
    }

    /// Ids, counts and codes: no personal data.
    pub struct Receipt {
        pub id: String,
        pub request: Option<String>,
        pub received_at: Option<Time>,
        pub erased_at: Time,
        pub completed_at: Time,
        pub ground: ErasureGround,
        pub stores_searched: Vec<String>,
        /// It answers a firm's request, which did not reach the project Personal.
        pub personal_left_out: Option<bool>,
        pub memories: u32,
        pub revisions: u32,
        pub review_items: u32,
        pub sessions: u32,
        pub backups_scrubbed: u32,
        pub kept: Vec<Kept>,
        /// Places that the check afterwards found the name in: what was kept, a namesake, a project's settings.
        pub remaining: u32,
        /// Possible matches that nobody ruled on. They are still stored.
        pub undecided: Option<u32>,
        /// The connected clients' transcripts that named them at the time.
        pub transcripts: Option<u32>,
        /// The ids of those that had anything about them.
        pub projects: Option<Vec<String>>,
        /// The agents that were given any of it, to be notified.
        pub recipients: Vec<String>,
        /// When copies left the app.
        pub exports: Vec<Time>,
        /// The imports whose files may still hold it.
        pub imports: Vec<String>,
        /// Its place in the audit chain.
        pub audit_seq: u64,
        /// The chain's digest there.
        pub audit_digest: Option<String>,
        /// Only the store that issued it can check this.
        pub seal: String,
        /// The computer's, which any other can check.
        pub signature: Option<String>,
    }

    pub struct Receipts {
        pub items: Vec<Receipt>,
    }

    pub struct ReceiptVerified {
        pub ok: bool,
        /// If it has a signature that holds.
        pub signer: Option<crate::Signer>,
        pub problem: Option<String>,
        /// The same as `problem`, with its key.
        pub error: Option<crate::Error>,
    }

    pub struct PrivacyRequest {
        pub id: String,
        pub r#type: RequestType,
        /// Missing once they are erased.
        pub subject: Option<Person>,
        pub received_at: Time,
        pub identity_checked: bool,
        pub extended: bool,
        pub deadline: Time,
        pub overdue: bool,
        pub outcome: Option<RequestOutcome>,
        pub closed_at: Option<Time>,
        pub receipt: Option<String>,
        pub reminders: Vec<Reminder>,
        /// The end of the first month.
        pub announce_by: Time,
    }

    pub struct PrivacyRequests {
        /// Open ones first, by deadline.
        pub items: Vec<PrivacyRequest>,
    }

    pub struct ConcernFound {
        pub concern: Concern,
        pub project: String,
        pub project_name: String,
        pub count: u32,
        /// The first 1,000, for `memory.list`.
        pub ids: Vec<String>,
    }

    pub struct Concerns {
        pub items: Vec<ConcernFound>,
        pub html: Option<String>,
    }
}
