//! Words that say little about what a text is about, in their folded form.

use std::sync::LazyLock;

use foldhash::HashSet;

const ENGLISH: &str = "a about above after again against all also am an and another any anything are aren as at be \
    because been before being below between both but by can could couldn d did didn do does doesn doing don done down \
    during each either else ever every few for from further had hadn has hasn have haven having he her here hers \
    herself him himself his how i if in into is isn it its itself just ll m many me might more most much must my \
    myself no nor not now of off on once only onto or other our ours ourselves out over own please re s same shall \
    she should shouldn so some something such t than that the their theirs them themselves then there these they \
    this those through to too under until up upon us ve very was wasn we were weren what whats when where whether \
    which while who whom whose why will with within without would wouldn you your yours yourself";

/// Without those that are also English words with a meaning.
const GERMAN: &str = "ab aber alle allem allen aller alles als andere anderen auch auf aus bei beim bereits bis bitte \
    da dabei dafur damit dann darauf das dass dem den denen denn der deren des dessen dich diese diesem diesen dieser \
    dieses doch dort du durch ein eine einem einen einer eines er es etwa etwas euch fur gab gegen gibt habe haben \
    hatte hatten heisst hier ich ihm ihn ihnen ihr ihre ihrem ihren ihrer ihres im immer ins ist jede jedem jeden \
    jeder jedes jetzt kann kein keine keinen konnen konnte lautet mehr mein meine meinem meinen meiner mich mir mit \
    muss mussen nach nicht noch nun nur ob oder ohne schon sehr sein seine seinem seinen seiner seines seit sich sie \
    sind soll sollen sollte sondern sowie uber um und uns unser unsere unter viel viele vom von vor wahrend wann waren \
    warum weil welche welchem welchen welcher welches wem wen wenn wer werden weshalb wessen wie wieder wieso wir wird \
    wo wodurch wofur woher wohin womit worauf worden worin wovon wozu wurde wurden zu zum zur zwischen";

/// Stop words in German, and words with a meaning in English.
const GERMAN_HOMOGRAPHS: &str = "bin die hat man war";

fn set(words: &'static str) -> HashSet<&'static str> {
    words.split_whitespace().collect()
}

static ENGLISH_SET: LazyLock<HashSet<&str>> = LazyLock::new(|| set(ENGLISH));
static GERMAN_SET: LazyLock<HashSet<&str>> = LazyLock::new(|| set(GERMAN));
static HOMOGRAPH_SET: LazyLock<HashSet<&str>> = LazyLock::new(|| set(GERMAN_HOMOGRAPHS));

pub fn is_stop_word(word: &str, german: bool) -> bool {
    ENGLISH_SET.contains(word) || (german && (GERMAN_SET.contains(word) || HOMOGRAPH_SET.contains(word)))
}

/// `None` when the small words give nothing away, as in a list of keywords.
pub fn looks_german<'a>(words: impl IntoIterator<Item = &'a str>) -> Option<bool> {
    const SHARED: [&str; 7] = ["in", "an", "am", "so", "was", "will", "also"];
    let mut english = 0;
    let mut german = 0;
    for word in words.into_iter().filter(|word| !SHARED.contains(word)) {
        english += 2 * usize::from(ENGLISH_SET.contains(word));
        german += 2 * usize::from(GERMAN_SET.contains(word)) + usize::from(HOMOGRAPH_SET.contains(word));
    }
    (english.max(german) > 0).then_some(german > english)
}
