import { afterEach, expect, test, vi } from "vitest";
import type { PrivacyRequest } from "../api/protocol";
import { standing } from "./requests";

afterEach(() => void vi.useRealTimers());

test("a deadline is counted in local days, whatever the time of day", () => {
  const request = { deadline: new Date(2031, 10, 30, 12).toISOString(), overdue: false } as PrivacyRequest;
  function at(day: number, hour: number) {
    vi.setSystemTime(new Date(2031, 10, day, hour));
    return standing(request).text;
  }
  expect([at(28, 23), at(29, 23), at(30, 1), at(30, 23)]).toEqual([
    "Due in 2 days",
    "Due in 1 day",
    "Due today",
    "Due today",
  ]);
});
