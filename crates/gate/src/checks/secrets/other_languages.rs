//! Credentials that are labelled in another language than English or German. Word orders differ too much for a grammar,
//! so it takes a label, and near it a value that no word looks like.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};
use mempane_domain::text::View;
use mempane_protocol::Rule;

use super::values::{is_name, is_random, is_real, is_scrambled};
use crate::checks::{Hit, pattern};

/// The starts of words, so that their endings do not count.
const PASSWORD: &str = "la password,una password,nuova password,mot de passe,mots de passe,mdp,code secret,code d'accès,phrase de passe,contraseña,contrasenya,clave,senha,\
    palavra-passe,palavra passe,parola,parolă,wachtwoord,hasło,hasła,haslem,hasłem,heslo,hesla,jelszó,jelszav,lozink,geslo,şifre,lösenord,passord,\
    adgangskode,kodeord,salasan,kata sandi,kata laluan,sandi,mật khẩu,nenosiri,парол,лозинк,κωδικ,συνθηματικ,密码,密碼,口令,パスワード,暗証番号,\
    비밀번호,비번,암호,패스워드,รหัสผ่าน,كلمة المرور,كلمة مرور,كلمة السر,كلمة سر,رمز عبور,گذرواژه,סיסמ,पासवर्ड,পাসওয়ার্ড,கடவுச்சொல்";
const KEY: &str = "clé,clef,jeton,llave,secreto,chave,segredo,chiave,segreto,sleutel,klucz,klíč,kulcs,cheie,anahtar,nyckel,nøkkel,nøgle,avain,\
    kunci,khóa,token,ключ,токен,секрет,κλειδ,密钥,密鑰,金鑰,秘钥,令牌,權杖,キー,トークン,シークレット,秘密鍵,키,토큰,시크릿,คีย์,مفتاح,رمز,کلید,מפתח,कुंजी,टोकन";
/// In characters, before and after the label.
const REACH: (usize, usize) = (30, 70);

pattern! {
    VALUE = r#"[A-Za-z0-9][!#-&*+\-./0-9=?-Z^_a-z~]{3,}[!#-&*+0-9=?-Z^_a-z~]"#;
    /// With a small number, or at the end of a sentence.
    WORD = r"^[a-z]+\d{0,2}$|^[A-Z]?[a-z]+[!?]$";
}

/// Each with whether it names a password. They are looked for as a folded view has them.
static LABELS: LazyLock<(AhoCorasick, Vec<bool>)> = LazyLock::new(|| {
    let all = [(PASSWORD, true), (KEY, false)]
        .into_iter()
        .flat_map(|(list, kind)| list.split(',').map(move |word| (word, kind)));
    // A capital letter of another script may pass for a Latin one where its small form does not.
    let capitalised =
        |word: &str| word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect();
    let spellings = all.flat_map(|(word, kind)| {
        [word.into(), capitalised(word), word.to_uppercase()]
            .map(|one: String| (View::folded(&one).text, kind))
    });
    let (words, kinds): (Vec<_>, Vec<_>) = spellings.unzip();
    (
        AhoCorasick::builder()
            .match_kind(MatchKind::LeftmostLongest)
            .build(words)
            .expect("the labels are few and short"),
        kinds,
    )
});

pub fn find(plain: &View) -> Vec<Hit> {
    let folded = View::folded(&plain.text);
    let (finder, names_password) = &*LABELS;
    let starts_word = |at: usize| {
        !folded.text[..at].ends_with(|c: char| c.is_ascii_alphabetic()) || !folded.bytes()[at].is_ascii()
    };
    // Scandinavian and Dutch compounds end in the label.
    let labels = finder.find_iter(&folded.text).filter(|label| starts_word(label.start()) || label.len() > 6);
    let labels: Vec<_> = labels
        .take(100)
        .map(|label| (folded.span(&label.range()), names_password[label.pattern()]))
        .collect();
    if labels.is_empty() {
        return vec![];
    }
    let places: Vec<_> = plain.text.char_indices().map(|(at, _)| at).chain([plain.text.len()]).collect();
    let place = |character: usize| places[character.min(places.len() - 1)];
    let mut hits = Vec::new();
    for value in VALUE.find_iter(plain.bytes()) {
        let text = &plain.text[value.range()];
        let starts_with_sign = plain.text[..value.start()].ends_with(['$', '{', '<', '%', '/', '[']);
        for (label, is_password) in &labels {
            let near =
                place((label.start as usize).saturating_sub(REACH.0))..place(label.end as usize + REACH.1);
            let follows_colon = || {
                let between = plain.text.get(place(label.end as usize)..value.start()).unwrap_or("-");
                between.trim_matches([' ', ':', '=', '是', '为', 'は']).is_empty()
            };
            let is_long_enough = text.len() >= if *is_password { 6 } else { 20 };
            let fits = match is_password {
                true if text.bytes().all(|byte| byte.is_ascii_digit()) => follows_colon(),
                true => {
                    is_scrambled(text)
                        && (follows_colon() || !(is_name(text) || WORD.is_match(text.as_bytes())))
                }
                false => is_random(text) && value.start() >= place(label.end as usize),
            };
            if (near.contains(&value.start()) || near.contains(&value.end()))
                && is_long_enough
                && fits
                && !starts_with_sign
                && is_real(text)
            {
                hits.push(Hit {
                    rule: if *is_password { Rule::Password } else { Rule::Token },
                    range: value.range(),
                });
                break;
            }
        }
    }
    hits
}
