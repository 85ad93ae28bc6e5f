"""Runs a client's installed hook as that client would, with events of its format."""

import json
import subprocess
import uuid
from dataclasses import dataclass

from .desk import hook_commands, token_of
from .waiting import PATIENCE

# The events for a session's start and for a prompt.
EVENTS = {
    "claude-code": ("SessionStart", "UserPromptSubmit"),
    "codex": ("SessionStart", "UserPromptSubmit"),
    "gemini": ("SessionStart", "BeforeAgent"),
    "cursor": ("sessionStart", "beforeSubmitPrompt"),
}


@dataclass
class Answer:
    """`context` is for the model, and `message` for the person."""

    context: str = ""
    message: str = ""

    def __add__(self, other):
        return Answer(self.context + other.context, self.message + other.message)


class HookedSession:
    """One session of a connected client. Every answer must be in that client's format, with exit status 0."""

    def __init__(self, mempane, client, folder):
        self.mempane, self.client, self.folder, self.id = mempane, client, folder, str(uuid.uuid4())
        self.transcript = mempane.root / f"{self.id}.jsonl"
        self.transcript.touch()

    def warm(self):
        """A hook gives up within a second, which a debug build can need to load a project's index."""
        agent = self.mempane.connect(token_of(self.mempane, self.client), cwd=str(self.folder), create=False)
        if agent.welcome.get("project"):
            agent.call("memory.recall", query="warm")
        agent.close()
        return self

    def event(self, name, **fields):
        common = {"hook_event_name": name, "transcript_path": str(self.transcript)}
        if self.client != "cursor":
            return common | {"session_id": self.id, "cwd": str(self.folder)} | fields
        own = {"conversation_id": self.id, "generation_id": str(uuid.uuid4()), "cursor_version": "3.20.17"}
        return common | own | {"workspace_roots": [str(self.folder)]} | fields

    def run(self, name, stdin, env=None):
        """Only the command says where the data folder is. Without `|| true`, its own status shows."""
        [command] = hook_commands(self.mempane, self.client)[name]
        done = subprocess.run(
            ["sh", "-c", command.removesuffix(" || true")],
            input=stdin,
            env=self.mempane.environment({"MEMPANE_HOME": None} | (env or {})),
            cwd=self.mempane.user_home / ".cursor" if self.client == "cursor" else self.folder,
            capture_output=True,
            timeout=PATIENCE,
        )
        assert done.returncode == 0, done.stderr
        return self.read(name, json.loads(done.stdout or "{}"))

    def read(self, name, answer):
        if self.client == "cursor":
            assert answer.keys() <= {"continue", "additional_context", "user_message"}
            assert answer.get("continue", True) is True
            return Answer(answer.get("additional_context", ""), answer.get("user_message", ""))
        assert answer.keys() <= {"hookSpecificOutput", "systemMessage"}
        context = answer.get("hookSpecificOutput", {}).get("additionalContext", "")
        if "hookSpecificOutput" in answer:
            assert answer["hookSpecificOutput"] == {"hookEventName": name, "additionalContext": context}
        return Answer(context, answer.get("systemMessage", ""))

    def send(self, name, env=None, **fields):
        return self.run(name, json.dumps(self.event(name, **fields)).encode(), env)

    def start(self, source="startup", **fields):
        own = {"session_id": self.id} if self.client == "cursor" else {"source": source}
        return self.send(EVENTS[self.client][0], **own | fields)

    def prompt(self, text, **fields):
        return self.send(EVENTS[self.client][1], prompt=text, **fields)

    def begin(self, **fields):
        """All that is said up to the model's first answer, when the prompt bears on nothing."""
        return self.start(**fields) + self.prompt("Hello.", **fields)

    def record(self, line):
        with self.transcript.open("a") as transcript:
            print(json.dumps(line), file=transcript)

    def compact(self, summary):
        """What the client does around a compaction, up to the next prompt. Cursor tells no summary."""
        if self.client == "claude-code":
            answer = f"<analysis>First this, then that.</analysis>\n<summary>\n{summary}\n</summary>"
            return self.start("compact") + self.send("PostCompact", trigger="auto", compact_summary=answer)
        if self.client == "codex":
            self.record({"type": "compacted", "payload": {"message": summary}})
            return self.start("compact")
        if self.client == "cursor":
            return self.send("preCompact", trigger="auto")
        answer = self.send("PreCompress", trigger="auto")
        self.record({"type": "user", "content": [{"text": f"<state_snapshot>{summary}</state_snapshot>"}]})
        return answer
