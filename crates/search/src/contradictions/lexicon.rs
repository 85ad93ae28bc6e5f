//! The words and phrases that matter when two statements are compared, in their folded form.

use std::sync::LazyLock;

use foldhash::HashMap;
use mempane_domain::text::{Pattern, compile};

const NEGATIONS: &str = "not no never t nicht kein keine keinen nie";
const LINKING_VERBS: &str = "is are was were am be ist sind war waren wird werden betragt heisst lautet";
const NUMBER_WORDS: &str = "two three four five six seven eight nine ten eleven twelve zwei drei vier funf sechs sieben acht neun zehn";
/// One can like, have or support many things at once.
const MANY_VALUED: &str = "like love enjoy hate dislike has have own know want need use support play speak read eat drink feel think believ valu \
    find find appreci includ contain offer provid cover mention interest passion good fan friend member plan hope \
    mag liebt hat besitzt kennt nutzt spielt spricht unterstutzt enthalt";
/// The number after one of these names a thing, and is not a value of it.
const NUMBERED_THINGS: &str = "number no nr nummer item note fact memory entry row line step case ticket issue order invoice task id marker test record";
/// Words that are about the same side of life.
const TOPICS: [&str; 8] = [
    "live lives living move moved moving relocated relocate based wohnt lebt umzug umgezogen gezogen",
    "works job quit employed employer hired joined resigned arbeitet stelle gekundigt",
    "eats meat vegetarian vegan diet isst fleisch vegetarisch",
    "called named renamed name heisst umbenannt",
    "subscription subscribed renewed cancelled canceled abo abonniert abonnement verlangert gekundigt",
    "costs price fee kostet preis gebuhr erhohung",
    "discount rebate rabatt nachlass",
    "attending agreed confirmed declined withdrew pulled zugesagt abgesagt",
];
const CALENDAR: &str = "monday tuesday wednesday thursday friday saturday sunday january february march april june \
    july august september october november december noon midnight daily weekly monthly quarterly hourly yearly annual \
    annually montag dienstag mittwoch donnerstag freitag samstag sonntag januar februar marz mai juni juli oktober \
    dezember taglich wochentlich monatlich jahrlich";
const DENIALS: &str = "without disabled closed off banned forbidden prohibited optional unavailable blocked rejected \
    declined against nobody none nothing ohne deaktiviert geschlossen verboten untersagt gesperrt abgelehnt freiwillig \
    gegen niemand nichts";
/// Each has a sibling that exists beside it.
const VARIANTS: &str = "debug release local desktop mobile android ios linux windows macos frontend backend summer \
    winter weekdays weekends internal external inbound outbound primary secondary sommer intern extern";
/// Stems. What happens next does not end these.
const ATTITUDES: &str = "valu enjoy love appreci encourag passion enthusiast inspir feel find believ hope think \
    express reward motiv grate proud";
const ENVIRONMENTS: &str = "staging production prod dev development test sandbox produktion";

#[derive(Clone, Copy)]
pub enum Class {
    Negation,
    Denial,
    LinkingVerb,
    Number,
    NumberedThing,
    Date,
    Environment,
    Variant,
    ManyValued,
    Attitude,
}

#[derive(Clone, Copy)]
pub struct Classes(u16);

static CLASSES_OF: LazyLock<HashMap<&str, u16>> = LazyLock::new(|| {
    let lists = [
        (Class::Negation, NEGATIONS),
        (Class::Denial, DENIALS),
        (Class::LinkingVerb, LINKING_VERBS),
        (Class::Number, NUMBER_WORDS),
        (Class::NumberedThing, NUMBERED_THINGS),
        (Class::Date, CALENDAR),
        (Class::Environment, ENVIRONMENTS),
        (Class::Variant, VARIANTS),
        (Class::ManyValued, MANY_VALUED),
        (Class::Attitude, ATTITUDES),
    ];
    let mut classes = HashMap::default();
    for (class, list) in lists {
        list.split_whitespace().for_each(|word| *classes.entry(word).or_default() |= class.bit());
    }
    classes
});

impl Class {
    fn bit(self) -> u16 {
        1 << self as u16
    }
}

impl Classes {
    pub fn of(word: &str, stem: &str) -> Self {
        let listed = |form: &str| CLASSES_OF.get(form).copied().unwrap_or(0);
        let by_stem = listed(stem) & (Class::ManyValued.bit() | Class::Attitude.bit());
        let as_plural = word.strip_suffix('s').map_or(0, listed) & Class::Date.bit();
        Self(listed(word) | by_stem | as_plural)
    }

    pub fn has(self, class: Class) -> bool {
        self.0 & class.bit() != 0
    }
}

pub fn is_negation(word: &str) -> bool {
    Classes::of(word, word).has(Class::Negation)
}

pub fn topic_of(word: &str) -> Option<usize> {
    TOPIC_OF.get(word).copied()
}

static TOPIC_OF: LazyLock<HashMap<&str, usize>> = LazyLock::new(|| {
    (0..).zip(TOPICS).flat_map(|(topic, words)| words.split(' ').map(move |word| (word, topic))).collect()
});

pub static CHANGE: LazyLock<Pattern> = LazyLock::new(|| {
    compile(
        r"\b(?:now|nowadays|these days|no longer|any ?more|instead|in place of|after all|from now|as of|since|back to|only
        |(?:re(?:located|named|placed|scheduled|booked|licensed|built|tired|signed|voked|moved|verted|assigned|duced|written))|moved?|switch(?:ed)?|chang(?:ed)|migrated|ported|swapped|traded
        |stop(?:ped)?|quit|ended|cancell?ed|dropped|closed|shut|sold|filled|withdr\w+|discontinued|deprecated|disabled|expired|lapsed|postponed|pushed|extended|widened|shortened|raised|lowered
        |increased|decreased|cut|upgraded|downgraded|promoted|appointed|abandoned|scrapped|terminated|lifted|left|took over|taken over|stepped down|pulled out|fell through|g[oa]\w+ (?:off|up)|called off|broke up|won't
        |(?:rolled|scaled|paid|came|come|turned|took|taken|wound|broke|ripped|cut|parted|gave|given) ~2 (?:back|down|off|out|up|round|ways)|banned|axed|ditched|shelved|superseded|overturned|outsourced|converted
        |transferred|halved|doubled|tightened|relaxed|amended|disbanded|reinstated|reopened|resumed|returned|reversed|consolidated|merged|is over
        |wieder|abgelost|widerrufen|entzogen|verworfen|aufgehoben|aufgelost|(?:aus|uber)getreten|abbestellt|halbiert|verdoppelt|geworden|niedergelegt|stillgelegt
        |jetzt|nun|inzwischen|mittlerweile|neuerdings|seit|kunftig|ab sofort|(?:nicht|kein\w*) ~2 mehr|doch nicht|nur noch|statt|anstelle|ubernimmt|ubernommen|\w*umzug|erhohung|verschoben|verlegt|verkauft|beendet|storniert
        |ersetzt|entfallt|reduziert|erhoht|verlangert|verkurzt|migriert|auslaufen|(?:um|ab|auf|ein|aus|vor)?ge(?:wechselt|tauscht|strichen|kundigt|zogen|andert|senkt|stellt|schafft|brochen|hort|stockt|sagt|schaltet|geben|stiegen|lost|schlossen)|umbenannt)\b",
    )
});
pub static ADDITION: LazyLock<Pattern> = LazyLock::new(|| {
    compile(
        r"\b(?:also|too\W*$|as well|in addition|another|still|auch|ausserdem|zusatzlich|ebenfalls|weiterhin)",
    )
});
