import { QueryObserver, type QueryObserverOptions } from "@tanstack/react-query";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { sleep } from "../lib/sleep";
import { cache } from "./cache";
import { clearReplies, previousUnlessErased } from "./erasures";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

let stored: string;

async function show(options: Omit<QueryObserverOptions<string>, "queryKey">) {
  stored = "secret";
  const observer = new QueryObserver(cache, { queryKey: [expect.getState().currentTestName], ...options });
  onTestFinished(observer.subscribe(() => {}));
  await vi.advanceTimersByTimeAsync(5000);
  expect(observer.getCurrentResult().data).toBe("secret");
  return observer;
}

async function erase(andWait: number) {
  stored = "clean";
  clearReplies();
  await vi.advanceTimersByTimeAsync(andWait);
}

function slowRead() {
  const read = stored;
  return sleep(3000).then(() => read);
}

test("a report that no other event touches is read again", async () => {
  const report = await show({ queryFn: () => stored, staleTime: "static" });
  await erase(0);
  expect(report.getCurrentResult().data).toBe("clean");
});

test("what cannot be read again is dropped", async () => {
  const details = await show({ queryFn: () => (stored === "secret" ? stored : Promise.reject(new Error("gone"))) });
  await erase(0);
  expect(details.getCurrentResult()).toMatchObject({ data: undefined, isError: true });
});

test("a slow reply is dropped meanwhile, and a read from before the erasure does not bring it back", async () => {
  const search = await show({ queryFn: slowRead });
  void search.refetch();
  await vi.advanceTimersByTimeAsync(1000);
  await erase(2500);
  expect(search.getCurrentResult().data).toBeUndefined();
  await vi.advanceTimersByTimeAsync(1000);
  expect(search.getCurrentResult().data).toBe("clean");
});

test("an earlier reply stands in for the next only until an erasure", async () => {
  const options = { queryFn: slowRead, placeholderData: previousUnlessErased };
  const search = await show(options);
  search.setOptions({ queryKey: ["nothing typed"], enabled: false });
  await erase(0);
  search.setOptions({ ...options, queryKey: ["typed again"] });
  expect(search.getCurrentResult().data).toBeUndefined();
});
