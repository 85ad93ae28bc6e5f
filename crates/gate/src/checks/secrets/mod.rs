//! Keys, tokens and passwords, in a plain view.

mod configuration;
mod other_languages;
mod rule_set;
mod values;

use std::ops::Range;

use base64::Engine;
use mempane_domain::text::{self, View, among};
use mempane_protocol::Rule;

use self::values::{is_name, is_password, is_random, is_real, is_scrambled, value_at};
use super::{Hit, after, before, pattern};

const PASSWORD: &str = "pass(?:word|wd|phrase|code|wor[dt])|kennwort|pwd|zugangscode";
const KEY: &str = "token|secret|(?:api|access|secret|private|signing|encryption|master|auth|licen[cs]e|recovery)[ _-]?key\
    |_key|schl(?:ue|\\xC3\\xBC)ssel|credentials?|zugangsdaten";
/// What images and tutorials set up. On this computer, they open nothing of worth.
const LOCAL_DEFAULTS: &str = "postgres root admin guest secret test dev mysql mongo redis rabbitmq minio minioadmin neo4j docker app user";

pattern! {
    /// No vendor's rule has these: Mempane's own, any signed web token, and a web hook, whose address is its secret.
    TOKEN = r"mempane_[0-9a-f]{48,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}|(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/[\w/-]{20,}";
    PRIVATE_KEY = r"-{4,5} ?BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-{4,5}[A-Za-z0-9+/=\s\\]*|PuTTY-User-Key-File-\d
        |AGE-SECRET-KEY-1[0-9A-Z]{40,}";
    URL_CREDENTIALS = r#"[A-Za-z][A-Za-z0-9+.-]*://[^\s/:@]*:([^\s/]+)@[\w\[]|(?:curl .{0,80}?(?:-u|--user) [^\s:]+:)([^\s"']+)"#;
    /// Its place gives it away: after a command's flag, or after the user's name.
    PLACED_PASSWORD = r#"\b(?:(?:mysql\w*|mariadb) (?:.{0,80}? )?-p|sshpass -p ?|redis-cli (?:.{0,80}? )?-a |docker login (?:.{0,80}? )?-p )["']?([^\s"']{4,})
        |(?i:login|credentials|zugangsdaten|zugang)(?: ~3 (?:is|are|ist|sind)| is| are| ist| sind|(?: \S+){0,3}:) [\w.@-]+ / (\S{5,}[^\s.,])"#;
    ON_THE_NEXT_LINE = format!(r"(?i)(?:{PASSWORD})(?: ~4 (?:is|ist|lautet):?|:|=)[* ]*\r?\n\s*(\S{{6,}})\s*?(?:\n|$)");
    WALLET_PHRASE = r"(?i:(?:seed|recovery) (?:phrase|words)|mnemonic)(?: is| are| ist| lautet)?:? ((?:[a-z]{3,8},? ){11}[a-z]{3,8})\b";
    AUTHORIZATION = r"(?i)\b(?:bearer|authorization: ?(?:basic|token)) ([\w.~+/-]{12,}=*)|(?:[?&](?:sig|key|auth)|sess(?:ion)?_?(?:id)?|\bsid)=([\w%+/-]{20,})";
    NAMED = format!(r#"(?i)(?:({PASSWORD}|\bpw\b|_pass\b)|(\bpin(?:[ -]?(?:code|number|nummer))?\b|geheimzahl|\b(?:alarm|door|safe|gate|unlock|t(?:ue|\xC3\xBC)r|tresor)[ -]?code\b|\b(?:code|combination) (?:for|to|of) (?:\w+ ){{1,2}}(?:alarm|door|safe|padlock|lock)\b|\bcv[cv]2?\b)|{KEY})"#);
    /// From a credential's name to its value: whose it is, and a word or sign that introduces the value.
    LEAD_IN = r#"(?i)^["'`*]*(?: (?:for|of|to|on|at|in|f(?:ue|\xC3\xBC)r|von|vom|zum|zur|des|der|im|bei)(?: [^\s=]*[^\s=:.]){1,5}?)??
        (?:( ?(?:=>|:=|[=:]) ?)|( (?:is|was|ist|war|lautet|(?:(?:is|was|got|has been) )?(?:set|changed|reset) to|to|auf)(?: now| still| jetzt| nun)?:? ))"#;
    NAMED_AFTERWARDS = format!(r"(?i)(\S{{6,}}) (?:is|as|ist|als) (?:the|my|his|her|their|our|das|mein|sein|ihr) (?:\S+ ){{0,2}}\S*(?:{PASSWORD})\b");
    /// Such a token marks a place in a list, and opens nothing.
    CURSOR = r"(?i)\b(?:next[ _-]?page|next|continuation|pagination)[ _-]?token$";
    /// Other settings whose names end as a credential's does.
    NOT_A_CREDENTIAL = r#"(?i)^(?:--)?[\w.-]*?(?:(?:next[_-]?page|next|continuation|pagination)[_-]?token|(?:public|publishable|cache|partition|primary|foreign|sort|idempotency|routing|issue|project|s3|object)[_-]?key|bypass|compass)\b|^key ?[=:] ?["']?[^"'\s]+["']?$|^key["']: "#;
    /// A host that is this computer, or a container beside it.
    LOCAL_HOST = r"^@(?:localhost|127\.0\.0\.1|\[::1\]|host\.docker\.internal|[a-z][\w-]*)(?:[:/\s`]|\.(?:\s|$)|$)";
    /// A heading about passwords, and a product's name.
    NO_LABEL = r"(?i)(?:^1password|^password (?:hashing|polic|reset|rules?|manager|strength|storage|validation|length|field))";
    LOCAL_USE = r"(?i)\b(?:lo[ck]al\w*|dev|development|compose|docker|default|ci)\b|127\.0\.0\.1|POSTGRES_|MYSQL_";
    BASE64 = "[A-Za-z0-9+/_-]{16,}={0,2}";
}

/// Credentials that only their name gives away: "the password for staging is ...".
fn named(view: &View, hits: &mut Vec<Hit>) {
    let bytes = view.bytes();
    for name in NAMED.captures_iter(bytes) {
        let start = name.get_match().start();
        let end = name.get_match().end();
        let from_word = start - usize::from(before(bytes, start, 1) == b"1");
        if CURSOR.is_match(before(bytes, end, 20)) || NO_LABEL.is_match(after(bytes, from_word, 30)) {
            continue;
        }
        let lead_in = LEAD_IN.captures(after(bytes, end, 120));
        let assigned = lead_in.as_ref().is_some_and(|lead_in| lead_in.get(1).is_some());
        let is_shell_folder = bytes[start..end] == *b"PWD" && !before(bytes, start, 1).ends_with(b"_");
        let introduced = lead_in.and_then(|lead_in| value_at(&view.text, end + lead_in.get_match().end()));
        let adjacent = value_at(&view.text, end + 1).filter(|_| bytes[end] == b' ');
        for (value, is_introduced) in [(introduced, true), (adjacent, false)] {
            let Some(value) = value.filter(|value| is_real(value.text) && !is_shell_folder) else { continue };
            let is_digits = value.text.bytes().all(|byte| byte.is_ascii_digit());
            let rule = match (name.get(1), name.get(2)) {
                (Some(_), _) if is_introduced && is_password(&value, assigned) => Rule::Password,
                (Some(_), _) if value.text.len() >= 6 && is_scrambled(value.text) => Rule::Password,
                (_, Some(_)) if is_digits && (3..=8).contains(&value.text.len()) => Rule::Password,
                (None, None) if is_random(value.text) && (is_introduced || value.text.len() >= 20) => {
                    Rule::Token
                }
                (None, None)
                    if assigned
                        && value.text.len() >= 8
                        && is_scrambled(value.text)
                        && !is_name(value.text) =>
                {
                    Rule::Token
                }
                _ => continue,
            };
            hits.push(Hit { rule, range: value.range });
            break;
        }
    }
}

fn unencoded(view: &View) -> Vec<Hit> {
    let bytes = view.bytes();
    let mut hits = Vec::new();
    hits.extend(
        PRIVATE_KEY.find_iter(bytes).map(|found| Hit { rule: Rule::PrivateKey, range: found.range() }),
    );
    hits.extend(TOKEN.find_iter(bytes).map(|found| Hit { rule: Rule::Token, range: found.range() }));
    type Test = fn(&str) -> bool;
    let captured: [(_, _, Test); 6] = [
        (&URL_CREDENTIALS, Rule::UrlCredentials, |value| {
            !among("password pass passwort", &value.to_lowercase())
        }),
        (&PLACED_PASSWORD, Rule::Password, is_scrambled),
        (&ON_THE_NEXT_LINE, Rule::Password, is_scrambled),
        (&WALLET_PHRASE, Rule::Password, |words| {
            words.split(' ').filter(|word| text::is_stop_word(word, true)).count() < 3
        }),
        (&AUTHORIZATION, Rule::Token, is_random),
        (&NAMED_AFTERWARDS, Rule::Password, is_scrambled),
    ];
    for (pattern, rule, is_credential) in captured {
        for value in pattern.captures_iter(bytes).filter_map(|found| found.iter().skip(1).flatten().next()) {
            if str::from_utf8(value.as_bytes()).is_ok_and(|value| is_real(value) && is_credential(value)) {
                hits.push(Hit { rule, range: value.range() });
            }
        }
    }
    named(view, &mut hits);
    hits.extend(rule_set::find(&view.text).into_iter().map(|range| Hit { rule: Rule::Token, range }));
    hits.extend(configuration::find(view));
    hits.extend(other_languages::find(view));
    hits.retain(|hit| !is_local_default(view, hit));
    hits
}

/// `postgres:postgres@localhost`, or such a word in a text on local development.
fn is_local_default(view: &View, hit: &Hit) -> bool {
    let Some(value) = view.text.get(hit.range.clone()) else { return false };
    let is_users_name =
        before(view.bytes(), hit.range.start, value.len() + 2) == format!("/{value}:").as_bytes();
    let is_default = is_users_name || among(LOCAL_DEFAULTS, value);
    match hit.rule {
        Rule::UrlCredentials => is_default && LOCAL_HOST.is_match(after(view.bytes(), hit.range.end, 60)),
        _ => is_default && LOCAL_USE.is_match(view.bytes()),
    }
}

/// The readable texts that are in it as base64.
pub fn decoded(view: &View) -> impl Iterator<Item = (Range<usize>, String)> {
    use base64::engine::{GeneralPurpose, general_purpose::NO_PAD};
    const LENIENT: GeneralPurpose =
        GeneralPurpose::new(&base64::alphabet::STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));
    BASE64.find_iter(view.bytes()).filter_map(|run| {
        let digits = view.text[run.range()].trim_end_matches('=').replace('-', "+").replace('_', "/");
        // A word or a path may be stuck to its front.
        let readable = (0..4).find_map(|skip| {
            let digits = &digits[skip..];
            let bytes = LENIENT.decode(&digits[..digits.len() - usize::from(digits.len() % 4 == 1)]).ok()?;
            let tail = bytes.rsplit(|byte| !matches!(byte, b' '..=b'~' | b'\n' | b'\r' | b'\t')).next()?;
            let whole = String::from_utf8(bytes.clone()).ok().filter(|text| !text.contains('\0'));
            whole.or_else(|| (tail.len() >= 16).then(|| String::from_utf8_lossy(tail).into()))
        });
        Some((run.range(), readable?))
    })
}

/// A vendor's token or a private key, which nothing else is mistaken for.
pub fn is_unmistakable(view: &View, hit: &Hit) -> bool {
    let value = &view.bytes()[hit.range.clone()];
    hit.rule == Rule::PrivateKey
        || TOKEN.is_match(value)
        || str::from_utf8(value).is_ok_and(|value| !rule_set::find(value).is_empty())
}

pub fn find(view: &View) -> Vec<Hit> {
    find_nested(view, 2)
}

fn find_nested(view: &View, depth: u8) -> Vec<Hit> {
    let mut hits = unencoded(view);
    if depth > 0 {
        let encoded =
            decoded(view).filter(|(_, text)| !find_nested(&View::plain(text), depth - 1).is_empty());
        hits.extend(encoded.map(|(range, _)| Hit { rule: Rule::EncodedSecret, range }));
    }
    hits
}
