import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { shell } from "./bridge";
import { longJobs } from "./jobs";
import type { RunningJob } from "./protocol";
import { rpc, rpcInTurn } from "./rpc";

let sent: string[];
let running: RunningJob[];
let answers: (() => void)[];

beforeEach(() => {
  vi.useFakeTimers();
  sent = [];
  running = [];
  answers = [];
  vi.spyOn(shell, "call").mockImplementation((method) => {
    sent.push(method);
    if (method === "job.list") return Promise.resolve({ items: running });
    return new Promise((resolve) => answers.push(() => resolve({})));
  });
});

afterEach(async () => {
  await answerAll();
  await vi.runAllTimersAsync();
  vi.useRealTimers();
});

async function answerAll() {
  answers.splice(0).forEach((answer) => answer());
  await vi.advanceTimersByTimeAsync(0);
}

function begin(id: string, method: string) {
  running.push({ id, method, actor: "owner", started_at: new Date().toISOString(), progress: 0.25 });
}

const shown = () => longJobs.get().map(({ id }) => id);

test("a short job, and one in the background, are never asked about", async () => {
  void rpc("store.verify", {});
  await vi.advanceTimersByTimeAsync(400);
  await answerAll();
  void rpc("person.untagged", {}, { background: true });
  await vi.advanceTimersByTimeAsync(5000);
  expect(sent).toEqual(["store.verify", "person.untagged"]);
});

test("a long job is shown until it ends, and then the asking stops", async () => {
  void rpc("store.verify", {});
  begin("own", "store.verify");
  await vi.advanceTimersByTimeAsync(600);
  expect(longJobs.get()).toMatchObject([{ id: "own", progress: 0.25, cancellable: true }]);
  await answerAll();
  expect(shown()).toEqual([]);
  sent = [];
  await vi.advanceTimersByTimeAsync(5000);
  expect(sent).toEqual([]);
});

test("calls of one method get their own jobs, and one in the background stays out of sight", async () => {
  void rpc("rules.run", { project: "a" }, { background: true });
  void rpc("rules.run", { project: "b" });
  void rpc("rules.run", { project: "c" });
  ["a", "b", "c"].forEach((id) => begin(id, "rules.run"));
  await vi.advanceTimersByTimeAsync(600);
  expect(shown()).toEqual(["b", "c"]);
});

test("changes keep their order, a job comes after them, and reads wait for nothing", async () => {
  void rpcInTurn("service.pause", {});
  void rpcInTurn("service.resume", {});
  void rpcInTurn("backup.create", {});
  void rpc("project.list", {});
  await vi.advanceTimersByTimeAsync(0);
  expect(sent).toEqual(["project.list", "service.pause"]);
  await answerAll();
  expect(sent.slice(2)).toEqual(["service.resume"]);
  await answerAll();
  expect(sent.slice(3)).toEqual(["backup.create"]);
});
