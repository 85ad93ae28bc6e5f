"""Which project and which client a hook answers for."""

import json

from support.desk import git, repository
from support.hook import Answer
from support.shop import ABOUT_USER, PROFILE, RULE, RULE_ELSEWHERE, found


def projects(mempane):
    return sorted(project["name"] for project in mempane.owner().call("project.list")["items"])


def test_a_subfolder_and_a_worktree_have_the_repositorys_project(new_session, mempane, shop):
    below, worktree = shop.folder / "src", shop.folder.with_name("shop-fix")
    below.mkdir()
    git(mempane, shop.folder, "worktree", "add", worktree)
    for folder in (below, worktree):
        assert RULE in new_session("claude-code", folder=folder).start().context
    assert projects(mempane) == ["Personal", "blog", "shop"]


def test_the_events_folder_counts_and_not_the_hooks_own(new_session, shop):
    session = new_session("claude-code", folder=shop.other_folder)
    assert found([RULE, RULE_ELSEWHERE], session.start(cwd=str(shop.folder)).context) == [RULE]


def test_a_new_repository_gets_a_project_and_just_any_folder_does_not(new_session, mempane):
    downloads = mempane.user_home / "Downloads"
    downloads.mkdir()
    for folder in (downloads, mempane.user_home, repository(mempane, "wiki")):
        assert found(PROFILE, new_session("codex", folder=folder).start().context) == [ABOUT_USER]
    assert projects(mempane) == ["Personal", "blog", "shop", "wiki"]


def test_cursors_settings_folder_is_no_project(new_session, mempane, shop):
    session = new_session("cursor")
    assert found(PROFILE, session.start().context) == PROFILE
    assert found(PROFILE, session.start(workspace_roots=[]).context) == [ABOUT_USER]
    named = {"CURSOR_PROJECT_DIR": str(shop.folder)}
    assert found(PROFILE, session.start(workspace_roots=[], env=named).context) == PROFILE
    # As a hook that was written by hand.
    assert (
        ABOUT_USER in mempane.run("context", "--client", "cursor", cwd=mempane.user_home / ".cursor").stdout
    )
    assert projects(mempane) == ["Personal", "blog", "shop"]


def test_claude_codes_hook_is_silent_when_cursor_runs_it(new_session, shop):
    claude, cursor = new_session("claude-code"), new_session("cursor")
    for name in ("SessionStart", "sessionStart"):
        event = json.dumps(cursor.event(name, session_id=cursor.id)).encode()
        assert claude.run("SessionStart", event, env={"CURSOR_VERSION": "3.20.17"}) == Answer()
    assert [row for row in shop.owner.pages("audit.list") if "hook.deliver" in row["codes"]] == []


def test_an_editor_that_runs_a_hook_leaves_its_terminals_to_the_owner(session, mempane, shop):
    session.begin()
    written = mempane.json("add", "Orders ship on Tuesdays.", cwd=shop.folder)
    assert shop.owner.get(written["id"])["author"] == "owner"


def test_a_moved_repository_is_proposed_once_and_served_when_accepted(new_session, mempane, shop):
    git(mempane, shop.folder, "remote", "add", "origin", "git@example.com:team/shop.git")
    new_session("claude-code").start()
    moved = shop.folder.rename(shop.folder.with_name("store"))
    session = new_session("claude-code", folder=moved)
    begun = session.start()
    assert RULE not in begun.context
    assert "mempane project" in begun.message
    assert session.prompt("Hello.") == Answer()

    mempane.run("project", "link", "shop", moved)
    assert RULE in session.prompt("Hello.").context
