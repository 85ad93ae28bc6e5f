import { expect, test } from "vitest";
import type { Reason } from "../../api/protocol";
import { openingOf } from "./openings";

const secret = (start: number, end: number): Reason[] => [{ code: "secret", message: "", span: { start, end } }];

test.for<[string, Reason[], string | undefined]>([
  ["The wifi password at home is sunflower.", secret(29, 38), "The wifi password at …"],
  ["- [2026-01-02] - Password: sunflower", secret(10, 19), "Password: …"],
  ["sunflower is the password", secret(0, 9), undefined],
  ["Password: sunflower", secret(16, 25), undefined],
  ["Password: sunflower", [{ code: "secret", message: "" }], undefined],
  ["Is vegetarian.", [{ code: "rejected_before", message: "" }], "Is vegetarian."],
])("a refused line is named without its secret: %s", ([line, reasons, opening]) => {
  expect(openingOf(line, reasons)).toBe(opening);
});
