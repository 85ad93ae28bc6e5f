use mempane_domain::{PersonContent, names::Names};

#[test]
fn a_person_is_found_by_what_surely_means_them() {
    let names = Names::of([&PersonContent {
        name: Some("Jörg Quenby".into()),
        aliases: vec!["jq@example.org".into()],
        external_id: Some("42".into()),
    }]);
    let cases = [
        ("Ask Jörg Quenby.", true),
        ("JÖRG  QUENBY's van", true),
        ("Jorg Quenby called", true),
        ("Quenby, Jörg", true),
        ("Write to jq@example.org", true),
        ("Jörg called", false),
        ("Jörg Quenbyson called", false),
        ("Shelf 42", false),
    ];
    for (text, expected) in cases {
        assert_eq!(names.is_in(text), expected, "{text}");
    }
}
