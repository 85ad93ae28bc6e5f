import { expect } from "vitest";
import { recall, test, writeAll } from "./support/fixtures";

const TEXT = "What should assistants remember?";
const MONDAYS = "Releases go out on Mondays.";
const THURSDAYS = "Releases go out on Thursdays.";

test("what an agent writes can be seen, corrected, paused and deleted", async ({ open, agent, owner, project }) => {
  const window = await open();
  await window.goTo("webshop");
  await window.sees("Nothing is remembered here yet");

  await agent.call("memory.write", { project, text: MONDAYS, source: { type: "inferred" }, confidence: 0.6 });
  await expect.poll(window.titles).toEqual([MONDAYS]);
  expect((await window.rows())[0]).toMatch(/Assistant’s guess, 60%.*claude-code.*Ends in 90 days if unused/);

  await window.press("e");
  await window.fill(TEXT, THURSDAYS);
  await window.press("Control+Enter");
  await expect.poll(window.titles).toEqual([THURSDAYS]);
  expect(await recall(agent, project, "releases")).toEqual([THURSDAYS]);
  await expect.poll(() => window.texts(".history del, .history ins")).toEqual(["Mondays", "Thursdays"]);

  await window.dialogCloses();
  await window.press("p");
  await window.sees("Paused", "[role=option]");
  expect(await recall(agent, project, "releases")).toEqual([]);
  await window.click("Undo");
  await expect.poll(() => recall(agent, project, "releases")).toEqual([THURSDAYS]);

  await window.click("Pause project");
  await window.sees("This project is paused");
  expect(await recall(agent, project, "releases")).toEqual([]);

  await window.press("Delete");
  await window.sees("1 memory will be erased for good", "[role=dialog]");
  expect(await window.dialog()).toContain(THURSDAYS);
  await window.click("Delete 1 memory");
  await window.sees("Paused, and empty");
  expect((await owner.call("memory.list", { project })).total).toBe(0);
});

test("an earlier version can be restored, and the expiry changed", async ({ open, agent, owner, project }) => {
  const { id = "" } = await agent.call("memory.write", { project, text: MONDAYS });
  await agent.call("memory.correct", { id, revision: 1, text: THURSDAYS });
  const window = await open();
  await window.goTo("Memories");
  await window.click("Restore this version");
  await expect.poll(window.titles).toEqual([MONDAYS]);

  await window.press("x");
  await window.click("In 7 days");
  await window.click("Save");
  await expect.poll(window.rows).toEqual([expect.stringMatching(/Ends in [78] days, as set/)]);
  await window.dialogCloses();
  await window.press("i");
  await expect.poll(async () => (await owner.call("memory.get", { id })).pinned).toBe(true);
});

test("search forgives a typo, and filters narrow the list", async ({ open, agent, owner, project }) => {
  await writeAll(agent, project, ["The database is PostgreSQL 16.", "The office is in Lisbon."]);
  await writeAll(owner, project, ["The database is backed up nightly."]);
  const window = await open();
  await window.goTo("Memories");
  await window.sees("Lisbon");
  await window.press("/");
  await window.type("databse");
  await window.sees("Searched for “database” instead");
  expect(await window.titles()).toHaveLength(2);

  await window.click("Assistant", ".chips");
  await window.click("claude-code", "[role=menu]");
  await expect.poll(window.titles).toEqual(["The database is PostgreSQL 16."]);

  await window.click("Date");
  await window.click("Yesterday");
  await window.sees("The filters hide 2 matches");
  await window.click("Show everything");
  await expect.poll(window.titles).toHaveLength(3);
});

test("rows group by day, topic or source, and do not repeat what the group says", async ({
  open,
  agent,
  owner,
  project,
}) => {
  await agent.call("memory.write", { project, text: MONDAYS, category: "Process" });
  await owner.call("memory.write", { project, text: "The logo is green.", category: "Design" });
  await agent.call("memory.write", { project, text: "Parcels leave at noon.", category: "Process" });
  const window = await open();
  const groups = () => window.texts(".row-group");
  await window.goTo("webshop");
  await expect.poll(groups).toEqual(["Today3"]);
  expect(await window.texts(".row-more")).toEqual(["Process · claude-code", "Design", "Process · claude-code"]);
  await window.click("Group by");
  await window.click("By topic");
  await expect.poll(groups).toEqual(["Design1", "Process2"]);
  expect(await window.texts(".row-more")).toEqual(["just now", "claude-code · just now", "claude-code · just now"]);
  await window.click("Group by");
  await window.click("By source");
  await expect.poll(groups).toEqual(["claude-code2", "You1"]);
  expect(await window.text("[role=listbox]")).not.toContain("Written by you");
});

test("bulk actions reach every match, not only the loaded rows", async ({ open, owner, project }) => {
  await writeAll(
    owner,
    project,
    Array.from({ length: 400 }, (_, n) => `${n % 4 ? "Parcel" : "Letter"} ${n} has arrived.`),
  );
  const count = async (filter = {}) => (await owner.call("memory.list", { project, filter, limit: 1 })).total;
  const window = await open();
  await window.goTo("Memories");
  await window.sees("has arrived");
  await window.ungroup();
  await window.press("Shift+ArrowDown", "Shift+ArrowDown");
  await window.sees("3 selected");
  await window.press("p");
  await expect.poll(() => count({ paused: true })).toBe(3);

  await window.press("/");
  await window.type("parcel");
  await window.sees("Parcel", "[role=listbox][aria-busy=false]");
  await window.press("Enter", "Control+a");
  await window.sees("300 selected");
  await window.press("Delete");
  await window.click("Delete 300 memories");
  await expect.poll(count).toBe(100);
});

test("a deletion whose set changed after the preview erases nothing", async ({ open, agent, owner, project }) => {
  const { id = "" } = await agent.call("memory.write", { project, text: MONDAYS });
  const window = await open();
  await window.goTo("Memories");
  await window.sees(MONDAYS, ".detail-pane");
  await window.press("Delete");
  await window.sees("1 memory will be erased");
  await agent.call("memory.write", { project, text: "The team ships weekly.", derived_from: [id] });
  await window.click("Delete 1 memory");
  await window.sees("nothing was erased");
  expect(await window.dialog()).toContain("The team ships weekly.");
  expect((await owner.call("memory.list", { project })).total).toBe(2);
  await window.click("Delete 2 memories");
  await window.sees("Nothing is remembered here yet");
});

test("a deletion offers to take the earlier values too", async ({ open, agent, owner, project }) => {
  for (const day of ["Friday", "Sunday", "Monday"]) {
    await agent.call("memory.write", { project, text: `The shop is closed on ${day}.`, key: "closed" });
  }
  const window = await open();
  await window.goTo("Memories");
  await window.sees("closed on Monday", ".detail-pane");
  await window.press("Delete");
  await window.sees("1 memory will be erased");
  await window.click("Also delete the 2 earlier values that were replaced");
  await window.sees("3 memories will be erased");
  expect(await window.dialog()).toContain("closed on Friday");
  await window.click("Delete 3 memories");
  await expect.poll(async () => (await owner.call("memory.list", { project })).total).toBe(0);
});

test.for([true, false])(
  "new writes move neither the selection nor the rows on show, grouped: %s",
  async (grouped, { open, agent, owner, project }) => {
    await writeAll(
      owner,
      project,
      Array.from({ length: 300 }, (_, n) => `Parcel ${n} has arrived.`),
    );
    const window = await open();
    await window.goTo("Memories");
    await window.sees("Parcel 299");
    if (!grouped) await window.ungroup();
    await window.press("End");
    await window.sees("Parcel 0 has arrived.", ".detail-text");
    const place = () => window.run(`return document.querySelector("[data-current]")?.getBoundingClientRect().top`);
    await window.sees("Parcel 0 has arrived.", "[data-current]");
    const before = await place();

    await writeAll(agent, project, [MONDAYS, "The office is in Lisbon."]);
    await expect
      .poll(() => window.run(`return document.querySelector("[data-current]")?.getAttribute("aria-posinset")`))
      .toBe("302");
    expect(await window.text(".detail-text")).toBe("Parcel 0 has arrived.");
    expect(await place()).toBe(before);
  },
);

test("hostile text is shown as text", async ({ open, owner, project }) => {
  const markup = `<img src="x" onerror="document.title='owned'"><b>bold</b>`;
  await writeAll(owner, project, [`${markup} pay\u202Egpj.exe zero\u200Bwidth`]);
  const window = await open();
  await window.goTo("Memories");
  await window.sees(markup, ".detail-text");
  expect(await window.titles()).toEqual([`${markup} payU+202Egpj.exe zeroU+200Bwidth`]);
  expect(await window.texts("main img, main b")).toEqual([]);
  expect(await window.text("body")).not.toMatch(/[\u202E\u200B]/);
  expect(await window.run("return document.title")).toBe("Mempane");
});
