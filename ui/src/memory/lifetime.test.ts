import { expect, test } from "vitest";
import type { Memory } from "../api/protocol";
import { DAY } from "../lib/days";
import { endLabel } from "./lifetime";

const inDays = (days: number) => new Date(Date.now() + days * DAY).toISOString();
const label = (memory: Partial<Memory>) => endLabel({ state: "active", ...memory } as Memory)?.text;

test("an end is named even if a review comes first", () =>
  expect(label({ expires_at: inDays(90), expiry: "unused", review_at: inDays(20) })).toBe("Ends in 90 days if unused"));

test("an end within days matters more than an overdue review", () => {
  const ending = (days: number) => label({ overdue: true, expires_at: inDays(days), expiry: "chosen" });
  expect([ending(3), ending(60)]).toEqual(["Ends in 3 days, as set", "Review overdue"]);
});

test("an erasure that is due is not promised to the minute", () =>
  expect(label({ state: "archived", purge_at: inDays(-2) })).toBe("Archived, deleted soon"));
