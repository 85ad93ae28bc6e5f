import { expect, test } from "vitest";
import type { Trace } from "../api/protocol";
import { asTree, grouped } from "./traces";

const trace = (id: string, more: Partial<Trace> = {}): Trace => ({
  id,
  holder: "memory",
  link: "tagged",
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

test("each trace is in one group, with shared ones first and weak ones last", () => {
  const others = [{ id: "x" }];
  const traces = [trace("a", { link: "weak", shared_with: others }), trace("b"), trace("c", { shared_with: others })];
  expect(grouped(traces).map(([group]) => group)).toEqual(["shared", "tagged", "weak"]);
});
