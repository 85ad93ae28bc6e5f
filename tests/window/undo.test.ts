import { expect } from "vitest";
import { recall, test, writeAll } from "./support/fixtures";
import { letMomentPass, pressTwice } from "./support/repeats";

const TEXT = "What should assistants remember?";
const MONDAYS = "Releases go out on Mondays.";
const THURSDAYS = "Releases go out on Thursdays.";

test("undoing a correction makes a guess a guess again, and frees its summary", async ({
  open,
  agent,
  owner,
  project,
}) => {
  const { id = "" } = await agent.call("memory.write", { project, text: MONDAYS, source: { type: "inferred" } });
  const { id: summary = "" } = await agent.call("memory.write", {
    project,
    text: "The team ships weekly.",
    derived_from: [id],
  });
  const window = await open();
  await window.goTo("webshop");
  await window.click(MONDAYS);
  await window.press("e");
  await window.fill(TEXT, THURSDAYS);
  await window.click("Save");
  await window.sees("Corrected the memory", ".toast");
  expect((await owner.call("memory.get", { id: summary })).paused).toBe(true);

  await window.click("Undo");
  await window.sees("Undone", ".toast");
  expect(await owner.call("memory.get", { id })).toMatchObject({ text: MONDAYS, confirmed: false });
  expect((await owner.call("memory.get", { id: summary })).paused).toBe(false);
});

test("a confirmation is undone, and can be taken back later", async ({ open, agent, owner, project }) => {
  const { id = "" } = await agent.call("memory.write", { project, text: MONDAYS });
  const confirmed = async () => (await owner.call("memory.get", { id })).confirmed;
  const window = await open();
  await window.goTo("webshop");
  await window.sees(MONDAYS, ".detail-text");
  await window.press("c");
  await window.sees("Confirmed 1 memory", ".toast");
  await window.sees("Stays, review in 12 months", "[role=option]");
  await window.press("Control+z");
  await window.sees("if unused", "[role=option]");
  expect(await confirmed()).toBe(false);

  await owner.call("memory.confirm", { ids: [id] });
  await window.sees("Confirmed by you", ".detail-pane");
  await window.click("More actions");
  await window.click("Take back the confirmation");
  await expect.poll(confirmed).toBe(false);
});

test("a second P keeps the undo of the first", async ({ open, owner, project }) => {
  await writeAll(
    owner,
    project,
    Array.from({ length: 200 }, (_, n) => `Parcel ${n} has arrived.`),
  );
  const paused = async () => (await owner.call("memory.facets", { project })).paused;
  const window = await open();
  await window.goTo("webshop");
  await window.sees("Parcel 199", ".detail-text");
  await window.ungroup();
  await pressTwice(window, "p");
  await letMomentPass(window);
  expect(await paused()).toBe(1);

  await window.selectAll();
  await window.press("p");
  await window.sees("Paused 199 memories", ".toast");
  await letMomentPass(window);
  await window.press("p");
  await letMomentPass(window);
  await window.sees("Paused 199 memories", ".toast");
  await window.press("Control+z");
  await window.sees("Undone. Before that: Paused 1 memory", ".toast");
  expect(await paused()).toBe(1);
  await window.press("Control+z");
  await expect.poll(paused).toBe(0);
});

test("pausing and then resuming a mixed selection is undone step by step", async ({ open, agent, owner, project }) => {
  await writeAll(agent, project, [MONDAYS]);
  const { id = "" } = await agent.call("memory.write", { project, text: "The office is in Lisbon." });
  await owner.call("memory.pause", { ids: [id] });
  const window = await open();
  await window.goTo("webshop");
  await window.sees("Lisbon", ".detail-text");
  await window.selectAll();
  await window.press("p");
  await window.sees("Paused 1 memory", ".toast");
  await letMomentPass(window);
  await window.press("p");
  await window.sees("Resumed 2 memories", ".toast");
  await window.press("Control+z");
  await window.sees("Before that", ".toast");
  await window.press("Control+z");
  await expect.poll(window.toast).toBe("Undone");
  expect(await recall(agent, project, "releases office")).toEqual([MONDAYS]);
});

test("a new end is undone, unless it was changed again", async ({ open, agent, owner, project }) => {
  const { id = "" } = await agent.call("memory.write", { project, text: MONDAYS });
  const window = await open();
  await window.goTo("webshop");
  await window.sees(MONDAYS, ".detail-text");
  await window.press("x");
  await window.click("Save");
  await window.sees("as set", "[role=option]");
  await window.click("Undo");
  await window.sees("Ends in 90 days if unused", "[role=option]");

  await window.press("x");
  await window.click("Save");
  await window.sees("as set", "[role=option]");
  await owner.call("memory.set_expiry", { ids: [id], expires_at: "2099-01-01T00:00:00Z" });
  await window.click("Undo");
  await window.sees("can no longer be undone", ".toast");
  expect((await owner.call("memory.get", { id })).chosen_expiry).toMatch(/^2099/);
});
