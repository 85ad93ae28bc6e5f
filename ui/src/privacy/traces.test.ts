import { expect, test } from "vitest";
import type { Trace } from "../api/protocol";
import { asTree, grouped, rulingOn } from "./traces";

const trace = (id: string, more: Partial<Trace> = {}): Trace => ({
  id,
  holder: "memory",
  link: "tagged",
  whose: "theirs",
  project: "p",
  text: id,
  shared_with: [],
  ...more,
});
const drawn = (traces: Trace[]) => asTree(traces).map(({ trace, depth }) => "-".repeat(depth) + trace.id);

test("a tree that touches somebody else comes first", () => {
  const shared = trace("c", { parent: "b", shared_with: [{ id: "x" }] });
  expect(drawn([shared, trace("a"), trace("b"), trace("d", { parent: "c" })])).toEqual(["b", "-c", "--d", "a"]);
});

test("nothing is left out of the tree for a missing parent, a cycle or a long chain", () => {
  const odd = [trace("a", { parent: "gone" }), trace("b", { parent: "c" }), trace("c", { parent: "b" })];
  expect(drawn(odd)).toEqual(["a", "b", "-c"]);
  const chain = Array.from({ length: 20_000 }, (_, n) => trace(`${n}`, { parent: `${n - 1}` }));
  expect(asTree(chain)).toHaveLength(20_000);
});

test("each trace is in one group, with undecided ones first and other people's last", () => {
  const shared_with = [{ id: "x" }];
  const traces = [
    trace("a", { whose: "somebody_elses" }),
    trace("b", { link: "weak", ruled: true }),
    trace("c", { shared_with }),
    trace("d", { whose: "undecided", shared_with }),
  ];
  expect(grouped(traces).map(([group]) => group)).toEqual(["undecided", "shared", "mention", "somebody_elses"]);
});

test("an undo restores the officer's own ruling, and makes none of one that was only followed", () => {
  const own = { whose: "theirs", left_out: "trade_secret" } as const;
  expect(rulingOn(trace("a", { ...own, ruled: true }))).toEqual({ id: "a", ...own });
  expect(rulingOn(trace("b", { ruled: false }))).toEqual({ id: "b" });
});
