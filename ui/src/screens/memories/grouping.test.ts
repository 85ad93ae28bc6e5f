import { expect, test } from "vitest";
import type { Memory } from "../../api/protocol";
import { grouped } from "./grouping";

const filed = (id: string, category?: string) => ({ id, category }) as Memory;

test("topics go by name in any letter case, keep their rows' order, and end with what has none", () => {
  const { items, groupOf } = grouped(
    [filed("a"), filed("b", "Tech"), filed("c", "Money"), filed("d", "tech")],
    "topic",
  );
  expect(items.map((item) => [item.id, groupOf(item).name, groupOf(item).note])).toEqual([
    ["c", "Money", "1"],
    ["b", "Tech", "2"],
    ["d", "Tech", "2"],
    ["a", "No topic", "1"],
  ]);
});
