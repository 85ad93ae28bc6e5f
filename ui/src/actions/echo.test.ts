import { expect, onTestFinished, test, vi } from "vitest";
import { absorbEchoes, isEcho, noteInput } from "./echo";

function echoes(name: string, at: number, x = 0) {
  noteInput({ name, at, x, y: 0 });
  return isEcho();
}

test("a run of presses is one wish, until there is a pause or another key", () => {
  const presses = [0, 300, 600, 900, 1500].map((at) => echoes("a", at));
  expect([...presses, echoes("j", 1510), echoes("a", 1520)]).toEqual([false, true, true, true, false, false, false]);
});

test("a click elsewhere is a new wish", () =>
  expect([echoes("click", 0), echoes("click", 100, 2), echoes("click", 200, 60)]).toEqual([false, true, false]));

test("the moment starts once slow work is done", async () => {
  const clock = vi.spyOn(performance, "now").mockReturnValue(3000);
  onTestFinished(() => clock.mockRestore());
  echoes("r", 0);
  let meanwhile;
  await absorbEchoes(() => (meanwhile = echoes("r", 2000)));
  expect([meanwhile, echoes("r", 3200), echoes("r", 4000)]).toEqual([true, true, false]);
});
