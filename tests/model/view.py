"""What the owner is shown at one moment."""

from dataclasses import dataclass
from datetime import datetime

# What an undo need not bring back.
HISTORY = {"revision", "updated_at"}


def moment(text):
    return text and datetime.fromisoformat(text)


def people_of(memory):
    return frozenset(person["id"] for person in memory["subjects"])


def rules_of(item):
    return {reason.get("rule") for reason in item["reasons"]}


def stored_state(memory):
    """The state apart from what the clock does to it."""
    return "active" if memory["state"] == "expired" else memory["state"]


def differences(before, after, ignoring=HISTORY):
    """For each memory that is not the same in both, the fields with their two values."""
    found = {}
    for key in before.keys() | after.keys():
        old, new = before.get(key, {}), after.get(key, {})
        fields = (old.keys() | new.keys()) - ignoring
        if changed := {
            name: (old.get(name), new.get(name)) for name in fields if old.get(name) != new.get(name)
        }:
            found[key] = changed
    return found


@dataclass
class View:
    memories: dict
    reviews: list
    people: dict
    sessions: dict

    @classmethod
    def of(cls, owner):
        def by_id(items):
            return {item["id"]: item for item in items}

        return cls(
            memories=by_id(owner.pages("memory.list", all_projects=True)),
            reviews=owner.pages("review.list"),
            people=by_id(owner.pages("person.list")),
            sessions=by_id(owner.pages("session.list")),
        )

    def having(self, **fields):
        return [
            one for one in self.memories.values() if all(one.get(name) == fields[name] for name in fields)
        ]

    def items(self, *types):
        return [item for item in self.reviews if item["type"] in types]

    def questions(self):
        """The review items by what they ask, since one that is opened again has a new id."""
        return {
            (item["type"], frozenset(item["memories"]), item["type"] == "edit" and item["proposed"]["text"])
            for item in self.reviews
        }
