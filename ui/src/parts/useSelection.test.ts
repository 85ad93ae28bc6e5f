import { expect, test } from "vitest";
import { settle, without } from "./useSelection";

const rows = (ids: string, more = {}) => ({
  key: "list",
  total: ids.length,
  offset: 0,
  items: [...ids].map((id) => ({ id })),
  ...more,
});
const onB = { key: "list", id: "b", index: 1, anchor: 0, marked: [] };

test("nothing changes while the rows do not", () => expect(settle(onB, rows("abc"))).toBe(onB));

test("the selection follows its row", () => expect(settle(onB, rows("xyabc"))).toMatchObject({ id: "b", index: 3 }));

test("the next row takes the place of one that was decided, or else the last", () => {
  expect(settle(onB, rows("ac")).id).toBe("c");
  expect(settle(onB, rows("a")).id).toBe("a");
  expect(settle(onB, rows("")).id).toBeUndefined();
});

test("a row that is merely not loaded stays selected", () => {
  expect(settle(onB, rows("xyz", { offset: 500, total: 900, idsFrom: async () => [] }))).toBe(onB);
});

test("'all' does not carry over to another search, or to rows that arrive in an emptied list", () => {
  const all = { ...onB, marked: "all" as const };
  expect(settle(all, rows("bc", { key: "other" }))).toMatchObject({ index: 0, marked: [] });
  expect(settle(all, rows("")).marked).toEqual([]);
});

test("a range lets go of rows that left, and its last row is simply the selected one", () => {
  const range = { ...onB, marked: ["a", "b", "c"] };
  expect(without(range, new Set(["a"]))).toMatchObject({ id: "b", marked: ["b", "c"] });
  expect(without(range, new Set(["a", "b"]))).toMatchObject({ id: "c", marked: [] });
});
