//! Whether two lines about one person's life cannot both be current, in English or German. It knows the few things of
//! which people have one at a time. A person is asked, so it may be wrong more often than the gate.

use std::{collections::BTreeSet, sync::LazyLock};

use mempane_domain::text::{self, Token};
use regex::Regex;

fn compile(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the patterns are valid")
}

/// What is left of the start of a line that is about the user, once the user is left out.
static USER: LazyLock<Regex> = LazyLock::new(|| {
    compile(
        r"^(?:(?:the )?user(?:'s)? |s?he |they |i |sie |er |ich )?(?:(?:is|has|am|have|now|recently|currently|just) )*",
    )
});

/// Each captures the value.
static ONE_AT_A_TIME: LazyLock<[Regex; 4]> = LazyLock::new(|| {
    [
        r"^(?:lives?|living|based|resides|moved|relocated|wohnt|wohne|lebt|lebe) (?:[a-z]+ ){0,4}?(?:in|to) (?:an? [a-z -]{1,30}? in )?([a-z]{3,})",
        r"^(?:works?|working|employed|arbeitet|started|joined)\b.{0,50}? (?:at|by|bei) (?:an? |the |der |dem )?([a-z]{3,})",
        r"^(?:drives?|fahrt|fahre) (?:an?|einen|ein) (.+)",
        r"^(?:ist )?([0-9]{1,2}) (?:years old|jahre alt)",
    ]
    .map(compile)
});

static OPPOSITES: LazyLock<[[Regex; 2]; 7]> = LazyLock::new(|| {
    [
        [r"^(?:an? |strict |ist )*(?:vegetarian|vegan|vegetarier)|^(?:does not|doesn't|never) eats? meat", r"^(?:loves?|likes?|eats?|enjoys?|cooks?|grills?|favou?rite|isst|liebt)\b.*\b(?:steaks?|beef|pork|chicken|bacon|lamb|burgers?|ribs|brisket|barbecue|schnitzel|bratwurst)\b"],
        [r"^(?:ist )?(?:single|ledig|divorced|geschieden)\b", r"^(?:ist )?(?:married|engaged|verheiratet)\b"],
        [r"^(?:does not|doesn't|never) drinks?(?: alcohol|\.|$)|\b(?:teetotal\w*|sober)\b|keinen alkohol", r"^(?:loves?|likes?|enjoys?|drinks?|trinkt)\b.*\b(?:wines?|beers?|whiske?y|cocktails?|gin|wein|bier)\b"],
        [r"^no (?:children|kids)|keine kinder", r"^(?:an?|two|three|hat (?:eine|einen|zwei|drei)) (?:daughter|son|children|kids|tochter|sohn|kinder)"],
        [r"^no car|(?:does not|doesn't) (?:drive|(?:own|have) a car)|kein auto", r"^(?:drives|fahrt einen)\b"],
        [r"^no pets|keine haustiere", r"^(?:an?|two|hat einen?) (?:[a-z]+ )?(?:dog|cat|hund|katze)"],
        [r"^(?:prefers?|wants?|likes?) (?:very )?(?:short|brief|concise) (?:answers|re[sp])", r"^(?:prefers?|wants?|likes?) (?:very )?(?:long|detailed|thorough)[a-z, -]* (?:answers|re[sp])"],
    ]
    .map(|pair| pair.map(compile))
});

/// They say that an amount has changed, or when, and not what it is the amount of.
const BESIDE_THE_POINT: &str = "raised lowered increased reduced cut went rose new user erhoht gesenkt january february march \
    april may june july august september october november december";

pub struct Line {
    values: Vec<Option<BTreeSet<String>>>,
    sides: Vec<[bool; 2]>,
    amounts: BTreeSet<String>,
    subject: BTreeSet<String>,
}

fn stems(text: &str) -> BTreeSet<String> {
    let mut stems = BTreeSet::new();
    text::tokenize(text, |token, word| {
        if token == Token::Word && !text::is_stop_word(word, true) && !text::among(BESIDE_THE_POINT, word) {
            stems.insert(text::english_stem(word).into_owned());
        }
    });
    stems
}

impl Line {
    pub fn of(text: &str) -> Self {
        let folded = text::fold(text);
        let said = USER.replace(&folded, "");
        let (numbers, subject): (BTreeSet<_>, _) =
            stems(&said).into_iter().partition(|stem| stem.starts_with(|c: char| c.is_ascii_digit()));
        let is_year = |number: &String| number.parse().is_ok_and(|year: u32| (1900..2100).contains(&year));
        Self {
            values: ONE_AT_A_TIME.iter().map(|pattern| Some(stems(&pattern.captures(&said)?[1]))).collect(),
            sides: OPPOSITES.iter().map(|pair| pair.each_ref().map(|side| side.is_match(&said))).collect(),
            amounts: numbers.into_iter().filter(|number| !is_year(number)).collect(),
            subject,
        }
    }

    pub fn disagrees_with(&self, other: &Self) -> bool {
        let has_other_value = self.values.iter().zip(&other.values).any(|values| match values {
            (Some(ours), Some(theirs)) => {
                let is_named_by = |line: &Self, value: &BTreeSet<String>| !line.subject.is_disjoint(value);
                ours.is_disjoint(theirs) && !is_named_by(self, theirs) && !is_named_by(other, ours)
            }
            _ => false,
        });
        let is_opposite = self
            .sides
            .iter()
            .zip(&other.sides)
            .any(|(ours, theirs)| ours != theirs && *ours == [theirs[1], theirs[0]]);
        let has_other_amount = self.subject.len() > 1
            && self.subject == other.subject
            && !self.amounts.is_empty()
            && !other.amounts.is_empty()
            && self.amounts != other.amounts;
        has_other_value || is_opposite || has_other_amount
    }
}

#[cfg(test)]
mod tests {
    use super::Line;

    #[test]
    fn a_person_has_one_home_and_many_hobbies() {
        let cases = [
            ("Lives in Leeds.", "The user moved to York last year.", true),
            ("Lives in Leeds.", "Lives in Headingley, Leeds.", false),
            ("Lives in Leeds.", "Her mother lives in Hull.", false),
            ("Is vegan.", "Loves slow-cooked lamb.", true),
            ("Is vegan.", "Loves slow-cooked lentils.", false),
            ("The rent is 900 pounds.", "The rent went up to 950 pounds in May 2031.", true),
            ("The rent is 900 pounds.", "The bike cost 950 pounds.", false),
            ("Is 41 years old.", "Is 43 years old.", true),
            ("Plays the oboe.", "Plays chess.", false),
        ];
        for (one, other, expected) in cases {
            assert_eq!(Line::of(one).disagrees_with(&Line::of(other)), expected, "{one} {other}");
        }
    }
}
