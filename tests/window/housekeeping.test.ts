import { expect } from "vitest";
import type { Client } from "./support/client";
import { recall, test, writeAll } from "./support/fixtures";
import { letMomentPass } from "./support/repeats";
import { stageScene } from "./support/scene";

async function statesIn(owner: Client, project: string) {
  const { items } = await owner.call("memory.list", { project });
  return Object.fromEntries(items.map(({ text, state }) => [text, state]));
}

test("each count above a list opens that many rows, and so does each bar of its charts", async ({
  open,
  service,
  owner,
}) => {
  await stageScene(service, owner);
  const window = await open();
  const listed = () => window.run(`return Number(document.querySelector("main [role=option]")?.ariaSetSize)`);
  await window.goTo("Memories");
  await window.sees("To review", ".counts");
  const counts = await window.texts(".counts button");
  expect(counts).toHaveLength(4);
  for (const name of counts) {
    await window.click(name, ".counts");
    await expect.poll(listed, { message: name }).toBe(parseInt(name));
    await window.goTo("Memories");
  }

  await window.click("List actions");
  await window.click("Show charts");
  await window.sees("Outside content", ".source-bar");
  const bar = (await window.texts(".source-bar")).find((text) => text.startsWith("Outside content")) ?? "";
  await window.click(bar);
  await expect.poll(listed).toBe(Number(bar.split(" ").at(-1)));
  await window.dialogCloses();
  await window.click("List actions");
  await window.click("Show charts");
  await window.sees("Written each week");
  await window.run(`document.querySelector("[data-chart=growth] [tabindex='0']").focus()`);
  await window.press("ArrowLeft", "Enter");
  await window.sees("No matches");
});

test("a category files what has its keyword, and is renamed with it", async ({ open, agent, owner, project }) => {
  const window = await open();
  await window.openProjectSettings("webshop");
  await window.fill("New topic", "Shipping");
  await window.press("Enter");
  await window.fill("Shipping", "pallet");
  await window.press("Enter");
  await window.sees("pallet", ".field-row .badge");
  await writeAll(agent, project, ["A pallet holds forty boxes."]);
  expect((await owner.call("memory.list", { project })).items).toMatchObject([{ category: "Shipping" }]);
  const lines =
    await window.run<number>(`return new Set([...document.querySelectorAll(".field-row > [aria-label$=Shipping]")]
    .map((button) => button.offsetTop)).size`);
  expect(lines, "its buttons share a line").toBe(1);
  await window.click("Rename Shipping");
  await window.fill("New name", "Freight");
  await window.press("Enter");
  await window.sees("Freight", ".field-row");
  expect((await owner.call("memory.list", { project })).items).toMatchObject([{ category: "Freight" }]);
});

test("a rule is previewed, and asks first in one item for all that it reaches", async ({
  open,
  agent,
  owner,
  project,
}) => {
  await writeAll(agent, project, ["The office is in Lisbon.", "Parcels leave at noon.", "The logo is green."]);
  const window = await open();
  await window.openProjectSettings("webshop");
  await window.click("Add a rule");
  await window.sees("Nothing would change");
  await window.choose("What happens", "Delete");
  await window.choose("When", "when the project is finished");
  await window.sees("Put in Review (3)");
  await window.click("Ask me first");
  await window.sees("Deleted for good (3)");
  await letMomentPass(window);
  await window.click("Ask me first");
  await window.sees("Put in Review (3)");
  await window.click("Save");
  await window.sees("Would apply to 3 memories");
  await window.click("The project is finished");
  await window.sees("Asks first · Applies to 3 memories now");

  await window.click("Apply the forgetting rules now");
  await window.click("Run now");
  await window.sees("Review1", "nav");
  await window.goTo("Review");
  await expect.poll(window.rows).toEqual([expect.stringMatching(/^3 memories: .*A rule would delete it/)]);
  expect(Object.values(await statesIn(owner, project))).toEqual(["active", "active", "active"]);
});

test("contradictions and near-duplicates are settled, and the lineage shows it", async ({
  open,
  agent,
  owner,
  project,
}) => {
  const pairs = [
    ["Staging uses port 81.", "Staging uses port 82.", "Keep new"],
    ["The Acme contract was renewed.", "The Acme contract was cancelled.", "Keep old"],
    ["The team meets on Mondays.", "The team meets on Fridays.", "Both are true"],
    ["Parcels leave the warehouse at noon every day.", "The parcels leave our warehouse at noon every day.", "Merge"],
  ] as const;
  for (const [older, newer] of pairs)
    for (const text of [older, newer]) await agent.call("memory.write", { project, text });
  const window = await open();
  await window.goTo("Review");
  for (const [older, newer, answer] of pairs) {
    await window.click(newer);
    await expect.poll(() => window.texts(".side-by-side bdi")).toEqual([older, newer]);
    await window.click(answer, ".detail-pane");
    await expect.poll(window.titles).not.toContain(newer);
  }
  const states = await statesIn(owner, project);
  expect(pairs.map(([older, newer]) => [states[older], states[newer]])).toEqual([
    ["superseded", "active"],
    ["active", "superseded"],
    ["active", "active"],
    ["superseded", "active"],
  ]);

  await window.goTo("webshop");
  await window.click("Staging uses port 82");
  await window.click("Staging uses port 81", ".lineage");
  await window.sees("True from", ".lineage");
  await window.sees("Replaced byStaging uses port 82.", ".lineage");
});

test("a proposed summary is approved, and its details archived", async ({ open, agent, owner, project }) => {
  const details = ["cart page", "address form", "payment step", "receipt mail", "voucher field", "order history"].map(
    (part, n) => `Checkout rewrite: the ${part} was finished in sprint ${n + 1}.`,
  );
  const ids: string[] = [];
  for (const text of details) ids.push((await agent.call("memory.write", { project, text })).id ?? "");
  await owner.call("project.update", { project, review_all: true });
  const text = "The checkout rewrite took six sprints.";
  await agent.call("memory.write", { project, text, source: { type: "summary" }, derived_from: ids });
  const window = await open();
  await window.goTo("Review");
  await window.click(text);
  await window.sees("It stands for 6 memories");
  await window.click("Approve and archive the details");
  await expect.poll(() => recall(agent, project, "checkout rewrite")).toEqual([text]);
});

test("a project is shown as it was on an earlier day", async ({ open, agent, project }) => {
  await writeAll(agent, project, ["The office is in Lisbon."]);
  const window = await open();
  await window.goTo("webshop");
  await window.sees("Ends in", "[role=option]");
  await window.click("As it was");
  await window.sees("Yesterday", "[role=dialog]");
  // The latest day on offer, which is today. The driver cannot type into a date field.
  await window.run(`const field = document.querySelector("[type=date]");
    Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set.call(field, field.max);
    field.dispatchEvent(new Event("input", { bubbles: true }));`);
  await expect.poll(window.rows).toEqual([expect.stringMatching(/^The office is in Lisbon.*claude-code$/)]);
  await window.click("Yesterday");
  await window.sees("no memory fitted these filters");
  await window.click("As it was on");
  await window.click("As it is now");
  await expect.poll(window.titles).toEqual(["The office is in Lisbon."]);
});
