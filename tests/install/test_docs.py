"""The manual's commands and links."""

import re
import shlex
from functools import cache

import pytest

from support.installation import REPOSITORY

PAGES = sorted([*REPOSITORY.glob("README.md"), *REPOSITORY.glob("docs/*.md")])
CODE_BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?![a-z]+:)([^)#\s]*)(?:#([^)\s]+))?\)")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def commands(text):
    """The arguments of each `mempane` in a shell block, up to the next pipe or redirection."""
    for language, block in CODE_BLOCK.findall(text):
        for line in block.replace("\\\n", " ").splitlines() if language in {"sh", "bash", "console"} else []:
            words = shlex.shlex(line, posix=True, punctuation_chars=True)
            words.whitespace_split = True
            command = []
            for word in [*words, ";"]:
                if word.strip("|&;<>()"):
                    if command or not re.fullmatch(r"\$|\w+=.*", word):
                        command.append(word)
                    continue
                if command[:1] == ["mempane"]:
                    yield command[1:]
                command = []


@cache
def anchors(page):
    text = CODE_BLOCK.sub("", page.read_text())
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    slugs = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
    return slugs + re.findall(r'<a id="([^"]+)">', text)


def test_commands_are_found_and_a_wrong_one_is_noticed(mempane):
    block = '```sh\ncat a | A=b mempane add "c d" > e  # mempane f\nmempane list --nonsense\n```'
    assert list(commands(block)) == [["add", "c d"], ["list", "--nonsense"]]
    mempane.run("list", "--nonsense", "--help", code=2)


@each_page
def test_its_commands_parse(page, mempane):
    for arguments in commands(page.read_text()):
        mempane.run(*arguments, "--help")


def test_the_first_steps_of_the_command_line_run(mempane):
    first_block = CODE_BLOCK.search((REPOSITORY / "docs/cli.md").read_text())[0]
    folder = mempane.user_home / "shop"
    folder.mkdir()
    printed = {words[0]: mempane.run(*words, cwd=folder).stdout for words in commands(first_block)}
    assert "PostgreSQL 16" in printed["search"]


@each_page
def test_its_links_resolve(page):
    broken = []
    for path, anchor in LINK.findall(CODE_BLOCK.sub("", page.read_text())):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append((path, anchor))
    assert broken == []


def test_no_two_entries_of_the_reference_share_an_anchor():
    found = anchors(REPOSITORY / "docs/reference.md")
    assert sorted(found) == sorted(set(found))
