import { expect } from "vitest";
import type { MemoryWrite } from "../../ui/src/api/protocol";
import type { Client } from "./support/client";
import { test, writeAll } from "./support/fixtures";
import { doubleClick, letMomentPass } from "./support/repeats";

const RULE = "Never push to main.";
const TYPED = "hey, never push to main please";

/** The user types an order, and the agent stores it. */
async function say(agent: Client, prompt: string, text: string, more: Partial<MemoryWrite> = {}) {
  await agent.call("hook.deliver", { prompt, typed: true });
  const { id = "", rule } = await agent.call("memory.write", { text, quote: prompt, ...more });
  expect(rule).toBe(true);
  return id;
}

async function inForce(owner: Client) {
  const { items } = await owner.call("memory.list", { all_projects: true, filter: { state: "active" } });
  return items.map(({ text }) => text);
}

test("a rule from the user’s words is announced, and its undo brings back what it replaced", async ({
  open,
  agent,
  owner,
  project,
}) => {
  const earlier = "The team pushes to main.";
  const { id: supersedes } = await agent.call("memory.write", { project, text: earlier });
  const window = await open();
  await window.goTo("webshop");
  await window.sees(earlier);
  await say(agent, TYPED, RULE, { supersedes });
  await window.sees(`New rule from your words: ${RULE}`, ".toast");
  await window.click(RULE);
  await window.sees(`You said this“${TYPED}”`, "[role=option]");
  await window.sees(`You said this${TYPED}`, ".detail-pane");
  expect(await window.accessibilityViolations()).toEqual([]);

  await window.click("Undo", ".toast");
  await window.sees("What was replaced is in force again", ".toast");
  expect(await inForce(owner)).toEqual([earlier]);
  await window.press("Control+z");
  await expect.poll(() => inForce(owner)).toEqual([RULE]);

  await window.goTo("Activity");
  await window.sees("From the user’s own words");
});

test("the announcement waits for a dialog, and goes when the rule is erased", async ({ open, agent, owner }) => {
  const window = await open();
  await window.goTo("webshop");
  await window.press("?");
  await window.sees("Everywhere", "[role=dialog]");
  const id = await say(agent, TYPED, RULE);
  await letMomentPass(window);
  expect(await window.toast()).toBe("");
  await window.press("Escape");
  await window.sees(RULE, ".toast");
  await owner.call("memory.erase", { ids: [id] });
  await expect.poll(() => window.text("body"), { timeout: 4000 }).not.toContain(RULE);
});

test("Review lists new rules to keep or undo, and counts none", async ({ open, agent, owner, project }) => {
  await writeAll(owner, project, ["Always tag each release."]);
  await say(agent, TYPED, RULE);
  await say(agent, "always squash your commits", "Always squash your commits.");
  const window = await open();
  await window.goTo("Review");
  await window.sees("All reviewed");
  await window.sees(`${RULE}You said this: ${TYPED}`, ".new-rules");
  expect(await window.texts(".new-rules li")).toHaveLength(2);
  expect(await window.text("nav")).not.toMatch(/Review\d/);
  expect(await window.accessibilityViolations()).toEqual([]);

  await doubleClick(window, "Keep");
  await letMomentPass(window);
  await expect.poll(() => window.texts(".new-rules li")).toEqual([expect.stringContaining(RULE)]);
  await window.click("Undo", ".new-rules");
  await expect.poll(() => window.texts(".new-rules")).toEqual([]);
  expect((await owner.call("memory.list", { project, filter: { rule: true } })).items).toMatchObject([
    { text: "Always squash your commits.", confirmed: true },
    { text: "Always tag each release." },
  ]);
});
