import { expect } from "vitest";
import { test, writeAll } from "./support/fixtures";
import { doubleClick, hold, letMomentPass, pressTwice } from "./support/repeats";
import type { AppWindow } from "./support/window";

const ORDERS = [
  "Always use pnpm to install.",
  "Always squash your commits.",
  "Never push to main.",
  "Always tag each release.",
];

const focused = (window: AppWindow) => window.run<string>("return document.activeElement.textContent");

test.for([
  ["a second key press", (window: AppWindow) => pressTwice(window, "a")],
  ["a double click", (window: AppWindow) => doubleClick(window, "Approve")],
  ["a held key", (window: AppWindow) => hold(window, "a")],
] as const)("%s decides one item, and a later press the next", async ([, repeat], { open, agent, owner, project }) => {
  await writeAll(agent, project, ORDERS);
  const waiting = async () => (await owner.call("review.list", {})).total;
  const window = await open();
  await window.goTo("Review");
  await window.sees("Why this waits for you");
  await repeat(window);
  await letMomentPass(window);
  expect(await waiting()).toBe(3);
  await window.sees("Undo", ".toast");

  await window.press("a");
  await expect.poll(waiting).toBe(2);
});

test.for([
  ["held", (window: AppWindow) => hold(window, "Enter")],
  ["pressed twice", (window: AppWindow) => pressTwice(window, "Enter")],
] as const)("Enter %s in the palette deletes no project", async ([, repeat], { open, owner, project }) => {
  await writeAll(owner, project, ["The office is in Lisbon."]);
  const window = await open();
  await window.goTo("webshop");
  await window.sees("Lisbon", ".detail-text");
  await window.press("Control+k");
  await window.type("Delete project");
  await window.sees("Delete project", "[role=dialog] [data-selected=true]");
  await repeat(window);
  await letMomentPass(window);
  expect((await owner.call("memory.list", { all_projects: true })).total).toBe(1);
});

test("Enter held in the palette stops at a confirmation that erases nothing", async ({
  open,
  agent,
  owner,
  project,
}) => {
  await writeAll(agent, project, ORDERS);
  const window = await open();
  await window.goTo("Review");
  await window.sees("Why this waits for you");
  await window.press("Control+a", "Control+k");
  await window.type("Approve");
  await window.sees("Approve", "[role=dialog] [data-selected=true]");
  await hold(window, "Enter");
  await letMomentPass(window);
  expect(await window.dialog()).toContain("Approve 4 items?");
  expect((await owner.call("review.list", {})).total).toBe(4);
});

test("a dialog that erases opens on Cancel, and goes ahead with its own key", async ({
  open,
  agent,
  owner,
  project,
}) => {
  await writeAll(agent, project, ["The office is in Lisbon."]);
  await agent.call("session.update", { project, step: "Tagged the build" });
  const window = await open();
  await window.goTo("Assistants", "Sessions");
  await window.sees("Tagged the build");
  await window.press("Delete");
  await window.sees("cannot resume the task", "[role=dialog]");
  expect(await focused(window)).toBe("Cancel");
  await window.press("Enter");
  await window.dialogCloses();
  expect((await owner.call("session.list", {})).total).toBe(1);

  await window.goTo("webshop");
  await window.sees("Lisbon", ".detail-text");
  await doubleClick(window, "Delete");
  await window.sees("1 memory will be erased", "[role=dialog]");
  await window.press("Escape");
  await window.dialogCloses();
  await window.press("Delete");
  await window.sees("1 memory will be erased", "[role=dialog]");
  expect(await focused(window)).toBe("Cancel");
  await window.press("Control+Enter");
  await window.sees("Nothing is remembered here yet");
});

test("a button that turns destructive once its preview arrives loses the focus", async ({
  open,
  owner,
  agent,
  project,
}) => {
  await writeAll(agent, project, ["The office is in Lisbon."]);
  await owner.call("project.update", {
    project,
    finished: true,
    forgetting: [{ fate: "delete", condition: "finished" }],
  });
  const window = await open();
  await window.openProjectSettings("webshop");
  await window.click("Apply the forgetting rules now");
  await window.sees("Run now", "[role=dialog] [data-tone=destroy]");
  expect(await focused(window)).toBe("Cancel");
});
