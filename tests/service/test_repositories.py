"""A repository gets a project of its own, and is known again by its remote when its folder has changed."""

import shutil
import subprocess

import pytest

from support import fails, made_up, store

SSH, HTTPS, PLAIN = "git@git.example:team/shop.git", "https://git.example/team/shop", "git.example/team/shop"
VAN = "The van is red."


def git(mempane, folder, *args):
    subprocess.run(["git", "-C", folder, *args], env=mempane.env, check=True, capture_output=True)


def repository(mempane, name, remote=SSH):
    folder = mempane.user_home / name
    (folder / "src").mkdir(parents=True)
    git(mempane, folder, "init")
    if remote:
        git(mempane, folder, "remote", "add", "origin", remote)
    return folder


def agent_in(mempane, folder):
    return mempane.agent("Personal", folder=True, hello={"project": None, "cwd": str(folder)})


def projects(mempane):
    """All but Personal."""
    return [project for project in mempane.owner().call("project.list")["items"] if not project["personal"]]


@pytest.fixture
def notes(tmp_path):
    (tmp_path / "notes.md").write_text(f"- {VAN}\n")
    return tmp_path / "notes.md"


@pytest.fixture
def renamed(mempane):
    """A repository's folder under its new name, and the project that has a memory under the old one."""
    old = repository(mempane, "shop")
    agent = agent_in(mempane, old)
    agent.store(VAN)
    return old.rename(old.with_name("store")), agent.welcome["project"]


@pytest.mark.parametrize("command", ["add", "import"])
def test_what_the_owner_writes_in_a_repository_is_served_in_no_other(mempane, notes, command):
    shop, lab = repository(mempane, "shop"), repository(mempane, "lab", remote=None)
    mempane.run(command, VAN if command == "add" else notes, cwd=shop / "src")
    assert [(project["name"], project["path"]) for project in projects(mempane)] == [("shop", str(shop))]
    assert (agent_in(mempane, shop).texts(), agent_in(mempane, lab).recalled("van")) == ([VAN], [])


def test_outside_a_repository_or_when_it_is_named_it_goes_to_personal(mempane, tmp_path):
    assert "Personal" in mempane.run("add", VAN, cwd=tmp_path).stderr
    mempane.run("add", "The shed is dry.", "-p", "Personal", cwd=repository(mempane, "shop"))
    git(mempane, mempane.user_home, "init")
    mempane.run("add", "Ink is black.")
    assert (projects(mempane), len(mempane.owner().listed(project="Personal"))) == ([], 3)


def test_looking_makes_no_project(mempane, notes):
    shop = repository(mempane, "shop")
    mempane.owner().store(VAN, project="Personal")
    mempane.run("list", cwd=shop)
    preview = mempane.json("import", notes, "--dry-run", cwd=shop)
    assert (preview["stored"], preview["duplicate"], projects(mempane)) == (1, 0, [])


def test_undoing_an_import_takes_the_project_that_it_made(mempane, notes):
    batch = mempane.json("import", notes, cwd=repository(mempane, "shop"))["id"]
    mempane.owner().call("import.undo", id=batch)
    assert projects(mempane) == []


def test_a_clients_own_folder_gets_no_project(mempane):
    (mempane.user_home / ".cursor").mkdir()
    agent_in(mempane, mempane.user_home / ".cursor")
    assert projects(mempane) == []


def test_a_renamed_folder_is_proposed_and_gets_nothing_until_the_owner_accepts(mempane, renamed):
    folder, old = renamed
    agent = agent_in(mempane, folder)
    agent.store("The shed is dry.")
    agent.call("session.update", session="glazing", note="It needs more quartz")
    assert (agent.recalled("van"), agent.call("hook.deliver", profile=True)["has_proposal"]) == ([], True)
    assert "continues" not in agent.call("project.get")
    assert [project.get("continues") for project in projects(mempane)] == [None, old]
    assert "project accept" in mempane.run("list", cwd=folder).stderr
    mempane.run("project", "accept", cwd=folder, env={"MEMPANE_TOKEN": agent.token}, code=1)

    mempane.run("project", "accept", cwd=folder / "src")
    assert [(one["id"], one["path"], one["folder_missing"]) for one in projects(mempane)] == [
        (old, str(folder), False)
    ]
    agent = mempane.connect(agent.token, cwd=str(folder))
    assert agent.texts() == ["The shed is dry.", VAN]
    assert agent.call("session.get", session="glazing")["notes"]
    assert not agent.call("hook.deliver", profile=True)["has_proposal"]


def test_an_agent_that_is_at_work_there_goes_on_with_both(mempane, renamed):
    agent = agent_in(mempane, renamed[0])
    mempane.run("project", "accept", cwd=renamed[0])
    agent.store("The shed is dry.")
    assert mempane.owner().texts(project=renamed[1]) == ["The shed is dry.", VAN]


def test_it_can_be_accepted_before_any_agent_came_and_keeps_its_pause(mempane, renamed):
    folder, old = renamed
    mempane.owner().call("project.pause", project=old)
    mempane.run("project", "accept", cwd=folder)
    assert [(one["id"], one["path"], one["paused"]) for one in projects(mempane)] == [
        (old, str(folder), True)
    ]


def test_a_second_clone_or_another_repository_is_not_proposed(mempane, renamed):
    mempane.run("project", "accept", cwd=renamed[0])
    gone = agent_in(mempane, repository(mempane, "gone", "https://git.example/team/gone"))
    gone.store("The loft is cold.")
    shutil.rmtree(mempane.user_home / "gone")
    for name, remote in [("clone", HTTPS), ("fork", "https://git.example/other/gone"), ("local", None)]:
        assert not agent_in(mempane, repository(mempane, name, remote)).call("hook.deliver", profile=True)[
            "has_proposal"
        ]


def test_with_nothing_to_accept_the_command_changes_nothing(mempane):
    assert "project link" in mempane.run("project", "accept", cwd=repository(mempane, "shop"), code=1).stderr
    assert projects(mempane) == []


@pytest.mark.parametrize("options", [[], ["--keep-everything"]], ids=["a teammate", "another computer"])
def test_a_project_from_an_export_is_proposed_in_a_clone(mempane, new_mempane, renamed, tmp_path, options):
    mempane.run("export", "-p", "shop", "-o", tmp_path / "shop.json")
    other = new_mempane()
    other.run("import", tmp_path / "shop.json", *options)
    clone = repository(other, "work/shop", HTTPS)
    assert agent_in(other, clone).call("hook.deliver", profile=True)["has_proposal"]
    other.run("project", "accept", cwd=clone)
    assert (agent_in(other, clone).texts(), len(projects(other))) == ([VAN], 1)


def test_a_remote_that_came_later_counts_and_its_credentials_are_not_kept(mempane):
    folder, secret = repository(mempane, "shop", remote=None), made_up.token()
    agent_in(mempane, folder).store(VAN)
    git(mempane, folder, "remote", "add", "origin", HTTPS.replace("//", f"//dev:{secret}@"))
    agent_in(mempane, folder)
    shutil.rmtree(folder)
    assert ([project["remote"] for project in projects(mempane)], store.traces(mempane, secret)) == (
        [PLAIN],
        [],
    )


def test_an_agents_empty_project_does_not_block_a_link_but_one_in_use_does(mempane):
    old = repository(mempane, "shop", remote=None)
    agent_in(mempane, old).store(VAN)
    folder, used = old.rename(old.with_name("store")), repository(mempane, "lab", remote=None)
    agent_in(mempane, used).store("The shed is dry.")
    assert "project merge" in mempane.run("project", "link", "shop", used, code=1).stderr
    assert agent_in(mempane, folder).texts() == []
    mempane.run("project", "link", "shop", folder)
    assert (agent_in(mempane, folder).texts(), len(projects(mempane))) == ([VAN], 2)


def test_a_project_whose_folder_was_taken_away_is_not_proposed(mempane, renamed):
    assert "remote" not in mempane.owner().call("project.link", project=renamed[1])
    assert not agent_in(mempane, renamed[0]).call("hook.deliver", profile=True)["has_proposal"]


def test_agents_can_use_every_former_name_and_none_is_kept(mempane, owner, agent):
    memory, marker, owner = agent.store(VAN), made_up.marker(), mempane.owner()
    for old, new in [("shop", marker), (marker, "store")]:
        owner.call("project.update", project=old, name=new)
    for name in ["Shop", marker, "store"]:
        assert mempane.connect(agent.token, project=name).listed() == [memory]
    assert marker not in mempane.run("export", "--all-projects").stdout
    with fails("not_found"):
        mempane.agent("Personal").listed(project="shop")


def test_a_present_name_goes_before_a_former_one(mempane, owner):
    owner = mempane.owner()
    owner.store(VAN, project="shop")
    owner.call("project.update", project="shop", name="store")
    owner.call("project.create", name="shop")
    assert mempane.agent("shop", "store").listed(project="shop") == []
