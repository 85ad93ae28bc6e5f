import hashlib
import random
import re
import string

MARKER = re.compile(r"zq[a-z0-9]{5}q")


def words_in(text):
    return set(MARKER.findall(text.lower()))


class NothingToPickError(Exception):
    """The step does not apply to the store as it is."""


class Dice:
    """One step's chance. It depends on no other step, so that a sequence can be cut down and still fail."""

    def __init__(self, seed, number, label):
        self._random, self._number, self._label = random.Random(f"{seed} {number}"), number, label
        self._neighbourhood = f"{seed} {number // 25}"
        self._letters = iter(string.ascii_lowercase)

    def chance(self, probability):
        return self._random.random() < probability

    def some(self, items, most):
        """From one to `most`. Each is drawn by its label, so it stays the choice when others are missing."""
        salt, count = self._random.random(), self._random.randint(1, most)
        # Nearby steps often pick the same memories, since faults lie where two changes meet.
        memory_salt = self._neighbourhood if self.chance(0.6) else salt

        def rank(item):
            label = self._label(item)
            return hashlib.sha256(
                f"{memory_salt if label.startswith('memory') else salt}{label}".encode()
            ).digest()

        drawn = sorted(items, key=rank)
        if not drawn:
            raise NothingToPickError
        return drawn[:count]

    def pick(self, items):
        return self.some(items, 1)[0]

    def word(self):
        """A marker that no other text has. It shows the number of the step that made it."""
        return f"zq{self._number:04}{next(self._letters)}q"

    def name(self):
        """Two markers, far enough from any other name not to count as a near spelling."""
        return " ".join(f"Zq{''.join(self._random.choices('bcfghjkmpvwxz', k=5))}q" for _ in range(2))
