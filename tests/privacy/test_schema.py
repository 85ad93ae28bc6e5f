"""Only the table `contents` holds text that a caller chose, so erasure has one place to clear."""

import re

from support import made_up, store
from support.everything import use_everything

# Ids, codes and keyed hashes. A new column of text or bytes is either listed here or moves to `contents`.
FREE_OF_CONTENT = {
    "absences": "memory",
    "acquaintances": "person project",
    "agent_visits": "agent",
    "agents": "id token_hash",
    "allowed_values": "hash",
    "answers": "id request computer outcome",
    "blocked": "memory",
    "computers": "fingerprint",
    "audit": "actor action project session memories codes target mac",
    "check_runs": "project",
    "checks": "id memory agent project",
    "doubtful": "memory",
    "erased_people": "hash",
    "file_lines": "file memory state",
    "files": "id path_hash project state",
    "firm_requests": "id asked type signer reply_to person receipt",
    "former_subjects": "person memory",
    "givers": "memory batch",
    "idempotency": "hash request memory reply",
    "import_ids": "original batch memory successor",
    "import_marks": "hash batch memory",
    "imports": "id project",
    "kept_for_duty": "memory",
    "ledger": "id",
    "lineage": "child parent",
    "memories": "id project state change author editor superseded_by session batch fingerprint key_hash",
    "mentions": "id",
    "merges": "gone kept",
    "meta": "name value",
    "office_requests": "id request type",
    "people": "id made_by_import",
    "person_keys": "hash person",
    "projects": "id made_by_import",
    "receipts": "id receipt",
    "renamings": "project old new",
    "requests": "id type person outcome receipt",
    "restrictions": "person",
    "reviews": "id type bucket project memory other replaces actor session reasons terms digest",
    "revisions": "memory actor change subjects",
    "rulings": "person trace said whose left_out",
    "session_entries": "id session kind key_hash",
    "sessions": "id project actor person",
    "settings": "language",
    "spared": "memory",
    "step_changes": "step memory before after",
    "steps": "id approved_edits",
    "subjects": "memory person",
    "told": "memory product",
    "tombstones": "hash project",
    "unscreened": "memory",
    "vectors": "memory",
}
TEXT_COLUMNS = """SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c
                  WHERE t.type = 'table' AND c.type NOT IN ('INTEGER', 'REAL')"""


def test_text_is_in_one_table(mempane, tmp_path):
    words = []
    use_everything(mempane, tmp_path, lambda: words.append(made_up.marker()) or words[-1])
    with store.opened(mempane) as database:
        columns = database.execute(TEXT_COLUMNS).fetchall()
        holding = [
            (table, column)
            for table, column in columns
            if re.search("|".join(words), str(database.execute(f'SELECT "{column}" FROM {table}').fetchall()))
        ]
    declared = {(table, column) for table, names in FREE_OF_CONTENT.items() for column in names.split()}
    assert set(columns) - declared == set(holding) == {("contents", "body")}


def test_each_person_can_be_erased_from_a_store_that_uses_everything(mempane, tmp_path):
    made = use_everything(mempane, tmp_path, made_up.marker)
    owner = mempane.owner()
    owner.call("backup.create")
    people = owner.call("person.list")["items"]
    names = [
        name for person in people for name in [person["name"], person["external_id"], *person["aliases"]]
    ]
    assert all(store.traces(mempane, name) for name in names)
    # An officer's request keeps the name until it is answered.
    owner.call("firm.answer", id=made["waiting"], decline=True)
    for person in people:
        owner.call("subject.erase", subject=person["id"])
    assert store.traces(mempane, *names) == []
    assert mempane.json("verify")["ok"]
