"""Clusters, and the summaries that stand for them."""

from housekeeping.chores import tidy

DETAILS = [
    "Kiln firing on 3 March reached 1,240 degrees",
    "Kiln firing with Ida Brandt took 9.5 hours",
    "Kiln firing costs 38 euros",
    "Kiln firing cracked 12 bowls",
    "Kiln firing needs Dr. Lind present",
]


def proposal(owner):
    tidy(owner)
    [item] = [item for item in owner.pages("review.list") if item["type"] == "write"]
    return item


def test_a_proposal_keeps_numbers_dates_and_names_and_waits_for_the_owner(owner, agent):
    details, other = agent.store_many(DETAILS), agent.store("The van is red")
    assert tidy(owner, dry_run=True) == dict.fromkeys(details, "summarise")
    assert owner.pages("review.list") == []
    item = proposal(owner)
    summary = item["proposed"]
    for exact in ["3 March", "1,240", "Ida Brandt", "9.5", "38", "12", "Dr. Lind"]:
        assert exact in summary["text"]
    assert set(summary["derived_from"]) == set(details)
    assert summary["id"] not in agent.listed()
    assert tidy(owner) == {}
    owner.decide(item["id"], "archive")
    assert set(agent.listed()) == {summary["id"], other}
    assert set(owner.call("memory.erase", ids=details[:1])["ids"]) == {details[0], summary["id"]}


def test_a_summary_keeps_which_number_belongs_to_what(agent):
    facts = [
        f"The {jar} jar holds {size} litres"
        for jar, size in [("red", 2), ("blue", 3), ("green", 2), ("grey", 3)]
    ]
    agent.store_many(facts)
    [cluster] = agent.call("summary.clusters")["items"]
    assert [fact for fact in facts if fact not in cluster["proposal"]] == []


def test_a_rejected_proposal_is_not_made_again(owner, agent):
    details = agent.store_many(DETAILS)
    owner.decide(proposal(owner)["id"], "reject")
    assert (tidy(owner), set(owner.listed())) == ({}, set(details))


def test_an_agent_hands_in_its_own_and_staged_recall_serves_it_first(owner, agent):
    details = agent.store_many(DETAILS[:-1])
    details.append(agent.store(DETAILS[-1], source={"type": "external", "ref": "example.com"}))
    [cluster] = agent.call("summary.clusters")["items"]
    assert {memory["id"] for memory in cluster["memories"]} == set(details)
    summary = agent.store("Firing is hot, slow and costly", source={"type": "summary"}, derived_from=details)
    assert (owner.get(summary)["trust"], agent.call("summary.clusters")["items"]) == (1, [])
    [served] = agent.call("memory.recall", query="cracked bowls", staged=True)["items"]
    assert (served["id"], served["details"]) == (summary, 5)
    owner.call("memory.archive", ids=details[:1])
    assert {memory["id"] for memory in agent.call("memory.expand", id=summary)["items"]} == set(details[1:])


def test_clusters_stay_within_a_grant_and_a_person(mempane, owner):
    owner.call("project.update", project="shop", purpose="Support", legal_basis="Contract")
    items = [{"text": text, "subjects": [{"external_id": f"c-{n % 2}"}]} for n, text in enumerate(DETAILS)]
    owner.store_many(items)
    assert owner.call("summary.clusters")["items"] == []
    owner.store_many([{"text": text, "category": "Private"} for text in DETAILS])
    assert len(owner.call("summary.clusters")["items"]) == 1
    assert mempane.agent("shop", categories=["Open"]).call("summary.clusters")["items"] == []
