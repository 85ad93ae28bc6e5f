"""A source is one file by its full path, one host, or one import."""

import pytest

from support.everything import imported


def source_of(owner, memory):
    groups = owner.call("memory.related", id=memory)["groups"]
    return next(group for group in groups if group["relation"] == "source")


def members(mempane, memory):
    owner = mempane.owner()
    return owner.texts(all_projects=True, filter=source_of(owner, memory)["filter"])


def outside(reference):
    return {"type": "external", "ref": reference}


@pytest.fixture
def namesakes(mempane, owner, tmp_path):
    """Two files of one name, imported into two projects."""
    files = {"shop": "- Clay arrives weekly\n- The kiln is electric\n", "Personal": "- The user likes tea\n"}
    paths = {project: tmp_path / project / "MEMORY.md" for project in files}
    for project, path in paths.items():
        path.parent.mkdir()
        path.write_text(files[project])
        imported(mempane.owner(), path=str(path), project=project)
    return paths


def test_erasing_one_file_spares_another_of_its_name(mempane, owner, namesakes):
    group = source_of(owner, owner.listed()[0])
    mempane.owner().call("memory.erase", all_projects=True, filter=group["filter"])
    assert mempane.owner().texts(all_projects=True) == ["The user likes tea"]
    assert group["total"] == 2


def test_blocking_one_file_spares_another_of_its_name(mempane, owner, namesakes):
    owner = mempane.owner()
    owner.call("gate.block_source", source=source_of(owner, owner.listed(project="shop")[0])["block"])
    stored = {}
    for project, path in namesakes.items():
        path.write_text("- The yard is wide\n")
        stored[project] = imported(owner, path=str(path), project=project)["stored"]
    assert stored == {"shop": 0, "Personal": 1}


def test_each_file_of_an_imported_folder_is_a_source(mempane, owner, tmp_path):
    for name, text in [("a/notes.md", "The van is red"), ("b/notes.md", "Clay arrives weekly")]:
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(f"- {text}\n")
    imported(owner, path=str(tmp_path), project="shop")
    assert members(mempane, owner.listed(query="van")[0]) == ["The van is red"]


@pytest.mark.parametrize(
    ("first", "second", "stranger"),
    [
        ("https://blog.example/a", "blog.example/b", "https://myblog.example/a"),
        ("https://blog.example/a", "HTTP://Blog.Example:8080/b?c=d", "https://other.example/blog.example"),
        ("x.md#L10", "x.md#L40", "y.md#L10"),
        ("/notes/x.md:10", "/notes/x.md:40", "/drafts/x.md:10"),
    ],
)
def test_places_in_one_host_or_file_are_one_source(mempane, owner, agent, first, second, stranger):
    texts = ["Clay arrives weekly", "The van is red", "The yard is wide"]
    references = [first, second, stranger]
    ids = [agent.store(text, source=outside(ref)) for text, ref in zip(texts, references, strict=True)]
    assert members(mempane, ids[0]) == members(mempane, ids[1]) == texts[:2]
    owner.call("gate.block_source", source=source_of(owner, ids[0])["block"])
    outcomes = [agent.write("The roof is flat", source=outside(ref))["outcome"] for ref in references]
    assert outcomes == ["refused", "refused", "stored"]


def test_one_paste_is_one_source(mempane, owner):
    for text in ["Clay arrives weekly\nThe van is red\n", "The yard is wide\n"]:
        imported(owner, text=text, project="shop")
    [memory] = owner.listed(query="clay")
    assert members(mempane, memory) == ["Clay arrives weekly", "The van is red"]
    assert "block" not in source_of(owner, memory)
