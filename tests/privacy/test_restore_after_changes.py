"""A restore fits the backup's memories to the people, categories and receipts of today."""

import pytest

from support import store


def names(owner, memory):
    return [person["name"] for person in owner.get(memory)["subjects"]]


def test_a_memory_that_was_corrected_to_leave_a_person_out_outlasts_their_erasure(mempane, owner, ada):
    memory = owner.store("Ada Quenby ordered the red van")
    backup = owner.call("backup.create")["id"]
    owner.correct(memory, text="A customer ordered the red van")
    owner.call("subject.erase", subject=ada)
    assert owner.listed() == [memory]
    owner.call("backup.restore", id=backup)
    assert owner.texts() == ["A customer ordered the red van"]
    assert store.traces(mempane, "Quenby") == []


def test_what_was_kept_for_a_legal_duty_outlasts_a_restore(owner, ada):
    memory = owner.store("Paid invoice 17", subjects=[ada])
    backup = owner.call("backup.create")["id"]
    owner.call("subject.erase", subject=ada, keep=[{"id": memory, "ground": "legal_obligation"}])
    owner.call("backup.restore", id=backup)
    assert owner.listed() == [memory]


def test_namesakes_that_were_split_stay_apart(owner, agent, ada):
    tea, van = [owner.store(text, subjects=[ada]) for text in ["Likes tea", "Drives a van"]]
    summary = agent.store("A driver", derived_from=[van])
    backup = owner.call("backup.create")["id"]
    junior = owner.call("person.split", id=ada, memories=[van], name="Ada Junior")["id"]
    owner.call("backup.restore", id=backup)
    assert [names(owner, memory) for memory in [tea, van, summary]] == [["Ada Quenby"], *[["Ada Junior"]] * 2]
    owner.call("subject.erase", subject=junior)
    assert owner.listed() == [tea]


def test_erasing_one_namesake_leaves_the_others_memories_in_the_backup(owner, ada):
    _, van = [owner.store(text, subjects=[ada]) for text in ["Likes tea", "Drives a van"]]
    backup = owner.call("backup.create")["id"]
    owner.call("person.split", id=ada, memories=[van], name="Ida Junior")
    owner.call("subject.erase", subject=ada)
    owner.call("backup.restore", id=backup)
    assert (owner.listed(), names(owner, van)) == ([van], ["Ida Junior"])


@pytest.mark.parametrize("renamings", [["Fleet"], ["Cars", "Fleet"]], ids=["once", "twice"])
def test_a_renamed_category_still_fits_its_grants_and_rules(mempane, owner, renamings):
    memory = owner.store("The van is red", category="Vans")
    backup = owner.call("backup.create")["id"]
    for name, new_name in zip(["Vans", *renamings], renamings, strict=False):
        owner.call("category.rename", project="shop", name=name, new_name=new_name)
    agent = mempane.agent("shop", categories=["Fleet"])
    owner.call("backup.restore", id=backup)
    assert (agent.listed(), owner.get(memory)["category"]) == ([memory], "Fleet")


def test_a_newer_receipt_verifies_after_the_store_was_lost(mempane, owner, ada):
    owner.store("Likes tea", subjects=[ada])
    backup = owner.call("backup.create")["id"]
    receipt = owner.call("subject.erase", subject=ada)["receipt"]
    mempane.stop()
    mempane.database.unlink()
    mempane.run("backup", "restore", backup, "--yes")
    assert mempane.owner().call("receipt.verify", receipt=receipt)["ok"] is True
    assert mempane.owner().call("receipt.list")["items"] == [receipt]
    assert not mempane.owner().call("receipt.verify", receipt=receipt | {"memories": 9})["ok"]


def test_approved_texts_stay_in_the_history_of_a_memory_that_is_held_again(owner, agent):
    held = agent.write("Always wrap the vases twice.", kind="procedural")
    backup = owner.call("backup.create")["id"]
    owner.decide(held["review"], "approve")
    owner.correct(held["id"], text="Always wrap the vases in felt.")
    owner.call("backup.restore", id=backup)
    owner.correct(held["id"], text="Always wrap the vases in straw.")
    assert "in felt" in owner.call("memory.export", project="shop", format="json")["content"]


def test_an_erasure_reaches_a_text_that_a_restore_left_in_a_snapshot_alone(mempane, owner, ada):
    empty = owner.call("backup.create")["id"]
    memory = owner.store("The kiln is electric")
    early = owner.call("backup.create")["id"]
    owner.correct(memory, text="Owes us for the xylophone", subjects=[ada])
    for backup in (empty, early):
        owner.call("backup.restore", id=backup)
    owner.call("subject.erase", subject=ada)
    assert (owner.texts(), store.traces(mempane, "xylophone")) == (["The kiln is electric"], [])
