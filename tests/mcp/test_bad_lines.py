"""A line that cannot be parsed is answered, since the client waits for it."""

import json

import pytest

CALL = (
    b'{"jsonrpc":"2.0","id":77,"method":"tools/call","params":{"name":"remember","arguments":{"text":"%s"}}}'
)
LINES = {
    "half an emoji": (CALL % rb"Nice \ud83d", 77),
    "no UTF-8": (CALL % b"Gr\xf6\xdfe", 77),
    "cut short": (CALL[:60], None),
    "no JSON": (b"hello", None),
    "no object": (b"[1]", None),
    "no method": (b'{"jsonrpc":"2.0","id":77,"method":5}', 77),
}


@pytest.mark.parametrize("name", LINES)
def test_it_gets_an_error_and_the_bridge_goes_on(bridge, owner, name):
    line, identifier = LINES[name]
    bridge.process.stdin.buffer.write(line + b"\n")
    bridge.send(id=78, method="ping")
    bridge.process.stdin.close()
    replies = {reply.get("id"): reply for reply in map(json.loads, bridge.process.stdout)}
    assert replies.keys() == {identifier, 78}
    assert ("error" in replies[identifier], "result" in replies[78], owner.listed()) == (True, True, [])
