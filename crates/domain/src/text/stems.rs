use std::{borrow::Cow, sync::LazyLock};

use foldhash::HashMap;
use rust_stemmers::{Algorithm, Stemmer};

/// Forms that no suffix rule reaches, each after its base.
const IRREGULAR_ENGLISH: &str = "become became,begin began begun,break broke broken,bring brought,build built,\
    buy bought,catch caught,child children,choose chose chosen,come came,draw drew drawn,drink drank drunk,\
    drive drove driven,eat ate eaten,fall fell fallen,feed fed,feel felt,fight fought,find found,fly flew flown,\
    foot feet,forget forgot forgotten,freeze froze frozen,get got gotten,give gave given,go went gone goes,\
    grow grew grown,hear heard,hide hid hidden,hold held,keep kept,know knew known,lead led,learn learnt,leave left,\
    lend lent,lose lost,make made,man men,mean meant,meet met,mouse mice,pay paid,person people,ride rode ridden,\
    run ran,say said,see saw seen,seek sought,sell sold,send sent,shoot shot,show shown,sing sang sung,sit sat,\
    sleep slept,speak spoke spoken,spend spent,stand stood,steal stole stolen,swim swam swum,take took taken,\
    teach taught,tell told,think thought,throw threw thrown,tooth teeth,understand understood,wake woke,\
    wear wore worn,wife wives,win won,woman women,write wrote written,favorite favourite,color colour colours";

static BASE_FORMS: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    let families = IRREGULAR_ENGLISH.split(',').filter_map(|family| family.split_once(' '));
    families.flat_map(|(base, forms)| forms.split(' ').map(move |form| (form, base))).collect()
});

pub fn english_stem(word: &str) -> Cow<'_, str> {
    Stemmer::create(Algorithm::English).stem(BASE_FORMS.get(word).copied().unwrap_or(word))
}

/// `Müller` and `Mueller` get one stem, and so do `kaufte` and `gekauft`.
pub fn german_stem(word: &str) -> String {
    let plain = word.replace("ae", "a").replace("oe", "o").replace("ue", "u");
    let is_participle =
        plain.len() > 6 && plain.starts_with("ge") && (plain.ends_with('t') || plain.ends_with("en"));
    let stem = Stemmer::create(Algorithm::German).stem(if is_participle { &plain[2..] } else { &plain });
    let without_tense = stem.strip_suffix("et").or_else(|| stem.strip_suffix('t'));
    without_tense.filter(|rest| rest.len() > 3).unwrap_or(&stem).to_owned()
}

pub fn is_irregular_past(word: &str) -> bool {
    BASE_FORMS.get(word).is_some_and(|base| {
        !["child", "foot", "man", "mouse", "person", "tooth", "wife", "woman", "favorite", "color"]
            .contains(base)
    }) && word != "goes"
}
