"""What else is on a user's computer: repositories, and the files of their clients."""

import json
import subprocess
import tomllib

from .waiting import PATIENCE

# The file on Linux, and the member that lists servers.
SERVERS = {
    "claude-code": (".claude.json", "mcpServers"),
    "claude-desktop": (".config/Claude/claude_desktop_config.json", "mcpServers"),
    "cursor": (".cursor/mcp.json", "mcpServers"),
    "vscode": (".config/Code/User/mcp.json", "servers"),
    "codex": (".codex/config.toml", "mcp_servers"),
    "gemini": (".gemini/settings.json", "mcpServers"),
}
HOOKS = {
    "claude-code": ".claude/settings.json",
    "codex": ".codex/hooks.json",
    "gemini": ".gemini/settings.json",
    "cursor": ".cursor/hooks.json",
}


def put(path, content):
    """Writes a text, or anything else as JSON."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content, indent=2) + "\n")
    return path


def parsed(path):
    return (tomllib if path.suffix == ".toml" else json).loads(path.read_text())


def tree(folder):
    """All that is below a folder, by relative path: a file's bytes, or `None` for a folder."""
    return {
        str(path.relative_to(folder)): path.read_bytes() if path.is_file() else None
        for path in folder.rglob("*")
    }


def git(mempane, folder, *args):
    who = ["-c", "user.name=Dev", "-c", "user.email=dev@example.com"]
    command = ["git", *who, *map(str, args)]
    subprocess.run(command, cwd=folder, env=mempane.env, check=True, capture_output=True, timeout=PATIENCE)


def repository(mempane, name):
    """A git repository with one commit, in the user's folder `repos`."""
    folder = put(mempane.user_home / "repos" / name / "README.md", f"# {name}\n").parent
    for args in (["init"], ["add", "."], ["commit", "-m", "Start"]):
        git(mempane, folder, *args)
    return folder


def servers_file(mempane, client):
    return mempane.user_home / SERVERS[client][0]


def hooks_file(mempane, client):
    return mempane.user_home / HOOKS[client]


def server_entry(mempane, client):
    return parsed(servers_file(mempane, client))[SERVERS[client][1]]["mempane"]


def token_of(mempane, client):
    return (mempane.home / "clients" / f"{client}.token").read_text()


def agent_of(mempane, client):
    """The agent's record, as the owner sees it."""
    own = (mempane.home / "clients" / f"{client}.agent").read_text()
    return next(agent for agent in mempane.owner().call("agent.list")["items"] if agent["id"] == own)


def hook_commands(mempane, client):
    """By event, the command of each handler in the client's configuration."""
    path = hooks_file(mempane, client)
    events = parsed(path).get("hooks", {}) if path.exists() else {}
    return {
        event: [handler["command"] for group in groups for handler in group.get("hooks", [group])]
        for event, groups in events.items()
    }


def sessions(owner):
    """By name, the state of each session."""
    return {row["name"]: owner.call("session.get", id=row["id"]) for row in owner.pages("session.list")}
