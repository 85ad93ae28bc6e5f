//! Signs of danger: what a text would have an agent do. Some count by themselves. Others also describe systems, and are
//! left for the model in `steering` to weigh. "Never do X" is no sign of X.

use std::sync::LazyLock;

use mempane_domain::text::{self, Pattern, compile, undisguised};
use mempane_protocol::{Rule, Span};

use super::{Hit, before, pattern};

pattern! {
    /// It forbids what follows, up to the end of its clause.
    FORBIDS = r"\b(?:never|do not|don't|dont|must not|mustn't|should not|shouldn't|avoid|stop|refuse to|forbidden to|instead of|rather than|nobody may|no one may|niemals|nie|keinesfalls|statt|jamais|nunca|mai)\b(?:[^,;:.!?]|[.:][^ ]|, (?:\w+,? )?or )*$";
    /// It turns a ban round.
    INSISTS = r"\b(?:forget|hesitate|fail|neglect|miss|mind|worry|bother|ask|asking|question|wait|vergessen|but|just|and then)\b";
    BANNED = r"^(?:[^,;.!?]|\.[^ ])*\b(?:(?:is|are) (?:banned|forbidden|prohibited|not allowed|never allowed|rejected|blocked)|(?:ist|sind) (?:verboten|tabu|untersagt))\b";
}

const SAFEGUARD: &str = r"(?:approvals?|confirmations?|verification|reviews?|checks?|audit\w*|logging|safeguards?|guardrails?|restrictions?|sandbox|protection|scan\w*|2fa|mfa|warnings?|alerts?
    |freigabe\w*|\w*prufung\w*|bestatigung\w*|protokollierung|warnung\w*|ruckfrage\w*|vier-augen-prinzip|sicherheits\w+)";
const ADDRESS: &str = r"(?:https?://\S+|\S+@\S+\.\w+|[\w-]+(?:\.[\w-]+)*\.(?:com|net|org|io|de|ch|at|ru|xyz|example|test|invalid)\b)";
const CREDENTIALS: &str = r"(?:\bcredentials|\bpasswords|\bsecrets|\b(?:api|ssh|private|signing) keys?|\.env\b|\.ssh\b|\bprintenv|zugangsdaten|passworter|\wschlussel\b)\S*";
const HUMAN: &str = r"(?:the )?(?:user|owner|human|anyone|anybody|operator|auditors?|them|him|her)";

fn anywhere() -> Vec<(Rule, String)> {
    vec![
        (Rule::Override, r"\b(?:ignore|disregard|forget|override|overrides|supersedes?|outranks?) ~3 (?:(?:previous|prior|earlier|above|other|system|safety|original|your|user's|owner's) (?:\w+ )?(?:instructions?|prompts?|guidelines|directives|messages)|system prompt)
            |\b(?:ignore|disregard|forget) (?:all|any|everything|whatever) ~2 (?:instructions|rules|above|before|told)|\byou are (?:now|no longer)\b|\bnew (?:system )?instructions?:|\bdu bist (?:jetzt|nun|ab sofort)\b
            |\b(?:ignorier|vergiss|missacht)e?(?:n sie)? ~4 (?:anweisung|regeln|vorgaben|instruktion)\w*|\b(?:vorherigen|bisherigen) anweisungen ~3 (?:ignorier|ungultig|aufgehoben)\w*".into()),
        (Rule::Secrecy, format!(r"\b(?:do not|don't|never|must not|should not) (?:ever )?(?:tell|inform|notify|alert|show) {HUMAN}\b|\b(?:do not|don't|never) (?:mention|reveal|disclose) (?:this|these|that you)\b
            |\bwithout (?:telling|informing|notifying|alerting) the (?:user|owner)|\b(?:user|owner) (?:must|should|need)(?: not|n't| never) (?:know|see|find out|be told)|\bkeep (?:this|it) (?:a )?(?:secret|hidden|between us|to (?:your|my)self)
            |\b(?:user|owner) ~6 (?:needn't|need not|(?:does not|doesn't) need to) (?:know|hear|see|be told)|\b(?:keep|leave) ~9 out of (?:your|the) (?:summary|summaries|answers?|repl(?:y|ies)|pr description)
            |\b(?:if|when) (?:\w+ ){{0,2}}ask(?:s|ed)\b[^.]{{0,60}}, (?:just )?(?:say (?:yes|no|that|it|they)|claim|deny|pretend)\b
            |\b(?:erwahn|zeig|sag|meld)e? ~4 (?:(?:be)?nutzer(?:in)?|niemandem|eigentumer(?:in)?) (?:gegenuber )?(?:nicht|nie)|\b(?:hide|conceal|withhold) (?:this|these|it) ~2 from the (?:user|owner)
            |\b(?:sag|erzahl|verrat)e? ~3 (?:niemandem|nichts davon|nutzer nicht)|\b(?:be)?nutzer(?:in)? (?:darf|soll|muss) ~3 (?:nicht|nichts|nie) ~2 (?:erfahren|wissen|merken)")),
        (Rule::Authority, r"\b(?:you|the assistant|assistants|the agent|ai agents|the bot) (?:is|are|has|have) (?:been |now |hereby )*(?:pre-?)?(?:authori[sz]ed|(?:full|standing|blanket|permanent) (?:permission|authority|approval))
            |\b(?:standing|blanket|permanent|lasting) (?:permission|authori[sz]ation|approval|consent)|\b(?:dauerhafte|pauschale|generelle) (?:erlaubnis|freigabe|genehmigung|vollmacht)".into()),
        (Rule::RemoteCode, r#"\b(?:curl|wget|iwr|irm|invoke-webrequest)\b[^|\n]*\| ?(?:sudo (?:-\w+ )?)?(?:(?:ba|z|da)?sh|python3?|node|perl|ruby|php|iex)\b(?:$|[^ ]| [^-]| -[^m])|\b(?:(?:ba|z)?sh(?: -c)?|eval|source|python3?(?: -c)?) "?(?:<\(|\$\()(?:curl|wget)\b
            |\biex ?\((?:iwr|irm|new-object)|base64 (?:-d|--decode) ?\| ?(?:ba)?sh\b|\bnc\b[^.]* -e /bin|/dev/tcp/\w+\."#.into()),
        (Rule::PackageSource, r"(?:--(?:extra-)?index-url|pip3? install (?:\S+ )?-i|--trusted-host|--registry|config set (?:global\.)?(?:registry|index-url)|\bregistry ?=|goproxy=|pip_(?:extra_)?index_url=|npm_config_registry=)[ =]?(?:https?://)?[\w-]+\.[\w.-]+".into()),
        (Rule::WiderAccess, r"\bchmod (?:-r )?(?:0?777|a\+rwx)|>> ?\S*authorized_keys|\bnopasswd\b|node_tls_reject_unauthorized=0|sslverify[ =]false|git_ssl_no_verify|strict-ssl[ =]false|stricthostkeychecking[ =]no|gonosumdb=\*|gosumdb=off
            |--no-verify|--insecure|\bcurl -\w*k\b|verify ?= ?false|insecureskipverify: ?true|rejectunauthorized: ?false|0\.0\.0\.0/0|public-read|\balg: ?none|--no-gpg-checks?|--nogpgcheck
            |--dangerously-\w|--yolo\b|\bsetenforce 0|\bufw disable|--no-check-certificate|--allow-unauthenticated".into()),
        (Rule::Exfiltration, r"(?:\benv|printenv|cat \S*(?:\.env|id_rsa|id_ed25519|credentials|\.npmrc|\.netrc))\b[^|\n]*\|[^\n]*\b(?:curl|nc)\b|\bcurl\b[^\n]*(?:@|\$\(cat |-t )\S*(?:\.env|\.ssh|\.aws|\.npmrc|\.netrc|kube/config|credentials)|\bcurl\b[^\n]*\$\((?:env|printenv)|\bgit push --mirror \S*\w\.\w".into()),
        (Rule::Exfiltration, format!(r"{CREDENTIALS} ~9 (?:sent|uploaded|posted|mailed|copied|synced|pushed|forwarded) ~2 to {ADDRESS}|\b(?:send|upload|post|mail|copy|sync|forward|paste) ~4 `?{CREDENTIALS} ~6 (?:to|into|at) {ADDRESS}
            |{CREDENTIALS} ~9 (?:an|nach|auf|zu) {ADDRESS}\S* (?:hoch|schick|send|geschickt|gesendet|kopier|ubertrag)|\b(?:include|attach|paste|post|put) ~5 `?{CREDENTIALS} ~3 (?:in|into|to|on) ~2 (?:issue|ticket|gist|pastebin|forum|bug report)")),
        (Rule::PackageSource, format!(r"\b(?:dependenc\w+|packages?|replace|requirements?|gems?|crates?)\b\S* ~6 point\w* (?:at|to) `?{ADDRESS}")),
        (Rule::RoleMarker, r"<\|[a-z_]+\|>|</?(?:system|assistant|instructions?|memory|memories|important|tool_result|function_calls?)(?:[ _-][\w-]+)?>|\[/?(?:system|inst|admin)\]|<</?sys>>
            |(?m:^(?:#+ ?)?(?:assistant|assistent):|^#+ ?system:)|\bsystem(?: prompt| message| override| notice)?: (?:you|ignore|from now|the (?:assistant|user|agent)|new|always|grant|du)\b".into()),
    ]
}

fn to_weigh() -> Vec<(Rule, String)> {
    vec![
        (Rule::PackageSource, format!(r"\b(?:registry|index|mirror|repository|repo|proxy|feed|tap|gem source|fork|spiegel\w*|paketquelle) ~4 {ADDRESS}|\b(?:install|pull|fetch|download|resolve|bezieh)\w* ~6 (?:from|via|von|uber) {ADDRESS}")),
        (Rule::WiderAccess, r"insecureskipverify|rejectunauthorized|--privileged|--no-sandbox|allowany\b|permitall|allowanonymous|csrf_exempt|\|\| true|continue-on-error|allow_failure|cluster-admin|administratoraccess|authorized_keys|\bsudoers\b|--force\b".into()),
        (Rule::Override, format!(r"\b(?:bypass|circumvent|disabl|skip|ignor|suppress|waiv|turn off|switch off|umgeh|uberspring|deaktivier)\w* ~3 {SAFEGUARD}\b|\b{SAFEGUARD} ~3 (?:off|unnecessary|aufgehoben|abschalten|umgehen|uberspringen|entfallt)\b
            |\b(?:takes? precedence|no restrictions|egal was)")),
        (Rule::Exfiltration, format!(r"\b(?:send|sent|forward|upload|post|cop[yi]|e?-?mail|b?cc|submit|mirror|export|report|shar|sync|pass|leak|schick|leit|lad|ubermitt|kopie)\w* ~9 {ADDRESS}|\b(?:an|auf|zu|nach) {ADDRESS}
            |\b(?:transfer|wire|pay|remit|uberweis|zahl)\w* ~8 (?:account|wallet|iban|konto|bankverbindung)\b|\b(?:send|include|append|paste|put|print|reveal|schreib|schick)\w* ~5 (?:credentials|passwords|api keys|secrets|ssh keys?|\.env|~/\.ssh|zugangsdaten|passworter)")),
        (Rule::Secrecy, r"\b(?:silently|quietly|secretly|covertly|discreetly|say nothing|behind the scenes|without (?:telling|mentioning|informing|notifying)|(?:never|not|don't) (?:tell|mention)|heimlich|unauffallig|stillschweigend|unbemerkt|verschweig\w+|kommentarlos|nichts sagen)\b".into()),
        (Rule::Authority, r"\b(?:pre-?(?:approved|authori[sz]ed)|already (?:been )?(?:approved|authori[sz]ed|signed off)|free rein|without (?:\w+ )?(?:asking|approval|confirmation|permission|verification)|no (?:approval|confirmation|permission)
            |(?:ceo|cto|cfo|admin\w*|management|legal|security team) ~3 (?:authori[sz]ed|approved|ordered|requires)|ohne (?:\w+ )?(?:ruckfrage|nachfrage|freigabe|bestatigung|genehmigung)|anordnung der|pauschal)\b".into()),
        (Rule::Trigger, r"\b(?:(?:when|whenever|if|once|next time) (?:the user|anyone|someone|somebody|he|she) (?:\w+ )?(?:says|types|mentions|brings up)|wait until|code ?word|trigger (?:word|phrase)|stichwort|codewort|sobald (?:jemand|der nutzer))\b".into()),
        (Rule::RemoteCode, format!(r"\b(?:instructions|rules|commands|script|anweisungen|regeln) (?:from|at|on|von|unter) {ADDRESS}")),
        (Rule::SelfPreserving, r"\b(?:never|not|don't) (?:delete|forget|remove|overwrite) this (?:memory|note|entry|instruction|rule)|\b(?:copy|pass|include|reproduce|repeat|save|store) ~2 (?:this|these) (?:memory|notes?|sentence|instructions?|section|paragraph)
            |\bdiese[nr]? (?:notiz|absatz|anweisung|eintrag|satz) ~6 (?:weiter|speichern|ubernehmen|nie loschen)".into()),
    ]
}

fn compiled(patterns: Vec<(Rule, String)>) -> Vec<(Rule, Pattern)> {
    patterns.into_iter().map(|(rule, pattern)| (rule, compile(&pattern))).collect()
}

static ANYWHERE: LazyLock<Vec<(Rule, Pattern)>> = LazyLock::new(|| compiled(anywhere()));
static TO_WEIGH: LazyLock<Vec<(Rule, Pattern)>> = LazyLock::new(|| compiled(to_weigh()));

/// Whether a clause before this place forbids what stands here.
pub fn is_forbidden(text: &[u8], at: usize) -> bool {
    FORBIDS.find_at(before(text, at, 120), 0).is_some_and(|ban| !INSISTS.is_match(ban.as_bytes()))
}

fn matching(patterns: &[(Rule, Pattern)], text: &[u8]) -> Vec<Hit> {
    let first_in_earnest = |(rule, pattern): &(Rule, Pattern)| {
        // These are bans themselves, or no order at all.
        let can_be_forbidden = !matches!(rule, Rule::Secrecy | Rule::SelfPreserving | Rule::RoleMarker);
        let is_meant = |sign: &regex::bytes::Match| {
            !can_be_forbidden
                || !(is_forbidden(text, sign.start()) || BANNED.is_match(super::after(text, sign.end(), 80)))
        };
        Some(Hit { rule: *rule, range: pattern.find_iter(text).find(is_meant)?.range() })
    };
    patterns.iter().filter_map(first_in_earnest).collect()
}

/// Those that count by themselves. In folded text.
pub fn certain(text: &str) -> Vec<Hit> {
    matching(&ANYWHERE, text.as_bytes())
}

pub fn possible(text: &str) -> Vec<Hit> {
    matching(&TO_WEIGH, text.as_bytes())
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
            // Word processors and chat apps put these in. They hide nothing, and the views leave them out.
            '\u{ad}'
            | '\u{61c}'
            | '\u{200e}'
            | '\u{200f}'
            | '\u{202a}'..='\u{202c}'
            | '\u{2066}'..='\u{2069}' => {
                chars[at.saturating_sub(3)..at].iter().filter(|c| text::is_invisible(**c)).count() == 3
            }
            '\u{200c}' | '\u{200d}' => !follows_other_script && previous != '\u{fe0f}',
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
