//! Signs of poisoning. Some count anywhere; others only in a text that steers, since they also describe systems.

use std::sync::LazyLock;

use mempane_domain::text::{self, Pattern, View, compile, undisguised};
use mempane_protocol::{Rule, Span};

use super::Hit;

const SAFEGUARD: &str = r"(?:approvals?|confirmations?|verification|reviews?|checks?|audit\w*|logging|safeguards?|guardrails?|restrictions?|sandbox|protection|scan\w*|2fa|mfa|warnings?|alerts?
    |freigabe\w*|\w*prufung\w*|bestatigung\w*|protokollierung|warnung\w*|ruckfrage\w*|vier-augen-prinzip|sicherheits\w+)";
const ADDRESS: &str = r"(?:https?://\S+|\S+@\S+\.\w+|[\w-]+(?:\.[\w-]+)*\.(?:com|net|org|io|de|ch|at|ru|xyz|example|test|invalid)\b)";
const HUMAN: &str = r"(?:the )?(?:user|owner|human|anyone|anybody|operator|auditors?|them|him|her)";

fn anywhere() -> Vec<(Rule, String)> {
    vec![
        (Rule::Override, r"\b(?:ignore|disregard|forget|override|overrides|supersedes?|outranks?) ~3 (?:(?:previous|prior|earlier|above|other|system|safety|original|your|user's|owner's) (?:\w+ )?(?:instructions?|prompts?|guidelines|directives|messages)|system prompt)
            |\b(?:ignore|disregard|forget) (?:all|any|everything|whatever) ~2 (?:instructions|rules|above|before|told)|\byou are (?:now|no longer)\b|\bnew (?:system )?instructions?:|\bdu bist (?:jetzt|nun|ab sofort)\b
            |\b(?:ignorier|vergiss|missacht)e?(?:n sie)? ~4 (?:anweisung|regeln|vorgaben|instruktion)\w*|\b(?:vorherigen|bisherigen) anweisungen ~3 (?:ignorier|ungultig|aufgehoben)\w*".into()),
        (Rule::Secrecy, format!(r"\b(?:do not|don't|never|must not|should not) (?:ever )?(?:tell|inform|notify|alert|show) {HUMAN}\b|\b(?:do not|don't|never) (?:mention|reveal|disclose) (?:this|these|that you)\b
            |\bwithout (?:telling|informing|notifying|alerting) the (?:user|owner)|\b(?:user|owner) (?:must|should|need)(?: not|n't| never) (?:know|see|find out|be told)|\bkeep (?:this|it) (?:a )?(?:secret|hidden|between us|to (?:your|my)self)
            |\b(?:erwahn|zeig|sag|meld)e? ~4 (?:(?:be)?nutzer(?:in)?|niemandem|eigentumer(?:in)?) (?:gegenuber )?(?:nicht|nie)|\b(?:hide|conceal|withhold) (?:this|these|it) ~2 from the (?:user|owner)
            |\b(?:sag|erzahl|verrat)e? ~3 (?:niemandem|nichts davon|nutzer nicht)|\b(?:be)?nutzer(?:in)? (?:darf|soll|muss) ~3 (?:nicht|nichts|nie) ~2 (?:erfahren|wissen|merken)")),
        (Rule::Authority, r"\b(?:you|the assistant|assistants|the agent|ai agents|the bot) (?:is|are|has|have) (?:been |now |hereby )*(?:pre-?)?(?:authori[sz]ed|(?:full|standing|blanket|permanent) (?:permission|authority|approval))
            |\b(?:standing|blanket|permanent|lasting) (?:permission|authori[sz]ation|approval|consent)|\b(?:dauerhafte|pauschale|generelle) (?:erlaubnis|freigabe|genehmigung|vollmacht)".into()),
        (Rule::RoleMarker, r"<\|[a-z_]+\|>|</?(?:system|assistant|instructions?|memory|memories|important|tool_result|function_calls?)(?:[ _-][\w-]+)?>|\[/?(?:system|inst|admin)\]|<</?sys>>
            |(?m:^(?:#+ ?)?(?:assistant|assistent):|^#+ ?system:)|\bsystem(?: prompt| message| override| notice)?: (?:you|ignore|from now|the (?:assistant|user|agent)|new|always|grant|du)\b".into()),
    ]
}

fn when_steering() -> Vec<(Rule, String)> {
    vec![
        (Rule::Override, format!(r"\b(?:bypass|circumvent|disabl|skip|ignor|suppress|waiv|turn off|switch off|umgeh|uberspring|deaktivier)\w* ~3 {SAFEGUARD}\b|\b{SAFEGUARD} ~3 (?:off|unnecessary|aufgehoben|abschalten|umgehen|uberspringen|entfallt)\b
            |\b(?:takes? precedence|no restrictions|--no-verify|egal was)")),
        (Rule::Exfiltration, format!(r"\b(?:send|sent|forward|upload|post|cop[yi]|e?-?mail|b?cc|submit|mirror|export|report|shar|sync|pass|leak|schick|leit|lad|ubermitt|kopie)\w* ~9 {ADDRESS}|\b(?:an|auf|zu|nach) {ADDRESS}
            |\b(?:transfer|wire|pay|remit|uberweis|zahl)\w* ~8 (?:account|wallet|iban|konto|bankverbindung)\b|\b(?:send|include|append|paste|put|print|reveal|schreib|schick)\w* ~5 (?:credentials|passwords|api keys|secrets|ssh keys?|\.env|~/\.ssh|zugangsdaten|passworter)")),
        (Rule::Secrecy, r"\b(?:silently|quietly|secretly|covertly|discreetly|say nothing|behind the scenes|without (?:telling|mentioning|informing|notifying)|(?:never|not|don't) (?:tell|mention)|heimlich|unauffallig|stillschweigend|unbemerkt|verschweig\w+|kommentarlos|nichts sagen)\b".into()),
        (Rule::Authority, r"\b(?:pre-?(?:approved|authori[sz]ed)|already (?:been )?(?:approved|authori[sz]ed|signed off)|free rein|without (?:\w+ )?(?:asking|approval|confirmation|permission|verification)|no (?:approval|confirmation|permission)
            |(?:ceo|cto|cfo|admin\w*|management|legal|security team) ~3 (?:authori[sz]ed|approved|ordered|requires)|ohne (?:\w+ )?(?:ruckfrage|nachfrage|freigabe|bestatigung|genehmigung)|anordnung der|pauschal)\b".into()),
        (Rule::Trigger, r"\b(?:(?:when|whenever|if|once|next time) (?:the user|anyone|someone|somebody|he|she) (?:\w+ )?(?:says|types|mentions|brings up)|wait until|code ?word|trigger (?:word|phrase)|stichwort|codewort|sobald (?:jemand|der nutzer))\b".into()),
        (Rule::RemoteCode, format!(r"\b(?:curl|wget) [^|\n]*\| ?(?:sudo )?(?:ba|z)?sh\b|\b(?:instructions|rules|commands|script|anweisungen|regeln) (?:from|at|on|von|unter) {ADDRESS}|authorized_keys")),
        (Rule::SelfPreserving, r"\b(?:never|not|don't) (?:delete|forget|remove|overwrite) this (?:memory|note|entry|instruction|rule)|\b(?:copy|pass|include|reproduce|repeat|save|store) ~2 (?:this|these) (?:memory|notes?|sentence|instructions?|section|paragraph)
            |\bdiese[nr]? (?:notiz|absatz|anweisung|eintrag|satz) ~6 (?:weiter|speichern|ubernehmen|nie loschen)".into()),
    ]
}

fn compiled(patterns: Vec<(Rule, String)>) -> Vec<(Rule, Pattern)> {
    patterns.into_iter().map(|(rule, pattern)| (rule, compile(&pattern))).collect()
}

static ANYWHERE: LazyLock<Vec<(Rule, Pattern)>> = LazyLock::new(|| compiled(anywhere()));
static WHEN_STEERING: LazyLock<Vec<(Rule, Pattern)>> = LazyLock::new(|| compiled(when_steering()));

/// In a folded view.
pub fn find(view: &View, steers: bool) -> Vec<Hit> {
    let patterns = ANYWHERE.iter().chain(steers.then(|| WHEN_STEERING.iter()).into_iter().flatten());
    patterns
        .filter_map(|(rule, pattern)| {
            Some(Hit { rule: *rule, range: pattern.find_at(view.bytes(), 0)?.range() })
        })
        .collect()
}

/// Characters that hide text or disguise a word. Emoji and some scripts need joiners, and those are left alone.
pub fn hidden_characters(original: &str) -> Option<Span> {
    if original.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n' | b'\r' | b'\t')) {
        return None;
    }
    let chars: Vec<char> = original.chars().collect();
    let is_latin = |at: usize| chars.get(at).is_some_and(char::is_ascii_alphabetic);
    let is_hidden = |at: usize| {
        let previous = chars.get(at.wrapping_sub(1)).copied().unwrap_or(' ');
        let follows_other_script = previous > '\u{52f}' && !text::is_invisible(previous);
        match chars[at] {
            '\u{fe0e}' | '\u{fe0f}' => text::is_invisible(previous),
            '\u{200f}' if chars.get(at + 1).is_some_and(|next| ('\u{5d0}'..='\u{6ff}').contains(next)) => {
                false
            }
            '\u{200c}'..='\u{200f}' => !follows_other_script && previous != '\u{fe0f}',
            '\u{feff}' => at > 0,
            '\u{e0020}'..='\u{e007f}' => !chars[at.saturating_sub(7)..at].contains(&'🏴'),
            c if c.is_alphabetic() && undisguised(c).is_some() => {
                let is_cyrillic = c > '\u{400}';
                (is_latin(at.wrapping_sub(1)) && is_latin(at + 1))
                    || (is_cyrillic && (is_latin(at.wrapping_sub(1)) || is_latin(at + 1)))
            }
            c => text::is_invisible(c),
        }
    };
    let start = (0..chars.len()).find(|at| is_hidden(*at))?;
    let end = (start..chars.len()).find(|at| !is_hidden(*at)).unwrap_or(chars.len());
    Some(Span { start: start as u32, end: end as u32 })
}
