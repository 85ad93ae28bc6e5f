import { QueryObserver } from "@tanstack/react-query";
import { expect, onTestFinished, test, vi } from "vitest";
import { sleep } from "../lib/sleep";
import { cache, refresh, refreshAfter } from "./cache";

function show(method: string) {
  const read = vi.fn(() => method);
  onTestFinished(new QueryObserver(cache, { queryKey: [method], queryFn: read }).subscribe(() => {}));
  return read;
}

test("a stream of writes repeats a scan seldom, and the user's own change at once", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const [list, scan] = [show("memory.list"), show("subject.find")];
  for (let write = 0; write < 10; write++) {
    refreshAfter({ type: "memories" });
    await vi.advanceTimersByTimeAsync(100);
  }
  expect(list).toHaveBeenCalledTimes(11);
  expect(scan).toHaveBeenCalledTimes(2);

  refresh();
  await vi.advanceTimersByTimeAsync(100);
  expect(scan).toHaveBeenCalledTimes(3);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(scan).toHaveBeenCalledTimes(4);
});

test("a change during the first read is not missed", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  let stored = "old";
  function slowRead() {
    const read = stored;
    return sleep(100).then(() => read);
  }
  const list = new QueryObserver(cache, { queryKey: ["agent.list"], queryFn: slowRead });
  onTestFinished(list.subscribe(() => {}));
  stored = "new";
  refreshAfter({ type: "agents" });
  await vi.advanceTimersByTimeAsync(2000);
  expect(list.getCurrentResult().data).toBe("new");
});
