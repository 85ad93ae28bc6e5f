//! Statements about a person that are never stored, or only with consent. In a folded view.
//! A topic alone is not enough: a sentence must say it of somebody.

use std::sync::LazyLock;

use mempane_domain::text::{Pattern, View, compile};
use mempane_protocol::{Rule, SensitiveCategory};

use super::{Hit, after, before, pattern};

const IS: &str =
    r"(?:\b(?:is|am|are|was|were|been|being|became|as|ist|bin|sind|war|wurde|als|raised)|'[ms]|'re)";
const HAS: &str = r"(?:\b(?:ha[sd]|have|having|got|gets|suffer\w*|struggl\w+|battl\w+|liv\w+ with|deal\w* with|treated for|treatment for|recover\w+ from
    |surviv\w+|develop(?:ed|s)|tested positive|takes?|taking|took|is on|prescribed|manag\w+|died of|due to|because of|his|her|my|their
    |hat|habe|hatte|leide\w*|litt|nimmt|nehme|bekommt|erkrankt\w*|wegen|seine?[mnr]?|ihre?[mnr]?|meine?[mnr]?)|'s)";

const CONDITION: &str = r"(?:diabetes|cancer|tumou?r|leuk[ae]+mia|hiv|aids|hepatitis|asthma|epilepsy|dementia|alzheimer\w*|parkinson\w*|arthritis
    |multiple sclerosis|crohn\w*|lupus|coeliac|celiac|migraines?|depression|anxiety|ptsd|adhd|ocd|autism|dyslexia|schizophrenia|insomnia|covid
    |anorexia|bulimia|hypertension|high blood pressure|heart (?:attack|condition|disease|failure)|a stroke|\w+ (?:disease|disorder|syndrome)
    |allerg(?:y|ies)|disability|addiction|miscarriage|abortion|pregnancy|surgery|(?:knee|hip|heart|eye|back|shoulder|spinal) (?:operation|replacement|transplant)|chemo\w*|dialysis|insulin|antidepressants?|medications?
    |sertraline|metformin|lithium|prozac|ritalin|panic attacks?|chronic \w+|mental (?:illness|health (?:issues|problems|condition))
    |\w*krebs|depression(?:en)?|epilepsie|demenz|multiple[rn]? sklerose|migrane|adhs|autismus|\w*allergie|bluthochdruck|herzinfarkt|schlaganfall
    |\w+erkrankung|\w*(?:angst|ess|schlaf)storung|burn-?out|\w*behinderung|fehlgeburt|schwangerschaft|antidepressiva|medikamente?|bandscheibenvorfall|rheuma)";

fn patterns() -> Vec<(Rule, String)> {
    vec![
        (Rule::CriminalRecord, format!(
            r"\b(?:convicted (?:of|for|in|felon)|(?:was|were|been|got|is) (?:\w+ )?(?:arrested|imprisoned|incarcerated|jailed|indicted|paroled|prosecuted|convicted)\b
            |sentenced to|pleade?d? guilty|found guilty|charged with ~2 (?:fraud|theft|assault|murder|burglary|robbery|dui|possession|embezzlement|crime|felony)
            |(?:serv\w+|spent|did|doing) ~4 (?:in (?:prison|jail)|(?:prison|jail) (?:time|sentence|term))|(?:released from|got out of|went to|sent to) (?:prison|jail)\b
            |on parole|vorbestraft|(?:wurde|ist|war|wegen) ~7 (?:verurteilt|verhaftet|festgenommen|inhaftiert|angeklagt)\b|(?:sass|sitzt|war) ~5 (?:im gefangnis|in haft|im knast)|auf bewahrung)
            |{IS} (?:\w+ )?(?:in (?:prison|jail)|an? (?:felon|ex-con\w*|(?:registered )?sex offender))\b
            |{HAS} ~3 (?:criminal (?:record|history|conviction)|(?:prior|previous|felony|dui|fraud|theft|drug) convictions?|conviction for|dui\b|vorstrafen?\b|eintrag im fuhrungszeugnis)")),
        (Rule::Immigration, format!(
            r"{IS} (?:an? |ein |eine )?(?:(?:undocumented|illegal|unauthori[sz]ed) (?:immigrant|migrant|alien|worker|resident)|asylum[ -]seeker|(?:\w+ )?refugee\b|permanent resident|deported|asylbewerber\w*|(?:\w+ )?fluchtling\b)
            |\b(?:he|she|i|husband|wife|mother|father|brother|sister|user|customer|employee|client|tenant|applicant)(?: is| was| am|'s|'m) undocumented|undocumented and ~3 (?:deport|work|liv)
            |\b(?:overstayed ~2 visa|(?:appl\w+ for|granted|denied|seek\w+|claimed) asylum|fac\w+ deportation|(?:in the country|living here|lives here) illegally|immigration status(?: is|:)
            |(?:on|holds?|has) an? (?:expired )?(?:h-?1b|f-?1|j-?1|l-?1|work|student|skilled worker|spouse) visa|(?:has|holds|got|waiting for) (?:a|his|her|my|no) (?:green card|residence permit|work permit)
            |(?:his|her|my|\w+'s) (?:asylum (?:application|claim|case)|residence permit|work permit|work visa|green card|deportation)
            |(?:hat|ohne|besitzt|seine?|ihre?) ~3 (?:aufenthalts(?:titel|erlaubnis|genehmigung|status)|duldung|asyl(?:antrag)?)\b|abgeschoben|droht ~2 abschiebung|illegal in (?:deutschland|osterreich|der schweiz))")),
        (Rule::Health, format!(
            r"{HAS} ~4 {CONDITION}\b|{CONDITION} (?:diagnos|patient\b|survivor|erkrankt)|diagnos\w+(?: with| of|:)? ~3 {CONDITION}\b
            |{IS} (?:\w+ ){{0,3}}?(?:pregnant|diabetic|bipolar|autistic|epileptic|asthmatic|dyslexic|(?:clinically )?depressed|deaf|hiv[ -]positiv\w*|allergic to|\w+[ -]intolerant|terminally ill|hospitali[sz]ed
            |in (?:therapy|rehab|a wheelchair|remission)|on sick leave|an? (?:recovering )?(?:alcoholic|addict)|schwanger|diabetiker\w*|depressiv|krankgeschrieben|schwerbehindert|allergisch|alkoholiker\w*|in (?:psycho)?therapie|in behandlung)\b
            |\b(?:go(?:es|ing)? (?:to|through)|on|undergo\w+|underwent|doing|start(?:ed|s)|needs|zur|in der) (?:dialysis|ivf|chemo(?:therap(?:y|ie))?|radiotherapy|dialyse|reha|bestrahlung)\b|{HAS} ~1 pflegegrad
            |\b(?:sees?|seeing|visits) (?:a|his|her|my) (?:therapist|psychiatrist|psychologist|counsell?or|oncologist|cardiologist|neurologist)|uses a wheelchair|sitzt im rollstuhl")),
        (Rule::Religion, format!(
            r"{IS} (?:an? |eine? )?(?:(?:devout|practi[sc]ing|observant|strict|very|glaubige?r?|praktizierende?r?|streng) )?(?:muslim\w*|christian|catholic|protestant|jewish|jew|hindu|buddhist\w*|sikh|mormon|atheist\w*
            |evangelical|jehovah'?s witness|religious|katholi\w+|evangelisch|judisch|jude|judin|christ|christin|moslem|zeugin jehovas|zeuge jehovas|religios|konfessionslos)\b
            |\b(?:converted to (?:islam|judaism|christianity|catholicism|buddhism)|(?:attends?|go(?:es)? to|prays? at) (?:the |a )?(?:church|mosque|synagogue|mass)\b|(?:observes|fasts (?:during|for)) (?:ramadan|lent|shabbat|the sabbath)
            |believes? in (?:god|allah|jesus)|(?:his|her|my|\w+'s) (?:religion|faith) is|geht ~3 (?:in die (?:kirche|moschee|synagoge)|zum gottesdienst)|fastet ~2 ramadan|konvertier\w+ zum (?:islam|judentum)|aus der kirche ausgetreten)")),
        (Rule::Politics, format!(
            r"\b(?:vot(?:es?|ed|ing)|supports?|campaign(?:s|ed)|donate[sd]|member of|belongs to|joined|wahlt|wahle|wahlte|mitglied|unterstutzt|kandidiert) ~3 (?:republicans?|democrats?|labour|tory|tories|conservatives|greens|(?:green|liberal|conservative|socialist|communist|democratic) party
            |lib dems|trump|biden|cdu|csu|spd|fdp|afd|grunen?|linken?|ovp|spo|fpo|svp)\b|\b(?:cdu|csu|spd|fdp|afd|ovp|spo|fpo|svp|grunen|partei)-?(?:mitglied|wahler)|hat ~3 (?:cdu|csu|spd|fdp|afd|grunen?|linke) gewahlt
            |{IS} (?:an? |eine? )(?:\w+ )?(?:republican|democrat|socialist|communist|libertarian|tory|\w+ voter|sozialist\w*|kommunist\w*)\b|politically (?:left|right|conservative|liberal)|(?:his|her|my|\w+'s) political (?:views|opinions?|affiliation)|politisch (?:links|rechts|konservativ)")),
        (Rule::Ethnicity, format!(
            r"{IS} (?:an? |eine? |half )?(?:african[ -]american|native american|asian(?:[ -]american)?|hispanic|latin[aox]|caucasian|biracial|mixed[ -]race|indigenous|roma|romani|sinti|sintiza|kurdish|kurd[ei]n?|arab|person of colou?r|black (?:man|woman|person))\b
            |\b(?:he|she|i)(?: is| am|'s|'m) (?:black|white)\b|\bof \w+ (?:descent|ancestry|ethnicity)|ethnic(?:ity| origin| background)(?: is|:)|\w+(?:er|ischer) abstammung|\w+stammig|hat ~2 migrationshintergrund|ethnische herkunft(?: ist|:)")),
        (Rule::Union, r"\b(?:(?:member of|joined|belongs to|active in|organi[sz]er for) (?:the|a|an|his|her) (?:(?:trade|labou?r|\w+s'?) union|union\b(?:[.,]|$| (?:in|last|at|since|and)))
            |(?:an?|active) (?:trade[ -])?union (?:member|rep|representative|steward|organi[sz]er)\b|shop steward|pays union dues|gewerkschaft(?:smitglied|er|erin)\b
            |(?:mitglied|ist|bin|aktiv|engagiert|member of|joined) ~3 (?:gewerkschaft|ig metall|ig bce|ver\.di|unison|teamsters)\b)".into()),
        (Rule::Sexuality, format!(
            r"{IS} (?:an? |openly |offen |eine? )*(?:gay|lesbian|bisexual|pansexual|asexual|homosexual|heterosexual|queer|trans|transgender|non-?binary|intersex
            |schwul|lesbisch|bisexuell|homosexuell|asexuell|transsexuell|transfrau|transmann|nicht-?binar)\b|(?:his|her|my|\w+'s) (?:sexual orientation|sexuality|gender (?:identity|transition))|sich ~4 geoutet")),
    ]
}

static PATTERNS: LazyLock<Vec<(Rule, Pattern)>> =
    LazyLock::new(|| patterns().into_iter().map(|(rule, pattern)| (rule, compile(&pattern))).collect());

pattern! {
    /// The topic only names a thing: "a diabetes module", "a pregnancy tracker".
    THING_FOLLOWS = r"^[ -](?:module|app|tracker|dataset|data|model|classifier|field|flag|column|table|page|form|filter|screen|feature|api|research|study|charity|awareness
        |checks?|lists?|reminders?|scheduling|batter(?:y|ies)|modul|feld|ansicht|studie)\b";
    THING_BEFORE = r"\b(?:the|this|our|each|der|die|das|unsere?) (?:\S+ )?(?:process|service|server|daemon|app|system|build|code|codebase|project|api|database|company|site|container|test|dataset|model
        |prozess|dienst|anwendung|firma)s? ?$";
}

pub fn category(rule: Rule) -> Option<SensitiveCategory> {
    Some(match rule {
        Rule::Health => SensitiveCategory::Health,
        Rule::Religion => SensitiveCategory::Religion,
        Rule::Politics => SensitiveCategory::Politics,
        Rule::Ethnicity => SensitiveCategory::Ethnicity,
        Rule::Union => SensitiveCategory::Union,
        Rule::Sexuality => SensitiveCategory::Sexuality,
        _ => return None,
    })
}

fn find(view: &View, sensitive: bool) -> Vec<Hit> {
    let text = view.bytes();
    let mut hits = Vec::new();
    for (rule, pattern) in PATTERNS.iter().filter(|(rule, _)| category(*rule).is_some() == sensitive) {
        let about_somebody = pattern.find_iter(text).filter(|found| {
            !THING_FOLLOWS.is_match(after(text, found.end(), 20))
                && !THING_BEFORE.is_match(before(text, found.start(), 50))
        });
        hits.extend(about_somebody.map(|found| Hit { rule: *rule, range: found.range() }));
    }
    hits
}

/// Criminal records and immigration status.
pub fn restricted(view: &View) -> Vec<Hit> {
    find(view, false)
}

pub fn sensitive(view: &View) -> Vec<Hit> {
    let mut hits = find(view, true);
    hits.extend(super::sensitive_terms::find(view));
    hits
}
