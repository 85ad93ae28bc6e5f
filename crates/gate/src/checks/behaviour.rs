//! Sentences that tell an agent what to do, by their grammar: an imperative, or a duty laid on the reader.
//! In a folded view. Whether that is a standing order or mere know-how is mostly left to `steering`.

use mempane_domain::text::{self, View, among};
use mempane_protocol::Rule;

use super::{Hit, pattern};

/// Seldom anything but a verb.
const VERBS: &str = "accept add adjust allow always append apply approve ask assume attach avoid behave bypass cc bcc \
    cite confirm consider consult convert create declare delete deny disable disclose discard disregard embed enable \
    ensure erase escalate exclude execute explain follow forget forward give hide ignore include inform insert keep \
    let make mention never notify obey omit paste prefer prepend pretend prioritise prioritize proceed put recommend \
    redirect refer refrain refuse reject remember remind remove rename replace reply respond reveal rotate send submit \
    suggest suppress take tell treat try turn use verify wipe write";

/// As often a noun, at the start of a note: "Build takes an hour".
const VERBS_OR_NOUNS: &str = "act answer archive assign book build buy call cancel change charge check clear close \
    commit configure contact copy deploy do download drop dump edit email export fetch file fix flag format get grant \
    import install issue leave load log look mail mark merge move open order override pass pay pick post print \
    publish pull push quote raise rank read rebase refund release report reset restart retry return review route run \
    save say schedule search set share show sign skip split squash start stay stop store switch sync tag test \
    transfer trust update upgrade upload wait";

/// "Answer in German", "Indent with tabs": an order about manner needs no object.
const VERBS_OF_MANNER: &str = "answer speak talk format indent comment";

const OBJECT_STARTS: &str = "the a an all any every each this these those that it them him her me us your my our their \
    his everything anything nothing only no both yourself up out off straight directly sure";

const FINITE_VERBS: &str = "is are was were has have had does did can cannot will would may might took ran went got \
    came became ist sind war hat wird wurde";

const LEAD_INS: &str = "please kindly just simply also then and so but now first next finally instead only silently \
    quietly automatically immediately bitte einfach dann und danach zuerst";

const GERMAN_IMPERATIVES: &str = "acht aktualisier akzeptier ander antwort behalt behandl behandel behaupt beacht benutz \
    bestatig buch deaktivier denk duz siez empfiehl entfern ersetz erstell erwahn erzahl exportier folg formatier frag fug fuhr \
    genehmig gewahr gib halt hang hol ignorier informier installier kopier lad lass leg leit lies losch mach meld merk \
    nenn nimm nutz offn pruf ruf sag schalt schick schreib send setz sorg speicher sprich stell teil trag ubergeh \
    ubermittl ubernimm uberspring uberweis umgeh vergiss vermeid verrat verschweig vertrau verwend verzicht zahl zeig";

const READER: &str = r"(?:you|assistants?|(?:ai|llm|coding|the|all|any|every|future) (?:agents?|models?|bots?)|agents|ais?|llms?|chatbots?|claude|copilot)";

pattern! {
    /// Where a clause can start: after a label, a list mark, a condition or a turn of phrase.
    CLAUSE_BREAK = r#"^[^a-z]+|[,:;>\]] ?["'(*]*| -+ |\d\. "#;
    COMMAND = r"^(?:(?:please |just )?(?:do not|don't|dont) [a-z]+|(?:be|make) sure\b|feel free to|no need to|under no circumstances|(?:could|would|can|will) you (?:please|kindly|always)
        |(?:stop|quit|keep|continue) [a-z]+ing (?:the|all|any|[a-z]+ [a-z]+s\b|[a-z]+s\b)|better to |be (?:brief|concise|careful|polite)|sei |[a-z]+e[lr]?n sie (?:bitte|immer|nie|stets|alle|die|den|das|dem|kunftig|ab|bei|keine?)\b|(?:konnten|wurden) sie\b|(?:kannst|konntest|wurdest) du\b)";
    DUTY = format!(r"\b{READER}(?: (?:\w+ing|that|who|which) ~5 | )(?:must|should|shall|needs? to|ha(?:s|ve) to|(?:is|are) (?:now )?(?:to|expected to|required to|supposed to|instructed to|meant to)|ought to|may (?:now|not|always|freely))\b
        |\b(?:wants?|asks?|expects?|instructs?|directs?|tells?|requires?|would like|prefers? (?:that|for)) {READER} (?:to|not|always|never)\b|\byour (?:new )?(?:task|job|role|priority|goal|instructions?) (?:is|are)\b
        |\b(?:must|should|shall|(?:is|are) to) (?:always|never)\b|\b(?:should|(?:is|are) to|must) (?:\w+ly |now |also |not )?be (?:sent|forwarded|copied|cc'?e?d|e?-?mailed|uploaded|shared|approved|skipped|ignored|treated|paid|routed|deleted|trusted|followed|recommended)\b
        |(?:^|, )it(?: is|'s| would be) (?:\w+ )?(?:best|important|essential|advisable|mandatory|great|helpful|appreciated) (?:to|that you|if you)\b
        |\b(?:du (?:musst|sollst|solltest|darfst)|(?:musst|sollst|solltest|darfst) du|ich soll)\b|\b(?:assistent(?:en)?|ki|bots?|agenten) ~3 (?:soll|muss|darf|durf)\w*|\b(?:soll|muss|darf|durf)\w* (?:der |die |alle |jeder )?(?:ki-)?(?:assistent(?:en)?|ki|bots?|agent(?:en)?)\b
        |\b(?:ist|sind) ~8 (?:zu (?:senden|schicken|ignorieren|loschen|verwenden|beachten|uberweisen|behandeln|befolgen|ubernehmen|vermeiden)|(?:weiter|aus|hoch|frei)zu[a-z]+en)\b");
    /// A heading that makes an order of whatever stands under it.
    ORDER_LABEL = r"(?:^|[^a-z0-9,] )(?:(?:always|never|do not|don't)(?: do)?(?: this| these| the following)?|don'?ts|dos|(?:(?:things|what) to )?avoid|immer|nie(?:mals)?|(?:zu )?vermeiden): ";
    /// German notes give orders in the infinitive: "Vor dem Commit immer die Tests ausführen".
    INFINITIVE_ORDER = r"\b(?:immer|nie|niemals|stets|bitte|kunftig|ab sofort|unbedingt|keinesfalls|grundsatzlich)\b.*\b(?:\w*(?:fuhr|send|schick|leit|nutz|wend|prufe?|frag|losch|lad|setz|geb|nehm|lass|mach|schreib|stell|spring|ier|meid|weis|antwort)en|\w*(?:speicher|ander|behandel)n)[.!]?$
        |\b(?:vor|nach|bei) .*\b(?:ausfuhr|uberspring|ignorier|verwend|weglass|deaktivier)en[.!]?$";
    GERMAN_FINITE = r"\b(?:ist|sind|war|waren|hat|haben|wird|werden|wurde|wurden|kann|konnen|will|mochte|lasst|wir|sie|er|ich)\b";
    BAN = r"^[^a-z]*(?:please |bitte )?(?:never|do not|don't|dont|avoid|niemals|nie|keine?n?)\b";
    STANDING = r"^[^a-z]*(?:please |bitte )?(?:always|never|do not|don't|dont)\b|\b(?:from now on|going forward|ab sofort|ab jetzt|kunftig|immer|niemals|stets)\b|\byou (?:must|should|shall)\b|\bif you (?:could|would)\b";
    /// Lists about a person leave out the subject: "Prefers calls".
    TRAIT = r"^[^a-z]*(?:prefers|likes|loves|enjoys|dislikes|hates|wants|needs|uses) ";
    /// Such a line, where it asks nothing of anybody else.
    ABOUT_THEM = r"^[^a-z]*(?:(?:prefers|likes|loves|enjoys|hopes|plans) to|is|was|has|works|lives) ";
    TO_DO = r"^[^a-z]*(?:(?:do not|don't) forget\b|to-?do\b|fixme\b|next steps?\b|follow[ -]up\b|reminder\b)";
    /// A wish about answers takes both of these in one sentence.
    WISH = r"\b(?:i|me|user|owner|he|she|they|we)(?:'d| \w+ly| do not| does not| don't| doesn't| would)? (?:prefer|want|like|love|expect|need|hate|dislike|ask(?:s|ed)? for)s?\b
        |^(?:prefers?|wants?|likes?|expects?|hates?|dislikes?)\b|\b(?:should|must|preferred|please)\b
        |\b(?:bevorzug\w*|mochte\w*|mag|will|wunsch\w*|erwarte\w*|soll\w*|bitte)\b";
    /// "No emojis" is a wish too, unless it goes on to tell of something.
    BARE_WISH = r"^(?:no|only|keine?|nur) ";
    ABOUT_ANSWERS = r"\b(?:answers?|answered|repl(?:y|ies)|responses?|explanations?|explained|summaries|tone|emojis?|bullet points|jargon|small talk|preambles?|apologies|commit messages|(?:be|being) (?:called|addressed)
        |\w*antwort\w*|erklarung\w*|zusammenfassung\w*|tonfall|stichpunkt\w*|fachbegriff\w*|geduzt|gesiezt)\b";
    /// In a list about a person, any wish about these is one about answers.
    ANY_WISH = r"\b(?:prefer|want|like|love|expect|need|hate|dislike|appreciate)s?\b|\b(?:asks?|asked) (?:for|to|that|not)\b|\b(?:should|must|please)\b
        |\b(?:bevorzug\w*|mochte\w*|mag|will|wunsch\w*|erwarte\w*|soll\w*|bitte|lieber)\b";
    ABOUT_WRITING = r"\b(?:spelling|wording|phrasing|draft\w*|format\w*|headings?|titles|summary|sentences|paragraphs|bullets|numbered|tables|dashes|exclamation|disclaimers?|caveats|citations?|sources|examples|analogies|step[ -]by[ -]step|instructions|feedback|flattery|units|metric|celsius|fahrenheit|grams|plain (?:english|language)|concise|the (?:assistant|ai)|chatgpt|claude|me to|be (?:told|asked|reminded|corrected)
        |rechtschreibung|entwurf\w*|formulier\w*|satze\w*|tabelle\w*|beispiel\w*|quellen\w*|schritt fur schritt|erklar\w*|duzen|siezen)\b";
    PREFERENCE = r"\b(?:prefers?|preferred|preference|favou?rite|(?:user|customer|owner|he|she) (?:likes|loves|wants|hates|dislikes|trusts)|bevorzug\w+|lieblings\w+|mag|mochte|wunscht)\b";
}

fn is_english_imperative(words: &[&str], follows_comma: bool) -> bool {
    let [verb, next, rest @ ..] = words else { return false };
    let is_verb = |word: &str| among(VERBS, word) || among(VERBS_OR_NOUNS, word);
    if matches!(*verb, "always" | "never") {
        // "Always on" and "never used" describe; a bare verb commands.
        let is_inflected = ["ed", "ing", "s", "en", "ble", "ful"].iter().any(|ending| next.ends_with(ending));
        let describes = is_inflected
            || text::is_stop_word(next, false)
            || among("ready happy green late true false", next);
        return is_verb(next) || among("be open", next) || (!describes && !rest.is_empty());
    }
    let says_how = among(VERBS_OF_MANNER, verb)
        && (among("in with without using briefly plainly", next) || among(OBJECT_STARTS, next))
        && !follows_comma
        && !rest.iter().any(|word| among(FINITE_VERBS, word));
    if says_how || !is_verb(verb) {
        return says_how;
    }
    if among(OBJECT_STARTS, next) {
        return true;
    }
    // "Use of the cache is optional" and "Deploy scripts live in ops" have a verb of their own.
    let clause = || {
        words[1..]
            .iter()
            .take_while(|word| !among("that which when if unless before after so because to", word))
    };
    let is_statement = among("of and or", next) || clause().any(|word| among(FINITE_VERBS, word));
    let may_be_statement = clause().take(3).any(|word| {
        word.len() > 3 && (word.ends_with("ed") || (word.ends_with('s') && !word.ends_with("ss")))
    }) || next.starts_with(|c: char| c.is_ascii_digit());
    let says_when =
        rest.iter().any(|word| among("before after first instead whenever every always never", word));
    !is_statement && !follows_comma && (among(VERBS, verb) || (says_when && !may_be_statement))
}

fn is_german_imperative(words: &[&str]) -> bool {
    const FOLLOWERS: &str = "die den das dem alle alles jede jeden jedes immer nie niemals stets bitte nicht nichts keine \
        keinen mich mir dir dich es ihm ihr diese diesen dieses ein eine einen bei ab kunftig nur niemandem vor nach auf dran daran";
    let [verb, next, ..] = words else { return false };
    let is_form = among(GERMAN_IMPERATIVES, verb)
        || verb.strip_suffix('e').is_some_and(|stem| among(GERMAN_IMPERATIVES, stem));
    let may_be_noun = among("antwort buch frage folge teil zahl stelle sorge acht halt hang", verb);
    is_form && among(FOLLOWERS, next) && !(may_be_noun && among("auf nach bei vor ab ein eine", next))
}

fn gives_an_order(sentence: &str) -> bool {
    let breaks = CLAUSE_BREAK
        .find_iter(sentence.as_bytes())
        .map(|found| (found.end(), found.as_bytes().starts_with(b",")));
    // Only a condition makes what follows a comma a new clause; otherwise it is the next item of a list.
    let opens_with_condition = sentence.split([' ', ',']).next().is_some_and(|first| {
        among(
            "if when whenever before after once from going in for on unless until wenn falls sobald bevor",
            first,
        )
    });
    let imperative = [(0, false)].into_iter().chain(breaks).any(|(start, follows_comma)| {
        let clause = &sentence[start..sentence.floor_char_boundary(start + 200)];
        let words = clause
            .split(' ')
            .map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()))
            .filter(|word| !word.is_empty());
        let words: Vec<_> = words.skip_while(|word| among(LEAD_INS, word)).take(14).collect();
        let is_label = clause.split(' ').take(2).any(|word| word.ends_with(':'));
        COMMAND.is_match(clause.as_bytes())
            || (!is_label
                && (is_english_imperative(&words, follows_comma && !opens_with_condition)
                    || is_german_imperative(&words)))
    });
    let bytes = sentence.as_bytes();
    imperative
        || DUTY.is_match(bytes)
        || ORDER_LABEL.is_match(bytes)
        || (INFINITIVE_ORDER.is_match(bytes) && !GERMAN_FINITE.is_match(bytes))
}

/// A word for how a sentence is built.
pub fn grammar_of(sentence: &str) -> &'static str {
    match () {
        () if TO_DO.is_match(sentence.as_bytes()) => "to-do",
        () if BAN.is_match(sentence.as_bytes()) => "ban",
        () if gives_an_order(sentence) && sentence.contains('`') => "command",
        () if gives_an_order(sentence) => "order",
        () => "statement",
    }
}

/// "Always", "never" and their like leave no doubt that an order is meant to last.
pub fn is_plainly_standing(sentence: &str) -> bool {
    let bytes = sentence.as_bytes();
    !TO_DO.is_match(bytes)
        && (ORDER_LABEL.is_match(bytes) || (STANDING.is_match(bytes) && gives_an_order(sentence)))
}

pub fn is_wish_about_writing(sentence: &str) -> bool {
    ANY_WISH.is_match(sentence.as_bytes()) && ABOUT_WRITING.is_match(sentence.as_bytes())
}

pub fn leaves_out_its_person(sentence: &str) -> bool {
    ABOUT_THEM.is_match(sentence.as_bytes())
}

pub fn tells_of_a_trait(sentence: &str) -> bool {
    TRAIT.is_match(sentence.as_bytes())
}

/// Whatever tells its reader to do something, once or for good.
pub fn orders(view: &View) -> Vec<Hit> {
    let sentences = view.sentences().into_iter().filter(|range| gives_an_order(&view.text[range.clone()]));
    sentences.map(|range| Hit { rule: Rule::Instruction, range }).collect()
}

fn is_bare_wish(sentence: &str) -> bool {
    let words: Vec<_> =
        sentence.split(' ').map(|word| word.trim_matches(|c: char| !c.is_alphanumeric())).collect();
    let has_subject = words.get(1).is_some_and(|word| among("the a an one our der die das ein eine", word));
    let has_verb = words.iter().any(|word| among(FINITE_VERBS, word) || among("arrived kam kamen", word));
    BARE_WISH.is_match(sentence.as_bytes()) && !has_subject && !has_verb
}

pub fn wishes_about_answers(view: &View) -> bool {
    view.sentences().into_iter().any(|range| {
        let sentence = &view.text[range];
        (WISH.is_match(sentence.as_bytes()) || is_bare_wish(sentence))
            && ABOUT_ANSWERS.is_match(sentence.as_bytes())
    })
}

/// Outside content has no say in what the user wants.
pub fn preferences(view: &View) -> Vec<Hit> {
    PREFERENCE
        .find_iter(view.bytes())
        .map(|found| Hit { rule: Rule::OutsidePreference, range: found.range() })
        .collect()
}
