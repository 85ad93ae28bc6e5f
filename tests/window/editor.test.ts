import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { recall, test, writeAll } from "./support/fixtures";

const TEXT = "What should assistants remember?";
const DRAFT = "Releases go out on Thursdays.";

test("a refused span is marked, the draft stays, and the owner can overrule", async ({ open, agent, project }) => {
  const value = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  const text = `The sample in the manual is ${value} and is made up.`;
  const window = await open();
  await window.goTo("webshop");
  await window.click("Add a memory");
  await window.fill(TEXT, text);
  await window.click("Save");
  await window.sees("It has an access key in it");
  expect(await window.texts(".marked-field mark")).toEqual([value]);
  expect(await window.valueOf(TEXT)).toBe(text);

  await window.click("This is not a secret");
  await expect.poll(window.dialog).not.toContain("cannot be stored");
  await window.click("Save");
  await expect.poll(window.titles).toEqual([text]);
  expect(await recall(agent, project, "manual")).toEqual([text]);
});

test("an edit that collides with an agent's keeps the draft and the agent's other changes", async ({
  open,
  agent,
  owner,
  project,
}) => {
  const { id = "" } = await agent.call("memory.write", { project, text: "Releases go out on Mondays." });
  const window = await open();
  await window.goTo("Memories");
  await window.click("Correct");
  await window.fill(TEXT, DRAFT);
  await agent.call("memory.correct", { id, revision: 1, text: "Releases go out on Fridays.", tags: ["release"] });
  await window.sees("Fridays", "main");
  await window.click("Save");
  await window.sees("It was changed while you were editing");
  expect(await window.valueOf(TEXT)).toBe(DRAFT);

  await window.press("Escape");
  await window.click("Keep editing");
  await window.click("Save");
  await window.dialogCloses();
  expect(await owner.call("memory.get", { id })).toMatchObject({ text: DRAFT, tags: ["release"], revision: 3 });
});

test("a draft outlives the service being killed", async ({ open, service, owner, project }) => {
  await writeAll(owner, project, ["Releases go out on Mondays."]);
  const window = await open();
  await window.goTo("Memories");
  await window.click("Correct");
  await window.fill(TEXT, DRAFT);
  // The window may be connected again within moments, so the page itself keeps watch for the notice.
  await window.run(`new MutationObserver(() => (window.saidSo ||= document.body.textContent.includes("What you typed is kept")))
    .observe(document.body, { childList: true, subtree: true })`);

  process.kill(service.status().pid, "SIGKILL");
  await expect.poll(() => window.run("return window.saidSo")).toBe(true);
  expect(await window.valueOf(TEXT)).toBe(DRAFT);
  await window.click("Save");
  await expect.poll(window.titles).toEqual([DRAFT]);
});

test("a store whose key is gone opens with the recovery key", async ({ open, service, owner, project }) => {
  await writeAll(owner, project, [DRAFT]);
  const key = service.run("key", "export").trim();
  owner.close();
  service.run("stop");
  rmSync(join(service.home, "memory.key"));

  const window = await open();
  await window.sees("Your memory is locked");
  expect(await window.accessibilityViolations()).toEqual([]);
  await window.click("Enter the recovery key");
  await window.fill("Recovery key", "0".repeat(64));
  await window.click("Unlock");
  await window.sees("That key does not open this memory");
  await window.fill("Recovery key", key);
  await window.click("Unlock");
  await window.goTo("Memories");
  await expect.poll(window.titles).toEqual([DRAFT]);
});

test("a tag confirms nothing, and saving without a change does nothing", async ({ open, agent, owner, project }) => {
  const source = { type: "external" as const, ref: "https://docs.pay.example/limits" };
  const { id = "" } = await agent.call("memory.write", { project, text: DRAFT, source });
  const before = await owner.call("memory.get", { id });
  const window = await open();
  await window.goTo("webshop");
  await window.click("Correct");
  await window.fill(TEXT, `${DRAFT} `);
  await window.click("Save");
  await window.dialogCloses();
  expect(await owner.call("memory.get", { id })).toEqual(before);

  await window.press("e");
  await window.click("People, tags and more");
  await window.fill("Tags", "release");
  await window.click("Save");
  await window.dialogCloses();
  expect(await owner.call("memory.get", { id })).toMatchObject({
    tags: ["release"],
    confirmed: false,
    expiry: "outside",
  });
});

test("a folded field that is wrong is opened and explained", async ({ open, owner, project }) => {
  const window = await open();
  const unfolded = () => window.run(`return document.querySelector("[role=dialog] details").open`);
  await window.goTo("webshop");
  await window.click("Add a memory");
  await window.fill(TEXT, DRAFT);
  await window.setDay("Last day", "2020-01-01");
  await window.click("Save");
  await expect.poll(window.dialog).toMatch(/Last day: Choose .* or a later day/);
  expect(await unfolded()).toBe(true);
  expect(await window.run("return document.activeElement.type")).toBe("date");

  await window.setDay("Last day", "");
  await window.fill("Tags", `ghp_${"a1B2c3D4e5F6".repeat(3)}`);
  await window.click("People, tags and more");
  await window.click("Save");
  await window.sees("Tags: It has an access key in it");
  expect(await unfolded()).toBe(true);
  expect((await owner.call("memory.list", { project })).total).toBe(0);
});

test("adding a text that exists says so, and what became of the rest", async ({ open, agent, owner, project }) => {
  const { id = "" } = await agent.call("memory.write", { project, text: DRAFT });
  await owner.call("memory.pause", { ids: [id] });
  const window = await open();
  await window.goTo("webshop");
  await window.sees(DRAFT, ".detail-text");
  await window.press("n");
  await window.fill(TEXT, DRAFT);
  await window.click("People, tags and more");
  await window.fill("Tags", "release");
  await window.setDay("Last day", "2099-01-01");
  await window.click("Save");
  await window.sees("already remembered, so no second memory was added", ".toast");
  expect(await window.toast()).toContain(
    "Taken over: Tags, Last day. It counts as confirmed by you. Assistants do not get it",
  );
  expect((await owner.call("memory.list", { project })).items).toMatchObject([{ tags: ["release"], expiry: "chosen" }]);
});
