"""What decides between memories that match equally well. The one that must win is written first."""

from support import instant


def test_importance_trust_and_recency_break_ties(agent, subtests):
    for word, better, worse in [
        ("kiln", {"importance": 0.9}, {"importance": 0.1}),
        ("glaze", {"source": {"type": "user"}}, {"source": {"type": "external", "ref": "example.com"}}),
        ("wheel", {"observed_at": instant(days=-1)}, {"observed_at": instant(days=-300)}),
    ]:
        with subtests.test(word):
            first, second = agent.store(f"Amber {word}", **better), agent.store(f"Olive {word}", **worse)
            assert agent.recalled(word) == [first, second]


def test_what_is_used_rises(owner, agent):
    used, unused = agent.store_many(["Amber kiln", "Olive kiln"])
    for _ in range(5):
        agent.recalled("amber")
    owner.call("rules.run", project="shop")
    assert agent.recalled("kiln") == [used, unused]


def test_an_answer_is_found_through_the_question_before_it(owner, agent):
    def say(text, session):
        return agent.store(text, kind="episodic", session=session)

    say("Ida: Where did you spend your holiday?", "one")
    elsewhere = say("Cy: Lunch was late", "two")
    answer = say("Bo: Lisbon, with my sister", "one")
    found = agent.recalled("holiday")
    assert (answer in found, elsewhere in found) == (True, False)
    owner.call("memory.pause", ids=[answer])
    assert answer not in agent.recalled("holiday")


def test_a_date_in_the_question_picks_the_event(agent, subtests):
    days = ["2025-03-14", "2025-08-02", "2024-03-14"]
    times = [f"{day}T12:00:00Z" for day in days] + [instant(days=-1), instant()]
    events = [{"text": "The kiln was fired", "kind": "episodic", "observed_at": time} for time in times]
    events = agent.store_many(events)
    for when, index in {
        "in March 2025": 0,
        "on 14 March 2024": 2,
        "on August 2, 2025": 1,
        "2025-03-14": 0,
        "am 02.08.2025": 1,
        "im März 2024": 2,
        "in 2024": 2,
        "yesterday": 3,
    }.items():
        with subtests.test(when):
            assert agent.recalled(f"kiln {when}")[:1] == [events[index]]


def test_a_person_in_the_question_picks_what_is_about_them(owner, agent):
    owner.call("project.update", project="shop", purpose="Support", legal_basis="Contract")
    ida, bo = [owner.store("Prefers calls", subjects=[name]) for name in ["Ida Brandt", "Bo Lind"]]
    for query, memory in [("What does Ida Brandt prefer?", ida), ("Ida's calls", ida), ("Bo Lind", bo)]:
        assert agent.recalled(query)[:1] == [memory], query


def test_a_long_reply_does_not_crowd_out_what_the_user_said(owner, agent):
    advice = " ".join(
        f"Point {n}: a kiln that is fired slowly spares shelf{n} and glaze{n}." for n in range(40)
    )
    turn = {"kind": "episodic", "session": "one"}
    said = owner.store("I fired the kiln to 1,240 degrees", **turn)
    owner.store_many(
        [{"text": f"Reply {n}. {advice}", "source": {"type": "inferred"}} | turn for n in range(12)]
    )
    assert agent.recalled("How hot was the kiln fired?")[0] == said


def test_a_verb_that_fits_anything_does_not_decide(agent):
    tests, _ = agent.store_many(["The tests need a local Postgres", "Search now runs on Meilisearch"])
    assert agent.recalled("How do I run the tests?")[0] == tests


def test_small_words_of_other_languages_find_nothing(agent):
    backup = agent.store("La copia de seguridad se hace a medianoche")
    assert agent.recalled("de qué color es la casa") == []
    assert agent.recalled("a qué hora se hace la copia de seguridad") == [backup]


def test_a_topic_and_the_user_can_be_asked_for(mempane, owner):
    decisions = owner.store_many(
        ["We chose Postgres for its JSON support", "The team agreed on weekly releases"]
    )
    owner.store("The van is red")
    about_user = mempane.owner(project="Personal").store_many(["Lives in Leeds", "Plays the oboe"])
    agent = mempane.agent("shop", "Personal")
    for query in ["Decisions", "Show me our decisions"]:
        assert set(agent.recalled(query, project="shop")) == set(decisions)
    for query in ["What do you know about me?", "Was weißt du über mich?"]:
        assert set(agent.recalled(query, project="shop")) == set(about_user)
    assert mempane.agent("shop").recalled("What do you know about me?") == []


def test_a_reply_to_an_assistant_finds_nothing(owner, agent):
    plan = owner.store("The warehouse plans two weeks ahead")
    assert [agent.recalled(reply) for reply in ["yes, go ahead", "ok thanks", "sounds good"]] == [[], [], []]
    assert agent.recalled("ahead") == [plan]


def test_other_languages_have_stems_and_words_have_synonyms(owner, agent):
    expected = {
        "¿Cuándo se pagan las facturas de los clientes?": "Cada factura se paga el lunes",
        "Où sont les sauvegardes de la boutique ?": "La sauvegarde est sur le disque rouge",
        "Where is authentication handled?": "Auth lives in the gateway",
    }
    ids = owner.store_many(expected.values())
    assert [agent.recalled(query) for query in expected] == [[memory] for memory in ids]


def test_words_that_stand_together_count_for_more_and_give_the_excerpt(owner, agent):
    filler = "Shelves hold cables and plugs. " * 40
    together = owner.store(f"{filler}{filler}The kiln needs a new thermocouple. {filler}")
    owner.store(f"The kiln is old. {filler}{filler}{filler}Buy a thermocouple.")
    [first, _] = agent.call("memory.recall", query="kiln thermocouple", max_tokens=500)["items"]
    assert first["id"] == together
    assert "The kiln needs a new thermocouple" in first["excerpt"]


def test_a_later_change_comes_first_though_it_lacks_the_querys_words(owner, agent):
    old = owner.store("Priya owns the billing service")
    owner.store("The van is red")
    new = agent.store("Daniel took over billing from Priya")
    assert agent.recalled("Who owns that service?") == [new, old]
