import pytest

from support import wait_until


@pytest.fixture
def me(mempane):
    return mempane.owner(project="Personal")


@pytest.fixture
def paste(me):
    """Imports lines as a product's list, and returns the report."""

    def run(lines, product="chatgpt"):
        job = me.call("import.start", text="\n".join(lines), project="Personal", product=product)
        wait_until(lambda: me.call("import.status", **job)["state"] == "done")
        return me.call("import.status", **job)

    return run


@pytest.fixture
def line(me):
    """Gives the memory that has these words, in whatever state."""

    def find(words):
        [memory] = [own for own in me.call("memory.list", limit=200)["items"] if words in own["text"]]
        return memory

    return find
