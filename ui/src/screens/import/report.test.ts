import { expect, test } from "vitest";
import type { ImportReport, ImportRow, Reason } from "../../api/protocol";
import { groupReasons, tally } from "./report";

const password: Reason = { code: "secret", rule: "password", message: "" };
const token: Reason = { code: "secret", rule: "token", message: "" };
const row = (file: string, line: number, ...reasons: Reason[]): ImportRow => ({
  outcome: "refused",
  file,
  line,
  reasons,
});

test("a row with two passwords counts once, and lines are listed by file", () => {
  const groups = groupReasons([
    row("a.md", 3, password, password),
    row("a.md", 9, token, password),
    row("b.md", 1, password),
  ]);
  expect(groups.map(({ reason, count, lines }) => [reason.rule, count, Object.fromEntries(lines)])).toEqual([
    ["password", 3, { "a.md": [3, 9], "b.md": [1] }],
    ["token", 1, { "a.md": [9] }],
  ]);
});

test("files of one name in two sources are told apart", () => {
  const report = { refused: 1, rows: [row("MEMORY.md", 1, token)], errors: [], skips: [] } as unknown as ImportReport;
  const { refused, rows } = tally([
    { source: { path: "/a/memory", home: { name: "shop" } }, report },
    { source: { path: "/b/notes" }, report },
    { source: { path: "/c/gone" }, failure: new Error() },
  ]);
  expect([refused, rows.map(({ file }) => file)]).toEqual([2, ["shop/MEMORY.md", "notes/MEMORY.md"]]);
});
