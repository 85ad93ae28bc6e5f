import { expect, test } from "vitest";
import type { Erased, ReviewItem } from "../../api/protocol";
import { joinPlans, memoriesErased } from "./erasure";

const item = (type: string) => ({ type, memories: ["new", "old"], proposed: { id: "new" } }) as ReviewItem;

test("rejecting a conflict spares what is in force, and rejecting what is due takes every member", () => {
  const erased = ["conflict", "due", "edit", "contradiction"].map((type) => memoriesErased(item(type), "reject"));
  expect(erased).toEqual([["new"], ["new", "old"], [], []]);
});

test("a summary of memories in two batches is counted once", () => {
  const plan = (id: string) =>
    ({
      ids: [id, "summary"],
      details: { selected: [{ id }], derived: [{ id: "summary" }], derived_count: 1 },
    }) as Erased;
  expect(joinPlans([plan("a"), plan("b")])).toMatchObject({
    erased: 3,
    details: { derived: [{ id: "summary" }], derived_count: 1 },
  });
});
