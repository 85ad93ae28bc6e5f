import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { occupyWriter } from "./support/busy";
import { saveAs } from "./support/desktop";
import { test, writeAll } from "./support/fixtures";
import { until } from "./support/webdriver";
import type { AppWindow } from "./support/window";

const LISBON = "The office is in Lisbon.";
const STAGING = "The staging database is PostgreSQL 16.";

const tabToCancel = (window: AppWindow) =>
  until("Tab to reach Cancel", async () => {
    await window.press("Tab");
    return window.run(`return !!document.activeElement.closest(".job")`);
  });

test("a long erasure is cancelled from its dialog, by keyboard", async ({ open, service, owner, project }) => {
  await writeAll(owner, project, [LISBON]);
  const window = await open();
  await window.goTo("webshop");
  await window.sees(LISBON, ".detail-pane");
  await window.press("Delete");
  await window.sees("1 memory will be erased");
  const release = await occupyWriter(service);
  await window.click("Delete 1 memory");
  await window.sees("Erasing memories", "[role=dialog] .jobs");
  expect(await window.accessibilityViolations()).toEqual([]);

  await tabToCancel(window);
  await window.press("Enter");
  await until("the cancel to be taken", async () => !(await window.texts(".job button")).includes("Cancel"));
  await release();
  await window.sees("Cancelled. Nothing was changed.", "[role=dialog] .notice[data-tone=neutral]");
  expect(await window.texts(".jobs, .toast")).toEqual([]);
  expect(await window.run(`return !!document.activeElement.closest("[role=dialog]")`)).toBe(true);
  expect((await owner.call("memory.list", { project })).total).toBe(1);
});

test("memories are browsed while a backup runs, and cancelling it is no error", async ({
  open,
  service,
  owner,
  project,
}) => {
  await writeAll(owner, project, [LISBON, STAGING]);
  const window = await open();
  await window.goTo("Settings");
  const before = await owner.call("backup.list", {});
  const release = await occupyWriter(service);
  await window.click("Back up now");
  await window.sees("Making a backup", "main .jobs");

  await window.goTo("webshop");
  await window.press("/");
  await window.type("staging");
  await expect.poll(window.titles).toEqual([STAGING]);
  await window.sees(STAGING, ".detail-pane");
  // The test's own batches are not the window's to show.
  expect(await window.texts(".job .grow")).toEqual(["Making a backup"]);
  expect(await window.accessibilityViolations()).toEqual([]);

  await window.click("Cancel: Making a backup");
  await until("the cancel to be taken", async () => !(await window.texts(".job button")).includes("Cancel"));
  await release();
  await window.sees("Cancelled. Nothing was changed.", ".toast:not([data-failed])");
  expect(await owner.call("backup.list", {})).toEqual(before);
});

test("the log is exported into a file, and never enters the page", async ({ open, service, owner, project }) => {
  await writeAll(owner, project, [LISBON, STAGING]);
  const window = await open();
  await window.goTo("Activity");
  await window.run(`const real = window.fetch;
    window.replies = [];
    window.fetch = async (url, request) => {
      const response = await real(url, request);
      if (String(request.body).includes("audit.export")) window.replies.push(await response.clone().json());
      return response;
    };`);
  await window.click("Export");
  await window.click("Export as a spreadsheet");
  const path = await saveAs(service, "log.csv");
  await window.sees(`entries to ${path}`, ".toast");
  const [, ...rows] = readFileSync(path, "utf8").trim().split("\n");
  expect(rows.join()).toContain("project_create");
  expect(await window.run("return window.replies")).toEqual([{ path, entries: rows.length }]);
});
