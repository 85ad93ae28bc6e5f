import { expect } from "vitest";
import { drag, plant } from "./support/desktop";
import { test } from "./support/fixtures";
import type { Service } from "./support/service";
import type { AppWindow } from "./support/window";

const LINES = 10_000;
const LONG = { timeout: 300_000 };

/** Returns when part of it is stored. */
async function startLongImport(window: AppWindow, service: Service) {
  const lines = Array.from({ length: LINES }, (_, n) => `Shelf ${n} holds the parts for order ${n * 7}.`);
  await window.openImport();
  await drag(window, "drop", [plant(service, "shelves.txt", lines.join("\n"))]);
  await expect.poll(window.dialog, { timeout: 200_000 }).toContain("10,000 New");
  await window.click("Import 10,000 memories");
  await expect
    .poll(() => window.run(`return document.querySelector("progress")?.value`), { timeout: 30_000 })
    .toBeGreaterThan(0);
}

async function expectTrueCountAndUndo(window: AppWindow, service: Service) {
  const owner = service.owner();
  const count = async () => (await owner.call("memory.list", { all_projects: true, limit: 1 })).total;
  const stored = await count();
  expect(stored).toBeGreaterThan(0);
  expect(stored).toBeLessThan(LINES);
  expect(await window.texts("[role=dialog] li")).toEqual([`${stored.toLocaleString("en")} memories were stored.`]);
  await window.sees("Not finished", "[role=option]");
  await window.click("Undo");
  await window.click("Undo the import");
  await expect.poll(count, { timeout: 60_000 }).toBe(0);
}

test("a cancelled import says how much it stored, and can be undone", LONG, async ({ open, service }) => {
  const window = await open();
  await startLongImport(window, service);
  await window.press("Escape");
  await window.sees("The import was stopped");
  await expectTrueCountAndUndo(window, service);
});

test("an import that a crash cuts off says how much it stored, and can be undone", LONG, async ({ open, service }) => {
  const window = await open();
  const { pid } = service.status();
  await startLongImport(window, service);
  process.kill(pid, "SIGKILL");
  await expect.poll(window.dialog, { timeout: 60_000 }).toContain("Not everything was imported");
  await expectTrueCountAndUndo(window, service);
});
