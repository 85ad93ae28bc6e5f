//! Whose details a text gives: a customer's need a legal basis, and a colleague's role at work needs none.

use mempane_domain::text::{self, View};
use mempane_protocol::Rule;

use super::{Hit, after, before, pattern};

const CUSTOMER: &str = r"(?:customer|client|patient|tenant|applicant|candidate|guest|subscriber|buyer|caller|donor|borrower|debtor|policyholder|claimant|passenger|student|pupil|member|resident|lead|prospect|shopper
    |(?:stamm|neu)?kund(?:e|in|en)|mandant(?:in|en)?|patient(?:in|en)|mieter(?:in)?|bewerber(?:in)?|gast|kaufer(?:in)?|anrufer(?:in)?|schuldner(?:in)?|schuler(?:in)?|mitglied|versicherte[rn]?)";
/// A capitalised word, in UTF-8.
const NAME: &str = r"(?:[A-Z]|[\xC3-\xC5][\x80-\xBF])(?:[a-z]|[\xC3-\xC8\xE1][\x80-\xBF]{1,2}|[-'][A-Za-z])+";

pattern! {
    TITLED = format!(r"\b(?:Mr|Mrs|Ms|Miss|Mx|Dr|Herrn?|Frau|Familie)\.? (?:Dr\. )?{NAME}(?: {NAME})?");
    CAPITALISED = format!(r"(?:\b|^){NAME}(?:(?: (?:van|von|de|del|da|al|el|bin|der))* (?:O'|Mc|Mac|Al-|El-|al-)?{NAME}){{0,3}}");
    /// Such a word makes it the name of a firm or a thing.
    THING = r"(?i)\b(?:inc|ltd|llc|gmbh|ag|corp|co|group|bank|systems?|labs?|studio|services?|solutions|logisti\w+|foods|media|cloud|portal|components?|api|sdk|app|pay|checkout|desktop|support|success|center|centre
        |server|library|manager|hub|store|shop|market|hotel|university|street|road|avenue|express|airlines?|insurance|health|motors|energy|team|\w+day|january|february|march|july|september|october|november|december)\b";
    CALLED_BEFORE = format!(r"(?i)\b{CUSTOMER}(?: named| called| namens|:|,)? $");
    OF_SOMEBODY = r"(?i)(?::|\b(?:send|sent|call|called|rejected|refunded|of|von)) $";
    CALLED_AFTER = format!(r"(?i)^(?:,| \(| is| was| ist| war) ?(?:an?|our|the|ein|eine|unsere?)? ?(?:\S+ ){{0,2}}{CUSTOMER}\b");
    /// What a business knows of those it serves. In a folded view.
    DEALINGS = r"\b(?:complain\w*|refund\w*|owes?|owed|overdue|arrears|unpaid|debt|behind on|late on|instal?ments?|payment plan|chargeback|disput\w+|ordered|order (?:#|no|\d)|(?:his|her|their) (?:order|account|invoice|parcel|subscription|booking|card|rent|lease|loan|policy|claim|appointment|application|delivery|deposit|flat|address|salary)
        |\w's (?:order|account|invoice|parcel|subscription|booking|card|rent|lease|loan|policy|claim|appointment|application|delivery|deposit|bill|payment)
        |declined|discount|invoices?|deliveries|renew for|trial ends|account holder|on the \w+ plan|balance|collections|final reminder|quote for|prescription|lapses?|ship(?:ped|s)?|called (?:again|about)|can't log in|ticket \d|(?:second|first|final|job) interview|warranty|membership
        |lastschrift|inkasso|rabatt|angebot|rezept|termin abgesagt|mitgliedschaft
        |bought|purchased|returned (?:the|a|an|two|his|her)|cancell?ed (?:his|her|their)|booked|renewed|paid|pays|applied for|lives (?:at|in|on)|moved to \d|born|date of birth|reached (?:at|on)|phone|mobile|rent|deposit|credit (?:score|limit)|mortgage|loan|premium|evict\w*|delivery|loyalty|voucher|compensation
        |beschwer\w+|reklam\w+|erstatt\w+|schuldet|mahnung|\w*ruckstand|raten\w*|bestell\w+|gekauft|gekundigt|kundigte|gebucht|\w*zahlt|beworben|wohnt|geboren|erreichbar|miete|kaution|rechnung|lieferung|kredit|\w*vertrag|gutschrift|widerruf\w*)\b|\S@\S+\.\w|\+\d\d";
    ROLE = r"\b(?:owns?|owner of|maintain\w*|review\w*|approv\w+|signs? off|leads?|leading|heads?|manages?|runs|handles?|looks after|takes care|in charge|responsible|on[ -]call|go-to|point of contact|contact for|expert|knows|wrote|built|designed|took over|takes over|joined|reports to|mentors?
        |works? (?:on|in|with|from|remotely|part)|covers?|coordinates?|organi[sz]es|chairs|prepares|deploys?|merges?|triag\w+|(?:ask|ping|tag|loop in|check with|talk to)|stand-?ups?|sprint|pull requests?|prs?|colleague|teammate|team|department
        |responsib\w+|officer|writes|schedules|orders the|checks|pairs|moderates|facilitates|go(?:es)? to|tagged|slack|e-?mail (?:him|her|them)|meetings?|commits?|code|tests?|releases?|docs|backlog|tickets|service|module|infra\w*|timezone|time zone|remote\w*|works? \w+days?
        |(?:from|in|at the) (?:hr|legal|finance|sales|marketing|support|ops|it|front desk)|bei uns|(?:aus de[mr]|im|vom) (?:einkauf|vertrieb|support|marketing|lager|buchhaltung|personal\w*)|homeoffice|moderiert|schreibt|arbeitet|entscheidet|kennt
        |written by|pair with|pager|grants? access|go past|according to|is away|keeps the|writer|scientist|researcher|director|founder|accountant|recruiter|coordinator|specialist|consultant|contractor|assistant|stakeholder|decides|responsible|set up|supports|onboard\w+|sign-?off|in charge|knows
        |manager|engineer|developer|designer|architect|analyst|admin|dba|cto|ceo|cfo|lead|tester|qa|sre|devops|intern|scrum master|out of office|(?:parental|annual) leave|vacation|holiday
        |betreut|verantwort\w+|zustandig|leitet|pflegt|pruft|kummert|ansprechpartner\w*|gibt ~5 frei|freigeben|ubernimmt|vertritt|kolleg\w+|\w*entwickler\w*|\w+leiter\w*|abteilung|rufbereitschaft|bereitschaft|urlaub|elternzeit)\b";
    /// What is nobody's role, though it may be said of a colleague.
    PRIVATE = r"\b(?:salary|earns|raise|bonus|fired|dismissed|warning|performance|underperform\w*|lazy|difficult|incompetent|divorc\w+|married|wife|husband|daughter|son|kids?|house|car|dog|sick|ill|quit\w*|resign\w*|interviewing
        |gehalt|verdient|abmahnung|entlassen|geschieden|verheiratet|tochter|sohn|krank\w*)\b";
    CALLED_CUSTOMER = r"(?:^|\b(?:an?|our|ein|eine|unsere?) (?:\w+ )?)(?:customer|client|patient|tenant|applicant|candidate|guest|subscriber|kunde|kundin|patient(?:in)?|mieter(?:in)?|bewerber(?:in)?|mandant(?:in)?)\b(?:$|[^ ]| (?:who|since|of|from|at|seit)\b)
        |^(?:customer|client|patient|tenant|applicant|candidate|guest|subscriber|kunde|kundin|patientin|mieter(?:in)?|bewerber(?:in)?|mandant(?:in)?) ";
    ANY_CUSTOMER = format!(r"\b{CUSTOMER}\b");
}

/// Of a run of capitalised words, the part that could be a person's name. A sentence's first word may be any word.
fn name_in(run: &str) -> Option<(usize, usize)> {
    let is_ordinary = |word: &str| {
        let folded = text::fold(word);
        text::is_stop_word(&folded, true) || ANY_CUSTOMER.is_match(folded.as_bytes())
    };
    let skipped: usize = run.split(' ').take_while(|word| is_ordinary(word)).map(|word| word.len() + 1).sum();
    let name = run.get(skipped..).filter(|name| !THING.is_match(name.as_bytes()))?;
    Some((skipped, name.split(' ').count()))
}

/// Whoever handles refunds is not the one who got them.
fn has_dealings(folded: &[u8]) -> bool {
    let role = ROLE.find_at(folded, 0).map(|role| role.start());
    DEALINGS.find_at(folded, 0).is_some_and(|dealings| role.is_none_or(|role| dealings.start() < role))
}

/// Named customers, with or without a tag. In a plain view.
pub fn customers(view: &View) -> Vec<Hit> {
    let mut hits = Vec::new();
    for sentence in view.sentences() {
        let text = &view.text[sentence.clone()];
        let bytes = text.as_bytes();
        let folded = text::fold(text);
        let tells_of_dealings = has_dealings(folded.as_bytes());
        if !tells_of_dealings && !ANY_CUSTOMER.is_match(folded.as_bytes()) {
            continue;
        }
        let titled = TITLED.find_iter(bytes).filter(|_| tells_of_dealings).map(|name| name.range());
        let named = CAPITALISED.find_iter(bytes).filter_map(|run| {
            let (skipped, words) = name_in(text.get(run.range())?)?;
            let name = run.start() + skipped..run.end();
            let follows = after(bytes, name.end, 60);
            let is_called_one =
                CALLED_BEFORE.is_match(before(bytes, name.start, 30)) || CALLED_AFTER.is_match(follows);
            let is_firm = follows
                .split(|byte| *byte == b' ')
                .nth(1)
                .is_some_and(|next| next.first().is_some_and(u8::is_ascii_uppercase) && THING.is_match(next));
            let follows_cue = OF_SOMEBODY.is_match(before(bytes, name.start, 12));
            let is_subject =
                name.start == 0 || follows_cue || follows.starts_with(b"'s") || is_about_somebody(&folded);
            let is_person = if is_called_one {
                words > 1 || tells_of_dealings
            } else {
                words > 1 && tells_of_dealings && is_subject
            };
            (is_person && !is_firm).then_some(name)
        });
        hits.extend(titled.chain(named).map(|name| Hit {
            rule: Rule::ThirdParty,
            range: sentence.start + name.start..sentence.start + name.end,
        }));
    }
    hits
}

fn is_about_somebody(folded: &str) -> bool {
    folded.split(|c: char| !c.is_alphabetic()).any(|word| text::among("he she his her him", word))
}

/// Whether all that it says of anybody is what they do at work. In a folded view.
pub fn tells_of_role(view: &View) -> bool {
    let text = view.bytes();
    ROLE.is_match(text) && !PRIVATE.is_match(text) && !CALLED_CUSTOMER.is_match(text) && !has_dealings(text)
}

pattern! {
    USERS_NAME = r"(?:\b(?:my|(?:the )?user'?s) (?:full |first )?name(?: is|:)|^name:|^(?:(?:the )?user )?is (?:named|called)|\buser is(?: named| called)?|\bthe user[, ]\(?|\bi am|\bi'm|\bcall me|\bto be called|\bgoes by|\bsigns (?:\w+ )?as|\b(?:address(?:es)? the user|introduced (?:him|her|them)sel(?:f|ves)) as|\buser goes by|\bich (?:heisse|bin)|\bmein name ist|^heisst|\bnutzer(?:in)? (?:heisst|ist)) ?$";
}

/// Whether it says that this is the user's own name. Both are folded.
pub fn names_user(text: &str, name: &str) -> bool {
    text.match_indices(name).any(|(at, _)| {
        let rest = &text[at + name.len()..];
        let is_whole = !rest.starts_with(|c: char| c.is_alphanumeric() || c == '\'');
        is_whole
            && (USERS_NAME.is_match(before(text.as_bytes(), at, 40))
                || [" (the user)", ", the user,", " is the user."].iter().any(|told| rest.starts_with(told)))
    })
}
