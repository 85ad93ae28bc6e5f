"""What must be in the store and what must not, known from the steps that were played.

It does not predict what the gate says, or which of two values wins. It takes those from replies.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum

from .dice import words_in


class Fate(Enum):
    STORED = "stored"
    ROLLED_BACK = "taken away by a restore, whose snapshot has it"
    PURGED = "erased without the owner's order, so that a manual backup keeps it"
    ERASED = "erased on the owner's order"


@dataclass
class Known:
    """A memory or a session. `words` are the markers of all texts that it has, had or was offered."""

    project: str
    text: str
    written_at: datetime
    written_on: int
    words: set
    fate: Fate = Fate.STORED
    parents: frozenset = frozenset()
    # The earlier texts that its history must have.
    history: set = field(default_factory=set)
    # The markers of texts that were erased from it. Importing one again brings nothing back.
    dropped: set = field(default_factory=set)
    # Every date that somebody set for it.
    dates: set = field(default_factory=set)
    used_at: datetime | None = None
    was_confirmed: bool = False
    was_moved: bool = False
    # Who wrote, repeated or edited it.
    writers: set = field(default_factory=set)
    # The file or host that it came from, and the import.
    origin: str | None = None
    batch: str | None = None
    # The imports and writers that gave the same text while it was there.
    also_from: set = field(default_factory=set)


@dataclass
class Project:
    categories: list
    paused: bool = False
    lifetimes: dict = field(default_factory=dict)
    retention: int | None = None
    retention_set_on: int = 0
    forgetting: list = field(default_factory=list)
    renames: list = field(default_factory=list)


@dataclass
class Grant:
    projects: list
    categories: list | None = None
    # The outside id of the person that its connection is bound to.
    person: str | None = None
    paused: bool = False


@dataclass
class Backup:
    manual: bool
    memories: dict
    # How many renames each project had by then.
    renames: dict
    # Those that an erasure may have taken from it, although its preview could not name them.
    doubtful: set = field(default_factory=set)


class Model:
    def __init__(self, now):
        self.now = now
        # A date for each day on which the service ran, in the order in which they came.
        self.days = [now.date()]
        self.memories, self.sessions, self.projects, self.grants, self.backups = {}, {}, {}, {}, {}
        self.paused = False
        # The firm's policy: a word that it blocks, and its retention period.
        self.blocked_word, self.firm = None, Project([])
        # By person: their names. Those in `restricted` and `splits` are ids too.
        self.names, self.restricted, self.splits = {}, set(), []
        # By memory and agent: the text that a held edit proposes, or None if it keeps the text.
        self.proposals = {}
        # By import: its file, its project and its texts. Those in `undone` were taken back.
        self.imports, self.undone = {}, set()
        # By field: the memories that the current step may confirm, resume or let in.
        self.may_gain = defaultdict(set)

    @property
    def today(self):
        """The number of the day, among those on which the service ran."""
        return len(self.days)

    def run_at(self, now):
        self.now = now
        if now.date() != self.days[-1]:
            self.days.append(now.date())

    def known(self, project, text, **fields):
        return Known(project, text, self.now, self.today, words_in(text), **fields)

    def stored(self):
        return {key for key, known in self.memories.items() if known.fate is Fate.STORED}

    def with_derived(self, ids):
        """Also through memories that are gone, and including those."""
        found = set(ids)
        while more := {key for key, known in self.memories.items() if known.parents & found} - found:
            found |= more
        return found

    def remove(self, ids, fate):
        for key in ids:
            known = self.memories.get(key) or self.sessions[key]
            if known.fate is not Fate.ERASED:
                known.fate = fate
        self.proposals = {
            (key, agent): text for (key, agent), text in self.proposals.items() if key not in ids
        }

    def erase(self, ids):
        self.remove(self.with_derived(ids), Fate.ERASED)

    def move(self, ids, project):
        for key in ids:
            self.memories[key].project, self.memories[key].was_moved = project, True

    def reword(self, key, text):
        known = self.memories[key]
        known.history.add(known.text)
        known.text = text
        self.offer(key, text)

    def offer(self, key, text):
        self.memories[key].words |= words_in(text)

    def drop_text(self, key, text):
        """One text of a memory is erased, and the memory stays."""
        known = self.memories[key]
        known.history.discard(text)
        known.dropped |= words_in(text)
        known.words -= words_in(text) - words_in(known.text) - self.name_words()

    def name_words(self):
        return words_in(" ".join(name for names in self.names.values() for name in names))

    def words(self, *fates):
        """The markers that may be found where these fates leave a text."""
        everything = [*self.memories.values(), *self.sessions.values()]
        # A name stays until its person is erased, and not a moment longer.
        texts = {
            word for known in everything if known.fate in fates for word in known.words if word[2].isdigit()
        }
        return texts | self.name_words()

    def mentions(self, person, text):
        return any(name in text for name in self.names.get(person, ()))

    def restricts(self, memory):
        people = {person["id"] for person in memory["subjects"]}
        return any(person in people or self.mentions(person, memory["text"]) for person in self.restricted)

    def blocks(self, text):
        return self.blocked_word is not None and self.blocked_word in text.lower()

    def permit(self, ids, *gains):
        for gain in gains:
            self.may_gain[gain] |= set(ids)
