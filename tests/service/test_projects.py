"""Projects by name and by folder."""

import subprocess

import pytest

from support import fails


@pytest.fixture
def working_in(mempane):
    """Connects one agent, granted the project of its folder, from a folder that is made if need be."""
    token = mempane.agent(folder=True).token

    def connect(folder, **hello):
        (mempane.root / folder).mkdir(parents=True, exist_ok=True)
        return mempane.connect(token, cwd=str(mempane.root / folder), **hello)

    return connect


def git(mempane, *args):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    subprocess.run(["git", *identity, *args], cwd=mempane.root, env=mempane.env, check=True)


def projects(mempane):
    return {project["id"]: project for project in mempane.owner().call("project.list")["items"]}


def test_similar_folders_are_separate_projects_told_apart_in_the_list(mempane, working_in):
    agents = [working_in(folder) for folder in ["w/東京", "w/大阪", "w/a-b", "w/a/b", "x/api", "y/api"]]
    stored = [agent.store("The cache is warm") for agent in agents]
    assert [agent.recalled("cache") for agent in agents] == [[memory] for memory in stored]
    assert [agent.listed(all_projects=True) for agent in agents] == [[memory] for memory in stored]
    assert len({projects(mempane)[agent.welcome["project"]]["name"] for agent in agents}) == 6


def test_subfolders_and_worktrees_share_a_project_until_one_is_detached(mempane, working_in):
    git(mempane, "init", "repo")
    git(mempane, "-C", "repo", "commit", "--allow-empty", "-m", "Start")
    git(mempane, "-C", "repo", "worktree", "add", "../branch")
    (mempane.root / "link").symlink_to("repo")
    folders = ["branch/src", "repo/src/deep", "repo", "branch", "link"]
    [project] = {working_in(folder).welcome["project"] for folder in folders}
    assert projects(mempane)[project]["path"] == str(mempane.root / "repo")
    assert projects(mempane)[project]["worktrees"] == [str(mempane.root / "branch")]

    detached = mempane.owner().call("project.create", name="branch", path=str(mempane.root / "branch"))
    assert working_in("branch/src").welcome["project"] == detached["id"]
    assert working_in("repo/src").welcome["project"] == project


def test_a_renamed_folder_is_shown_as_missing_and_can_be_relinked(mempane, working_in):
    agent, owner = working_in("old"), mempane.owner()
    memory, project = agent.store("The cache is warm"), agent.welcome["project"]
    renamed = str((mempane.root / "old").rename(mempane.root / "new"))
    assert projects(mempane)[project]["folder_missing"]
    with fails("not_found"):
        owner.call("project.find", path=renamed)
    assert not owner.call("project.link", project=project, path=renamed)["folder_missing"]
    assert working_in("new").recalled("cache") == [memory]


def test_a_folder_grant_reaches_no_other_project(mempane, owner, working_in):
    other = working_in("other").welcome["project"]
    for project in ["shop", "Personal", other]:
        with fails("not_found"):
            working_in("mine").listed(project=project)
        with fails("not_found"):
            working_in("mine", project=project)


def test_similar_names_return_only_their_own_rows(mempane, owner):
    names = ["shop", "shop-eu", "sh_p", "Shop%"]
    for name in names[1:]:
        owner.call("project.create", name=name)
    owner = mempane.owner()
    stored = {name: owner.store("The cache is warm", project=name) for name in names}
    for name, memory in stored.items():
        assert owner.listed(project=name, query="cache") == owner.recalled("cache", project=name) == [memory]
        assert owner.call("memory.facets", project=name)["total"] == 1
        assert owner.call("project.get", project=name)["memories"] == 1
        exported = owner.call("audit.export", format="json", filter={"project": name})["content"]
        assert [other for other in stored.values() if other in exported] == [memory]


def test_rename(mempane, owner, agent):
    memory = agent.store("The cache is warm")
    owner.call("project.update", project="shop", name="store")
    assert agent.listed() == agent.listed(project="store") == agent.listed(project="shop") == [memory]
    with fails("not_found"):
        owner.listed(project="shop")
    with fails("invalid", "name"):
        owner.call("project.update", project="store", name=" ")


@pytest.mark.parametrize("method", ["project.reset", "project.delete"])
def test_removal_erases_what_the_preview_showed(mempane, owner, agent, method):
    owner, kept = mempane.owner(), mempane.owner().store("The user likes tea", project="Personal")
    agent.store("The cache is warm")
    stale = owner.call(method, project="shop", dry_run=True)["preview"]
    agent.write("Run the linter first", kind="procedural")
    with fails("conflict"):
        owner.call(method, project="shop", expect=stale)
    preview = owner.call(method, project="shop", dry_run=True)
    assert owner.call(method, project="shop", expect=preview["preview"])["erased"] == preview["erased"] == 2
    assert owner.listed(all_projects=True) == [kept]
    assert owner.call("review.list")["total"] == 0
    if method == "project.reset":
        agent.store("The queue is empty")
    else:
        owner.call("project.create", name="shop")
        with fails("not_found"):
            agent.write("The queue is empty", project="shop")


def test_personal_is_added_to_recall_only_where_granted(mempane, owner, agent):
    memory = mempane.owner().store("The user likes tea", project="Personal")
    assert agent.recalled("tea") == []
    assert mempane.agent("shop", "Personal").recalled("tea", project="shop") == [memory]
    with fails("invalid", "Personal"):
        mempane.owner().call("project.delete", project="Personal")


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_sample_project_comes_and_goes_whole(mempane, language):
    owner = mempane.owner()
    sample = owner.call("project.sample", language=language)["id"]
    assert owner.listed(project=sample)
    assert owner.call("review.list")["total"]
    assert owner.call("audit.verify")["ok"]
    owner.call("project.delete", project=sample)
    assert owner.listed(all_projects=True) == owner.call("agent.list")["items"] == []


@pytest.mark.parametrize("method", ["project.reset", "project.delete"])
def test_the_preview_of_a_removal_counts_the_sessions(mempane, owner, agent, method):
    owner = mempane.owner()
    agent.call("session.update", session="glazing", note="It needs more quartz")
    stale = owner.call(method, project="shop", dry_run=True)
    agent.call("session.update", session="firing", note="It needs more heat")
    with fails("conflict"):
        owner.call(method, project="shop", expect=stale["preview"])
    assert (stale["erased"], stale["sessions"]) == (0, 1)


@pytest.mark.parametrize("command", ["reset", "delete"])
def test_a_project_with_sessions_alone_can_be_removed_on_the_command_line(mempane, owner, agent, command):
    agent.call("session.update", session="glazing", note="It needs more quartz")
    assert "1 session" in mempane.run("project", command, "shop", "--dry-run").stdout
    mempane.run("project", command, "shop", "--yes")
    assert mempane.owner().pages("session.list") == []
