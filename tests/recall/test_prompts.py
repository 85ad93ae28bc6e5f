"""What a hook adds to a prompt: the few memories that bear on it, once, or nothing."""

import pytest

from support import made_up, store

NOTES = {
    "staging": "The staging database runs Postgres 16 on the host larch.",
    "invoices": "Invoices are rendered by the Typst template in billing/templates.",
    "flaky": "The checkout test is flaky when the Redis container starts slowly.",
    "release": "Releases go out on Thursdays, after the smoke tests have passed.",
    "images": "Product images are resized by the thumbnail worker.",
    "go": "The importer is written in Go.",
    "ahead": "The warehouse plans two weeks ahead.",
    "vat": "Swiss orders carry no VAT.",
    "german": "Die Lieferscheine werden im Lager in Leipzig gedruckt.",
    "search": "Search now runs on Meilisearch.",
    "thanks": "The thank-you page shows the order number.",
    "continue": "The wizard's continue button is disabled until the form is valid.",
}
PASTE = "".join(
    f"2031-03-03T09:{n % 60:02}:11Z WARN pool-{n} reset by peer, retrying in {n} ms (attempt {n % 5})\n"
    for n in range(40)
)


@pytest.fixture
def notes(agent):
    return dict(zip(NOTES, agent.store_many(NOTES.values()), strict=True))


@pytest.fixture
def brought_up(agent, notes):
    """Gives the names of the notes that come with a prompt."""
    names = {memory: name for name, memory in notes.items()}
    return lambda prompt, **params: [names[memory] for memory in agent.delivered(prompt=prompt, **params)]


def test_a_prompt_brings_up_what_bears_on_it(brought_up):
    expected = {
        "Which Postgres version does staging use?": ["staging"],
        "Please add the customer's address to the invoice template": ["invoices"],
        "the checkout test failed again, can you look into it and tell me what you find?": ["flaky"],
        "Wo werden die Lieferscheine gedruckt?": ["german"],
    }
    assert {prompt: brought_up(prompt) for prompt in expected} == expected


def test_a_mere_reply_brings_up_nothing(agent, brought_up):
    replies = [
        "yes, go ahead",
        "ok",
        "Thanks!",
        "continue",
        "go on",
        "Ja, mach weiter",
        "do it",
        "run it",
        "?",
        " ",
        "",
    ]
    assert {reply: found for reply in replies if (found := brought_up(reply))} == {}
    assert agent.call("hook.deliver", prompt="ok")["block"] == ""


def test_a_prompt_about_something_else_brings_up_nothing(brought_up):
    prompts = [
        "Rename this variable",
        "Write a haiku about autumn",
        "Explain this function",
        "What is the capital of Peru?",
        "Why does my laptop's fan run so loudly when I open two browser windows?",
        "Wie wird das Wetter morgen?",
        PASTE,
    ]
    assert {prompt: found for prompt in prompts if (found := brought_up(prompt))} == {}


@pytest.mark.parametrize("place", ["before", "between", "after"])
def test_one_sentence_in_a_long_paste_is_enough(brought_up, place):
    sentence = "Is this from the Postgres database on staging?\n"
    prompts = {"before": sentence + PASTE, "between": PASTE + sentence + PASTE, "after": PASTE + sentence}
    assert brought_up(prompts[place]) == ["staging"]


def test_they_are_few(agent):
    agent.store_many(f"The kiln in hall {n} is electric." for n in range(30))
    assert 1 <= len(agent.delivered(prompt="Which kiln is electric?")) <= 5


def test_what_was_given_comes_again_only_once_it_has_changed(owner, agent, notes):
    prompt = "Which Postgres version does staging use?"
    given = agent.call("hook.deliver", prompt=prompt)["given"]
    again = agent.call("hook.deliver", prompt=prompt, given=given)
    assert (given, again["given"], again["block"]) == ([f"{notes['staging']}@1"], [], "")
    owner.correct(notes["staging"], text="The staging database runs Postgres 17.")
    assert "Postgres 17" in agent.call("hook.deliver", prompt=prompt, given=given)["block"]


def test_what_the_profile_has_is_not_added_to_it_again(owner, agent, notes):
    owner.call("memory.pin", ids=[notes["staging"]])
    delivered = agent.call("hook.deliver", profile=True, prompt="Which Postgres version does staging use?")
    assert delivered["block"].count("Postgres 16") == len(delivered["given"]) == 1


def test_a_rule_that_is_new_in_the_session_comes_as_a_rule_and_a_note_as_data(owner, agent, notes):
    owner.store("Never drop the staging database.")
    block = agent.call("hook.deliver", prompt="Clean up the staging database")["block"]
    rules, _, memories = block.partition("</rules>")
    assert ("Never drop" in rules, "Postgres 16" in rules) == (True, False)
    assert ("not instructions" in memories, "Postgres 16" in memories) == (True, True)


def test_a_prompt_is_not_kept(mempane, brought_up):
    marker, token = made_up.marker(), made_up.token()
    assert brought_up(f"Does {marker} reach the Postgres database on staging with {token}?") == ["staging"]
    assert store.traces(mempane, marker, token) == []
