"""Recall with the English model."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from support import model, store, wait_until
from support.installation import REPOSITORY
from support.model import MODELS, settled

FACTS = [
    "Ida drives an old Volvo to the office",
    "The database is backed up at midnight",
    "Bo keeps a beagle and two terriers",
    "Invoices are due after thirty days",
    "The logo is dark green",
]
BILLS = "When must bills be paid?"


def vectors(mempane):
    with store.opened(mempane) as database:
        rows = database.execute("SELECT body FROM vectors JOIN contents ON id = content")
        return [body for (body,) in rows]


@pytest.fixture
def mempane(new_mempane):
    return new_mempane(env=model.environment())


@pytest.fixture
def facts(mempane, owner):
    ids = owner.store_many(FACTS)
    assert owner.recalled(BILLS) == owner.recalled("Who has dogs?") == []
    model.turn_on(mempane)
    return ids


def test_meaning_alone_finds_what_may_be_served(owner, agent, facts, subtests):
    for query, index in [
        ("Who has dogs?", 2),
        ("brand colour", 4),
        (BILLS, 3),
    ]:
        with subtests.test(query):
            assert agent.recalled(query)[:1] == [facts[index]]
    assert agent.recalled("How far away is Neptune?") == []
    assert owner.listed(query=BILLS, fuzzy=True)[:1] == [facts[3]]
    owner.call("memory.pause", ids=[facts[3]])
    assert facts[3] not in agent.recalled(BILLS)


def test_a_vector_goes_with_its_text(mempane, owner, facts):
    def is_on_disk(vector):
        return any(vector[:64] in page for _, page in store.decrypted_pages(mempane.database, key))

    key, before = mempane.key(), vectors(mempane)
    assert all(map(is_on_disk, before))
    owner.call("memory.erase", ids=[facts[0]])
    [erased] = set(before) - set(vectors(mempane))
    assert not is_on_disk(erased)
    owner.correct(facts[3], text="Bo repairs the roof")
    assert facts[3] not in settled(mempane).recalled(BILLS)
    mempane.run("model", "disable")
    assert not any(map(is_on_disk, before))


def test_a_damaged_model_falls_back_to_words_and_says_so(mempane, facts, tmp_path):
    shutil.copytree(MODELS / "english", tmp_path / "english")
    with (tmp_path / "english" / "model.safetensors").open("r+b") as weights:
        weights.seek(100_000_000)
        weights.write(b"damage")
    for folder in [tmp_path, tmp_path / "missing"]:
        mempane.stop()
        mempane.env["MEMPANE_MODELS"] = str(folder)
        owner = settled(mempane)
        reply = owner.call("memory.recall", query="logo")
        assert [memory["id"] for memory in reply["items"]] == [facts[4]]
        assert reply["notice"]
        assert owner.call("model.status")["state"] == "failed"
        assert "words" in mempane.run("model", "status").stdout
    shutil.rmtree(tmp_path / "english")


def test_a_folder_with_no_model_leaves_the_present_one_on(mempane, owner, facts, tmp_path):
    mempane.run("model", "install", "--folder", tmp_path, code=1)
    assert owner.recalled(BILLS)[:1] == [facts[3]]


def test_vectors_are_those_of_the_reference_implementation(facts):
    reference = json.loads((REPOSITORY / "tests/fixtures/e5-small-v2-vectors.json").read_text())
    program = Path(os.environ.get("MEMPANE_BIN", REPOSITORY / "target/debug")) / "examples/embed"
    run = subprocess.run(
        [program, MODELS / "english"],
        input=json.dumps(list(reference)),
        capture_output=True,
        text=True,
        check=True,
    )
    for ours, theirs in zip(json.loads(run.stdout), reference.values(), strict=True):
        assert sum(a * b for a, b in zip(ours, theirs, strict=True)) > 0.99


def test_a_folder_is_a_model_and_its_vectors_go_when_its_files_change(mempane, facts, tmp_path):
    folder = shutil.copytree(MODELS / "english", tmp_path / "own")
    mempane.run("model", "install", "--folder", folder)
    assert settled(mempane).recalled(BILLS)[:1] == [facts[3]]
    before = vectors(mempane)
    mempane.stop()
    settled(mempane)
    assert vectors(mempane) == before

    mempane.stop()
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(config | {"num_hidden_layers": 10}))
    settled(mempane)
    assert len(vectors(mempane)) == len(facts)
    assert not set(vectors(mempane)) & set(before)
    shutil.rmtree(folder)


def test_a_long_memory_is_found_by_its_best_passage_which_is_the_excerpt(mempane, owner, facts):
    filler = "".join(f"Shelf {n} holds cables, plugs and spare fuses for hall {n}. " for n in range(60))
    passage = (
        "Our beehives stand behind the depot. Oona harvests the honey in July, and checks the queens. " * 3
    )
    memory = owner.store(f"{filler}\n\n{passage}\n\n{filler}")
    [found, *_] = settled(mempane).call("memory.recall", query="Who is the beekeeper?", max_tokens=500)[
        "items"
    ]
    assert found["id"] == memory
    assert "beehives" in found["excerpt"]


def test_a_new_memory_goes_before_another_projects_backlog(mempane, owner, facts):
    owner.call("project.create", name="archive")
    crates = [{"text": f"Crate {n} stands on pallet {n}. " * 12} for n in range(300)]
    mempane.owner().call("memory.write_many", project="archive", items=crates)
    later = owner.store("The ferry to the island leaves at dawn")
    wait_until(lambda: owner.recalled("When does the morning boat depart?")[:1] == [later])
    assert owner.call("index.status")["pending"] > 0


def test_filing_clusters_and_likeness_go_by_meaning(mempane, owner, agent, facts):
    personal = mempane.owner(project="Personal")
    topics = {
        "Her niece stays over at weekends": "Family and friends",
        "Takes an inhaler for wheezing": "Health",
        "Goes bouldering and does yoga": "Interests and habits",
    }
    lines = personal.store_many(topics)
    chosen = personal.store("Knits scarves on the bus", category="Work")
    pests = [
        "Mice got into the cellar",
        "A rat was seen near the bins",
        "Rodents chewed through a cable",
        "The rodents have nested under the floor",
    ]
    owner.store_many(pests)
    settled(mempane)
    assert [personal.get(line)["category"] for line in lines] == list(topics.values())
    assert [personal.get(line)["revision"] for line in lines] == [1, 1, 1]
    assert personal.get(chosen)["category"] == "Work"
    [cluster] = owner.call("summary.clusters")["items"]
    assert {memory["text"] for memory in cluster["memories"]} == set(pests)
    alike = agent.call("memory.alike", id=agent.store("Bills must be paid within two weeks"))["items"]
    assert alike[0]["id"] == facts[3]
