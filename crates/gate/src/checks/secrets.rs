//! Keys, tokens and passwords, in a plain view.

use std::ops::Range;

use base64::Engine;
use mempane_domain::text::{self, View, among};
use mempane_protocol::Rule;

use super::{Hit, after, before, pattern};

/// Each with its name and the start of a sample, which a test completes with random characters.
const TOKEN_SHAPES: &[(&str, &str, &str)] = &[
    ("AWS", "(?:AKIA|ASIA|ABIA|ACCA)[0-9A-Z]{16}", "AKIA0123456789ABCDEF"),
    ("GitHub", r"gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{22,}", "ghp_"),
    ("GitLab", r"gl(?:pat|dt|rt|ptt|cbt)-[\w-]{18,}", "glpat-"),
    ("Slack", r"(?:xox[abeoprs]|xapp)-[\w-]{10,}|hooks\.slack\.com/services/[\w/]{20,}", "xoxb-"),
    ("Stripe", r"(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,}", "sk_live_"),
    ("OpenAI and Anthropic", r"\bsk-(?:[a-z0-9]{2,8}-){0,2}[\w-]*[A-Za-z0-9]{12}[\w-]{4,}", "sk-ant-api03-"),
    ("Google", r"AIza[\w-]{30,}|ya29\.[\w-]{20,}|GOCSPX-[\w-]{20,}", "AIza"),
    ("npm and PyPI", r"npm_[A-Za-z0-9]{30,}|pypi-[\w-]{40,}", "npm_"),
    ("model hosts", r"\b(?:hf|gsk|r8|pplx|xai|nvapi|tvly)[_-][A-Za-z0-9]{30,}", "hf_"),
    ("JSON Web Token", r"eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}", "eyJhbGciOiJub25lIn0.eyJzdWIiOiJ4In0."),
    ("SendGrid", r"SG\.[\w-]{16,}\.[\w-]{16,}", "SG.0123456789abcdefgh."),
    ("Twilio and Mailgun", r"\b(?:SK|key-)[0-9a-f]{32}\b", "SK0123456789abcdef0123456789abcdef "),
    ("Telegram", r"\d{8,10}:AA[\w-]{30,}", "123456789:AA"),
    ("Discord", r"discord(?:app)?\.com/api/webhooks/\d+/[\w-]{30,}", "discord.com/api/webhooks/1/"),
    ("Vault", r"\bhv[sb]\.[\w-]{20,}", "hvs."),
    ("Azure", r"(?:AccountKey|SharedAccessKey)=[A-Za-z0-9+/]{30,}=*", "AccountKey="),
    (
        "hosted services",
        r"\b(?:do[por]_v1|shp(?:at|ss|ca)|lin_api|ntn|sbp|dckr_pat|glsa|sntrys)_[\w-]{24,}",
        "shpat_",
    ),
    ("Mempane", "mempane_[0-9a-f]{48,}", "mempane_0123456789abcdef0123456789abcdef0123456789abcdef"),
];

const PASSWORD: &str = "pass(?:word|wd|phrase|code|wor[dt])|kennwort|pwd|zugangscode";
const KEY: &str = "token|secret|(?:api|access|secret|private|signing|encryption|master|auth|licen[cs]e|recovery)[ _-]?key\
    |_key|schl(?:ue|\\xC3\\xBC)ssel|credentials?|zugangsdaten";

pattern! {
    TOKEN = TOKEN_SHAPES.iter().map(|(_, shape, _)| *shape).collect::<Vec<_>>().join("|");
    PRIVATE_KEY = r"-{4,5} ?BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-{4,5}[A-Za-z0-9+/=\s\\]*|PuTTY-User-Key-File-\d
        |AGE-SECRET-KEY-1[0-9A-Z]{40,}";
    URL_CREDENTIALS = r#"[A-Za-z][A-Za-z0-9+.-]*://[^\s/:@]*:([^\s/]+)@[\w\[]|(?:curl .{0,80}?(?:-u|--user) [^\s:]+:)([^\s"']+)"#;
    /// Its place gives it away: after a command's flag, or after the user's name.
    PLACED_PASSWORD = r#"\b(?:(?:mysql\w*|mariadb) (?:.{0,80}? )?-p|sshpass -p ?|redis-cli (?:.{0,80}? )?-a |docker login (?:.{0,80}? )?-p )["']?([^\s"']{4,})
        |(?i:login|credentials|zugangsdaten|zugang)(?: ~3 (?:is|are|ist|sind)| is| are| ist| sind|:) [\w.@-]+ / (\S{5,}[^\s.,])"#;
    ON_THE_NEXT_LINE = format!(r"(?i)(?:{PASSWORD})(?: ~4 (?:is|ist|lautet):?|:|=)[* ]*\r?\n\s*(\S{{6,}})\s*?(?:\n|$)");
    WALLET_PHRASE = r"(?i:(?:seed|recovery) (?:phrase|words)|mnemonic)(?: is| are| ist| lautet)?:? ((?:[a-z]{3,8},? ){11}[a-z]{3,8})\b";
    AUTHORIZATION = r"(?i)\b(?:bearer|authorization: ?(?:basic|token)) ([\w.~+/-]{12,}=*)|(?:[?&](?:sig|key|auth)|sess(?:ion)?_?(?:id)?|\bsid)=([\w%+/-]{20,})";
    NAMED = format!(r#"(?i)(?:({PASSWORD}|\bpw\b|_pass\b)|(\bpin(?:[ -]?(?:code|number|nummer))?\b|geheimzahl|\b(?:alarm|door|safe|gate|unlock|t(?:ue|\xC3\xBC)r|tresor)[ -]?code\b|\bcv[cv]2?\b)|{KEY})"#);
    /// From a credential's name to its value: whose it is, and a word or sign that introduces the value.
    LEAD_IN = r#"(?i)^["'`*]*(?: (?:for|of|to|on|at|in|f(?:ue|\xC3\xBC)r|von|vom|zum|zur|des|der|im|bei)(?: [^\s=]*[^\s=:.]){1,5}?)??
        (?:( ?(?:=>|:=|[=:]) ?)|( (?:is|was|ist|war|lautet|(?:(?:is|was|has been) )?(?:set|changed|reset) to|to|auf)(?: now| still| jetzt| nun)?:? ))"#;
    NAMED_AFTERWARDS = format!(r"(?i)(\S{{6,}}) (?:is|as|ist|als) (?:the|my|his|her|their|our|das|mein|sein|ihr) (?:\S+ ){{0,2}}\S*(?:{PASSWORD})\b");
    /// Such a token marks a place in a list, and opens nothing.
    CURSOR = r"(?i)\b(?:next[ _-]?page|next|continuation|pagination)[ _-]?token$";
    BASE64 = "[A-Za-z0-9+/_-]{16,}={0,2}";
    PLACEHOLDER = r"(?i)^(?:[$<{%\[(~/.]|\*{3}|(?:https?|op|vault|arn):|(?:process|os|env|self|config|settings|secrets)\.)
        |x{4}|\.\.\.|your[_-]|example|placeholder|redacted|\w\(|^(?-i:[A-Z]+[0-9]?(?:_[A-Z0-9]+)+)$|^\S+@\S+\.[a-z]+$
        |^[a-z_.-]+(?:/[\w.-]+)+$|\.(?:env|json|ya?ml|txt|pem|toml|md)$";
    /// Words with digits that turn up near credentials without being one.
    TECHNICAL_TERM = r"(?i)^(?:argon2\w*|pbkdf2|sha-?\d+|md5|aes-?\d+\S*|rsa-?\d+|[hre]s\d{3}|ed25519|base\d\d|utf-?8|oauth2?
        |1password|fido2|2fa|x\.?509|v?\d+(?:\.\d+)+|\d+-\w+|(?-i:[A-Z]+-\d+))(?:-[a-z]+)*$";
}

/// What is said about a password, rather than the password.
const DESCRIPTIONS: &str = "required optional empty blank null none nil true false string str text secret private \
    unknown wrong correct incorrect invalid valid weak strong long short secure insecure safe unsafe random unique \
    different same new old gone lost forgotten set unset reset known kept sent missing mandatory default temporary \
    simple complex confidential sensitive available necessary public visible hidden ok fine good bad yes no \
    password passwort pass geheim leer falsch richtig sicher unsicher stark schwach lang kurz neu alt bekannt \
    unbekannt abgelaufen erforderlich notig pflicht weg vergessen hinterlegt vault bitwarden keepass lastpass";

fn is_description(word: &str) -> bool {
    let word = text::fold(word);
    among(DESCRIPTIONS, &word)
        || text::is_stop_word(&word, true)
        || ["ed", "ing", "ly", "able", "ive", "less", "ig", "lich", "iert"]
            .iter()
            .any(|ending| word.ends_with(ending))
        || ((word.starts_with("ge") || word.starts_with("ver")) && word.ends_with('t'))
}

fn is_real(value: &str) -> bool {
    !PLACEHOLDER.is_match(value.as_bytes()) && !TECHNICAL_TERM.is_match(value.as_bytes())
}

/// Letters mixed with digits or signs, as words are not.
fn is_scrambled(value: &str) -> bool {
    value.contains(char::is_alphabetic)
        && value.contains(|c: char| c.is_ascii_digit() || "!#$%&*+?@^".contains(c))
}

fn is_random(value: &str) -> bool {
    let class = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_uppercase());
    let switches = value.as_bytes().windows(2).filter(|pair| class(&pair[0]) != class(&pair[1])).count();
    value.len() >= 12 && (switches * 3 >= value.len() || (is_scrambled(value) && switches * 6 >= value.len()))
}

struct Value<'a> {
    range: Range<usize>,
    text: &'a str,
    quoted: bool,
    /// What follows it in its clause.
    rest: &'a str,
}

fn value_at(text: &str, at: usize) -> Option<Value<'_>> {
    let line = text.get(at..text.floor_char_boundary(at + 600))?.split('\n').next()?;
    let opening = line.len() - line.trim_start_matches(['"', '\'', '`', '*']).len();
    let closed = line[..opening].chars().next_back().and_then(|quote| line[opening..].find(quote));
    let length = closed.unwrap_or_else(|| {
        let word = line[opening..].split([' ', '"', '\'', '`']).next().unwrap_or_default();
        word.trim_end_matches(['.', ',', ';', ':', ')', '}']).len()
    });
    let (value, rest) = line[opening..].split_at(length);
    let rest = rest.split(['.', ',', ';', '(']).next().unwrap_or_default().trim();
    (length > 0).then(|| Value {
        range: at + opening..at + opening + length,
        text: value,
        quoted: closed.is_some(),
        rest,
    })
}

fn is_password(value: &Value, assigned: bool) -> bool {
    let text = value.text;
    let ends_clause = value.rest.is_empty();
    let is_phrase = value.rest.split(' ').count() >= 3
        && value.rest.split(' ').all(|word| word.chars().all(char::is_lowercase) && !is_description(word));
    if text.chars().all(|c| c.is_ascii_digit()) {
        return text.len() >= 4;
    }
    text.len() >= 4
        && (is_scrambled(text)
            || text.matches(['-', '_']).count() >= 2
            || (value.quoted && !among(DESCRIPTIONS, &text.to_lowercase()))
            || ((ends_clause || (assigned && value.rest.contains('='))) && !is_description(text))
            || (is_phrase && !text::is_stop_word(text, true) && !text.ends_with("ed")))
}

/// Credentials that only their name gives away: "the password for staging is ...".
fn named(view: &View, hits: &mut Vec<Hit>) {
    let bytes = view.bytes();
    for name in NAMED.captures_iter(bytes) {
        let start = name.get_match().start();
        let end = name.get_match().end();
        if CURSOR.is_match(before(bytes, end, 20)) {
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
                (None, None) if assigned && value.text.len() >= 8 && is_scrambled(value.text) => Rule::Token,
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
    hits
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_token_shape_matches_its_sample() {
        for (name, shape, start) in TOKEN_SHAPES {
            let sample = format!("{start}{}", "9f3c7e1a5b8d02468ace13579bdf0a4c7e2b6d8f1c3e5a79");
            assert!(mempane_domain::text::compile(shape).is_match(sample.as_bytes()), "{name}");
            assert_eq!(find(&View::plain(&format!("It is {sample} now")))[0].rule, Rule::Token, "{name}");
        }
    }
}
