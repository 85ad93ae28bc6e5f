"""A scripted model that speaks Anthropic's Messages, OpenAI's Responses and Gemini's generateContent.

Usage: mock_model.py PORT FOLDER COMMAND...

It serves on loopback while the command runs, and exits as that does. Each request is saved as
FOLDER/requests/NNN.json. One that offers tools takes the next step of FOLDER/script.json:

    {"text": "..."}
    {"tool": "<the end of a tool's name>", "args": {...}}
    {"tool": "exec", "input": "<JavaScript>"}

A step's "usage" is the number of input tokens that it reports. Requests for a summary get a fixed one.
A step with "until_summary_in" is answered once a file in that folder has the summary.
"""

import json
import os
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

SUMMARY = "The parser was rewritten and its checks pass."
ASKS_FOR_SUMMARY = (
    "detailed summary of the conversation",
    "CONTEXT CHECKPOINT COMPACTION",
    "<state_snapshot>.",
)


def offered(body):
    """The name and the namespace of each tool in a request."""
    tools = list(body.get("tools") or [])
    for item in body.get("input") or []:
        if isinstance(item, dict):
            tools += item.get("tools") or []
    for tool in tools:
        if "functionDeclarations" in tool:
            yield from ((function["name"], None) for function in tool["functionDeclarations"])
        elif tool.get("type") == "namespace":
            yield from ((function["name"], tool["name"]) for function in tool["tools"])
        else:
            yield tool.get("name") or tool.get("type"), None


def is_turn(body):
    """Not a request on the side, such as for a title or a summary."""
    last = json.dumps((body.get("messages") or body.get("input") or body.get("contents") or [])[-2:])
    return any(offered(body)) and not any(mark in last for mark in ASKS_FOR_SUMMARY)


def next_step(script, body):
    if not is_turn(body):
        tags = {"messages": "<summary>{}</summary>", "contents": "<state_snapshot>{}</state_snapshot>"}
        return {"text": next((tags[name] for name in tags if name in body), "{}").format(SUMMARY)}
    step = script.pop(0) if script else {"text": "Done."}
    if "tool" in step:
        fitting = (tool for tool in offered(body) if tool[0].endswith(step["tool"]))
        step["name"], step["namespace"] = next(fitting, (step["tool"], None))
    return step


def anthropic(step, serial, body):
    usage = {"input_tokens": step.get("usage", 100), "output_tokens": 5}
    message = {"id": f"msg_{serial}", "type": "message", "role": "assistant", "model": body.get("model")}
    message |= {"content": [], "usage": usage}
    if not body.get("stream"):
        content = [{"type": "text", "text": step.get("text", "")}]
        return message | {"content": content, "stop_reason": "end_turn"}
    if "tool" in step:
        block = {"type": "tool_use", "id": f"toolu_{serial}", "name": step["name"], "input": {}}
        delta, stop = {"type": "input_json_delta", "partial_json": json.dumps(step["args"])}, "tool_use"
    else:
        block = {"type": "text", "text": ""}
        delta, stop = {"type": "text_delta", "text": step["text"]}, "end_turn"
    return [
        {"type": "message_start", "message": message},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": usage},
        {"type": "message_stop"},
    ]


def openai(step, serial):
    call = {"call_id": f"call_{serial}", "name": step.get("name")}
    if "input" in step:
        item = call | {"type": "custom_tool_call", "input": step["input"]}
    elif "tool" in step:
        item = call | {"type": "function_call", "id": f"fc_{serial}", "arguments": json.dumps(step["args"])}
        item |= {"namespace": step["namespace"]} if step["namespace"] else {}
    else:
        content = [{"type": "output_text", "text": step["text"]}]
        item = {"type": "message", "id": f"m_{serial}", "role": "assistant", "content": content}
    used = step.get("usage", 100)
    usage = {"input_tokens": used, "output_tokens": 5, "total_tokens": used + 5}
    return [
        {"type": "response.created", "response": {"id": f"resp_{serial}"}},
        {"type": "response.output_item.done", "output_index": 0, "item": item},
        {"type": "response.completed", "response": {"id": f"resp_{serial}", "usage": usage}},
    ]


def gemini(step, streams):
    if "tool" in step:
        part = {"functionCall": {"name": step["name"], "args": step["args"]}}
    else:
        part = {"text": step["text"]}
    used = step.get("usage", 100)
    reply = {
        "candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP", "index": 0}],
        "usageMetadata": {"promptTokenCount": used, "candidatesTokenCount": 5, "totalTokenCount": used + 5},
    }
    return [reply] if streams else reply


def wait_for_summary(folder):
    while not any(SUMMARY in file.read_text() for file in folder.rglob("*.jsonl")):
        time.sleep(0.05)


class Model(ThreadingHTTPServer):
    def __init__(self, port, folder):
        super().__init__(("127.0.0.1", port), Handler)
        self.script = json.loads((folder / "script.json").read_text())
        self.requests = folder / "requests"
        self.requests.mkdir()
        self.lock, self.count = threading.Lock(), 0

    def answer(self, path, body):
        """A list is a stream of events."""
        if "count_tokens" in path or "countTokens" in path:
            return {"input_tokens": 100, "totalTokens": 100}
        with self.lock:
            self.count += 1
            (self.requests / f"{self.count:03}.json").write_text(json.dumps(body, indent=1))
            # A session that is continued must not meet an id of its earlier run.
            step, serial = next_step(self.script, body), f"{os.getpid()}_{self.count}"
        if "until_summary_in" in step:
            wait_for_summary(Path(step["until_summary_in"]))
        if "/messages" in path:
            return anthropic(step, serial, body)
        return openai(step, serial) if "/responses" in path else gemini(step, "stream" in path)


def as_event(event):
    return (f"event: {event['type']}\n" if "type" in event else "") + f"data: {json.dumps(event)}\n\n"


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def send(self, reply, status=200):
        streams = isinstance(reply, list)
        data = ("".join(map(as_event, reply)) if streams else json.dumps(reply)).encode()
        self.send_response(status)
        self.send_header("content-type", "text/event-stream" if streams else "application/json")
        self.send_header("content-length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def do_GET(self):
        self.send({}, 404)

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers.get("content-length", 0))) or "{}")
        self.send(self.server.answer(self.path, body))


if __name__ == "__main__":
    model = Model(int(sys.argv[1]), Path(sys.argv[2]))
    threading.Thread(target=model.serve_forever, daemon=True).start()
    sys.exit(subprocess.call(sys.argv[3:]))
