import { expect } from "vitest";
import type { Client } from "./support/client";
import { recall, test, writeAll } from "./support/fixtures";
import type { Service } from "./support/service";

const LISBON = "The office is in Lisbon.";
const PARCELS = "Parcels leave at noon.";
const fromNow = (seconds: number) => new Date(Date.now() + seconds * 1000).toISOString();
const DAY = 86_400;

/** An agent's guesses, which nobody has used for longer than they last. */
async function stageExpired(service: Service) {
  const { project, token } = await service.daysAgo(100, async (owner) => {
    const { id: project } = await owner.call("project.create", { name: "webshop" });
    const { token } = await owner.call("agent.create", { name: "claude-code", projects: [project], access: "write" });
    const items = [{ text: PARCELS }, { text: LISBON, key: "office" }];
    await (await service.connect(token)).call("memory.write_many", { project, items });
    return { project, token };
  });
  return { project, owner: service.owner(), agent: await service.connect(token) };
}

const stateOf = async (owner: Client, project: string, query: string) =>
  (await owner.call("memory.list", { project, query })).items.map(({ state }) => state);

test("each row says why and when it ends, and only a set date speaks of deleting", async ({
  open,
  agent,
  owner,
  project,
}) => {
  const source = { type: "external" as const, ref: "https://docs.pay.example/limits" };
  await owner.call("memory.write", { project, text: "The logo is green." });
  await agent.call("memory.write", { project, text: "Always use pnpm to install packages." });
  await owner.call("memory.write", { project, text: "The sale is on.", expires_at: fromNow(7 * DAY) });
  await agent.call("memory.write", { project, text: "The payment API allows 100 requests a second.", source });
  await agent.call("memory.write", { project, text: LISBON });
  const window = await open();
  await window.goTo("webshop");
  await window.click("Active");
  await expect
    .poll(() => window.texts(".row-end"))
    .toEqual([
      "Ends in 90 days if unused",
      "Ends in 30 days, even if used",
      "Ends in 7 days, as set",
      "Waiting for review",
      "Stays, review in 12 months",
    ]);
  await window.sees("Each use moves this date", ".detail-pane");
  expect(await window.detail()).not.toMatch(/Deleted|Removed/);
  await window.click("The sale is on");
  await expect.poll(window.detail).toMatch(/This date was set for it.*Deleted.*For good/);

  await owner.call("project.update", { project, retention_days: 60 });
  await window.sees("Retention ends in 60 days", "[role=option]");
  await window.sees("Waiting for review, deleted in 60 days", "[role=option]");
});

test("an expired memory stays, and one key brings it back unconfirmed", async ({ open, service }) => {
  const { project, owner, agent } = await stageExpired(service);
  const window = await open();
  await window.goTo("webshop");
  await window.click("Expired");
  await expect.poll(() => window.texts(".row-end")).toEqual(["Expired: not used", "Expired: not used"]);
  await window.sees("so assistants no longer get it. It stays stored.", ".detail-pane");
  expect(await window.accessibilityViolations()).toEqual([]);

  await window.press("r");
  await window.sees("Brought back 1 memory", ".toast");
  await expect.poll(window.titles).toEqual([PARCELS]);
  await window.click("Undo");
  await expect.poll(window.titles).toEqual([LISBON, PARCELS]);

  await window.selectAll();
  await window.press("r");
  await window.sees("Brought back 2 memories", ".toast");
  expect(await recall(agent, project, "office")).toEqual([LISBON]);
  expect((await owner.call("memory.list", { project, filter: { confirmed: true } })).total).toBe(0);
});

test("what cannot come back says why, and Review offers to swap", async ({ open, agent, owner, project }) => {
  const porto = "The office is in Porto.";
  const { id: archived = "" } = await owner.call("memory.write", { project, text: LISBON, key: "office" });
  await owner.call("memory.archive", { ids: [archived] });
  const { id = "" } = await owner.call("memory.write", { project, text: porto, key: "office" });
  const window = await open();
  await window.goTo("webshop");
  await window.click("State");
  await window.click("Archived");
  await window.sees(LISBON, ".detail-text");
  await window.click("More actions");
  await window.click("Bring back from the archive");
  await window.sees("Assistants still do not get 1 memory: another one has taken its place", ".toast");

  await window.goTo("Review");
  await window.sees("Two answers to one question", "[role=option]");
  await window.sees(`In force now${porto}`, ".side-by-side");
  await window.sees(`Not in force${LISBON}`, ".side-by-side");
  expect(await window.texts(".detail-pane [data-action]")).toEqual(["Keep the one in forceA", "Use the otherR"]);
  await window.click("Use the other");
  await window.sees("The other is in force now", ".toast");
  expect(await recall(agent, project, "office")).toEqual([LISBON]);
  await window.click("Undo");
  await window.click("Keep the one in force");
  await window.sees("All reviewed");
  expect((await owner.call("memory.get", { id })).state).toBe("active");
  expect(await stateOf(owner, project, "Lisbon")).toEqual(["superseded"]);
});

test("a memory past the retention period says so, and does not come back", async ({ open, service }) => {
  const { project, owner } = await stageExpired(service);
  await owner.call("project.update", { project, retention_days: 40 });
  const window = await open();
  await window.goTo("webshop");
  await window.click("Expired");
  await window.sees("Retention over, deleted in 30 days", "[role=option]");
  await window.sees("Only a longer period brings it back", ".detail-pane");
  await window.selectAll();
  await window.press("r");
  await window.sees("2 memories: their retention period is over", ".toast");
  expect(await window.toast()).not.toContain("Brought back");
});

test("an erasure that a break has put off is not promised within a minute", async ({ open, service }) => {
  await service.daysAgo(100, async (owner) => {
    const { id: project } = await owner.call("project.create", { name: "webshop" });
    await owner.call("memory.write", { project, text: PARCELS, expires_at: fromNow(-99 * DAY) });
    const { id = "" } = await owner.call("memory.write", { project, text: LISBON, expires_at: fromNow(-99 * DAY) });
    await owner.call("memory.pin", { ids: [id] });
  });
  const window = await open();
  await window.goTo("webshop");
  await window.click("Expired");
  await expect
    .poll(() => window.texts(".row-end"))
    .toEqual(["Expired as set", expect.stringMatching(/^Expired as set, deleted in \d+ days$/)]);
});

test("the list and its counts follow an expiry", async ({ open, owner, project }) => {
  await writeAll(owner, project, [LISBON]);
  const window = await open();
  await window.goTo("webshop");
  await window.sees("Active1", ".chips");
  await owner.call("memory.write", { project, text: PARCELS, expires_at: fromNow(4) });
  await window.sees("Active2", ".chips");
  await window.sees("Active1Expired1", ".chips");
  expect(await window.titles()).toEqual([LISBON]);
});

test("nothing looks available while its project or all memory is paused", async ({ open, owner, project }) => {
  await writeAll(owner, project, [LISBON]);
  const window = await open();
  const green = () => window.texts("main .badge[data-tone=good]");
  await window.goTo("Memories");
  await window.sees("1 Available");
  await owner.call("service.pause", {});
  await window.sees("0 Available");
  await owner.call("service.resume", {});
  await window.sees("1 Available");
  await owner.call("project.pause", { project });
  await window.sees("0 Available");

  await window.sees("Project paused", "[role=option]");
  await window.sees("while its project is paused", ".detail-pane");
  expect(await green()).toEqual([]);
  await owner.call("project.resume", { project });
  await expect.poll(green).toHaveLength(2);
  await owner.call("service.pause", {});
  await window.sees("All paused", "[role=option]");
  await expect.poll(green).toEqual([]);
});

test("an earlier day counts what was active then", async ({ open, service }) => {
  const { project, owner } = await stageExpired(service);
  await owner.call("memory.write", { project, text: "The logo is green.", expires_at: fromNow(3 * DAY) });
  const window = await open();
  await window.goTo("webshop");
  await window.click("As it was");
  await window.click("30 days ago");
  await window.sees("Active2", ".chips");
  await window.click("Active");
  await window.sees("Active2", ".chips [aria-pressed=true]");
  await expect.poll(window.titles).toEqual([LISBON, PARCELS]);
});
