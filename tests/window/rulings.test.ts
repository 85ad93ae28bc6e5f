import { expect } from "vitest";
import { savedBy } from "./support/desktop";
import { test } from "./support/fixtures";
import { ANNA, stagePeople } from "./support/people";
import { letMomentPass } from "./support/repeats";

const WARNED = "Ada Quenby was warned twice.";
const UNRELIABLE = "One customer is unreliable.";

test("namesakes are told apart, and what is built on a trace follows its ruling", async ({ open, owner, project }) => {
  const write = async (text: string, more = {}) => (await owner.call("memory.write", { project, text, ...more })).id;
  const enrol = async (external_id: string, text: string) => {
    const { id } = await owner.call("person.save", { name: "Ada Quenby", external_id });
    await write(text, { subjects: [{ id }] });
    return { id };
  };
  const ada = await enrol("c-1", "Likes tea.");
  await enrol("c-2", "Runs the bakery.");
  await write(UNRELIABLE, { derived_from: [await write(WARNED)] });
  await owner.call("request.save", { type: "access", subject: ada });
  const window = await open();
  await window.goTo("Privacy desk");
  await window.sees("Likes tea.", "main [role=option]");
  await window.sees("Runs the bakery.", "main [role=option]");
  await window.goTo("Privacy desk", "Requests");
  await window.sees("Likes tea.", "main [role=option]");
  await window.click("New request");
  await window.sees("Runs the bakery.", ".picker");
  await window.press("Escape");
  await window.dialogCloses();

  const group = (name: string) => () => window.texts(`[data-group=${name}] .link`);
  await window.sees("Undecided (2)", ".detail-pane");
  await window.choose("Outcome", "Fulfilled");
  await window.sees("Rule on them first");
  await window.click(`Somebody else’s: ${WARNED}`);
  await expect.poll(group("somebody_elses")).toEqual([WARNED, UNRELIABLE]);
  await window.sees("Follows the ruling on its source", "[data-group=somebody_elses]");
  const { traces } = await owner.call("subject.find", { subject: ada });
  expect(traces.find(({ text }) => text === WARNED)).toMatchObject({ whose: "somebody_elses", ruled: true });

  await letMomentPass(window);
  await window.click(`Take back: ${WARNED}`);
  await expect.poll(group("undecided")).toEqual([WARNED, UNRELIABLE]);
  await window.click("Undo");
  await expect.poll(group("undecided")).toEqual([]);
  await window.choose("Outcome", "Fulfilled");
  await window.sees("Fulfilled", "main [role=option]");
});

test("the keyboard keeps its place from one ruling to the next", async ({ open, owner, agent, project }) => {
  await stagePeople(owner, agent, project);
  await owner.call("memory.write", { project, text: "Frau Berger hat sich beschwert." });
  const window = await open();
  await window.goTo("Privacy desk");
  await window.sees("Undecided (2)");
  await window.run(`document.querySelector(".rulings button").focus()`);
  await window.press("Enter");
  await window.sees("Undecided (1)");
  await window.press("Tab", "Tab", "Tab", "Enter");
  await window.sees("Frau Berger", "[data-group=somebody_elses]");
  await window.sees(ANNA.weak, "[data-group=mention]");
});

test("an auditor sees a ruling as it is made, and cannot change it", async ({ open, owner, agent, project }) => {
  await stagePeople(owner, agent, project);
  const { token } = await owner.call("agent.create", { name: "officer", projects: [project], access: "audit" });
  const window = await open({ env: { MEMPANE_TOKEN: token } });
  await window.goTo("Privacy desk");
  await window.sees(ANNA.weak, "[data-group=undecided]");
  const subject = "Anna Berger";
  const { id = "" } = (await owner.call("subject.find", { subject })).traces.find(({ link }) => link === "weak") ?? {};
  await owner.call("subject.rule", { subject, rulings: [{ id, whose: "somebody_elses" }] });
  await window.sees("Ruled somebody else’s", "[data-group=somebody_elses]");
  await window.click("Access report");
  await window.sees(ANNA.tagged, ".report");
  expect(await window.texts(".traces .button")).toEqual([]);
});

test("a session is read before it is erased, and can be kept", async ({ open, owner, agent, project }) => {
  await owner.call("person.save", { name: "Ada Quenby" });
  const note = (session: string, text: string) => agent.call("session.update", { project, session, note: text });
  await note("Monday", "Rang Ada Quenby");
  await note("Monday", "Ordered new shelves");
  await note("Lease of Ada Quenby", "Signed on Friday");
  const window = await open();
  await window.goTo("Privacy desk");
  await window.sees("Rang Ada Quenby", ".session-notes");
  const rows = await window.texts("[data-group=session] > li");
  expect(rows.find((row) => row.startsWith("Monday"))).toContain("Only what names them counts");
  expect(rows.find((row) => row.startsWith("Lease"))).toContain("All of it counts");

  await window.click("Access report");
  await window.sees("Signed on Friday", ".report");
  await window.click("Leave out: Lease");
  await window.click("Reason: legal privilege");
  await expect.poll(() => window.text(".report")).not.toContain("Signed on Friday");
  await window.click("Close");
  await window.dialogCloses();

  await window.click("Erase the person");
  await window.sees("1 session will be erased for good", ".erasure-summary");
  await window.sees("1 session loses what names them", ".erasure-summary");
  await window.choose("Erase or keep: Lease of Ada Quenby", "Keep: legal duty");
  await window.sees("is paused, so no assistant gets it");
  await window.click("Erase for good");
  await window.sees("1 (legal duty)", "[role=dialog]");
  const { notes } = await agent.call("session.get", { project, session: "Monday" });
  expect(notes.map(({ text }) => text)).toEqual(["Ordered new shelves"]);
  expect((await owner.call("session.list", {})).items.map(({ name }) => name)).toContain("Lease of Ada Quenby");
});

test("a report is its preview, with what the officer masks and leaves out", async ({ open, owner, agent, project }) => {
  await stagePeople(owner, agent, project);
  const labels = { subjects: ["Anna Berger"], tags: ["slow-payer"], key: "risk-class" };
  await owner.call("memory.write", { project, text: "Works at Zephyrine.", ...labels });
  await owner.call("request.save", { type: "access", subject: "Anna Berger" });
  const window = await open();
  await window.goTo("Privacy desk", "Requests");
  await window.click("Access report");
  await window.sees("1 undecided match is not in this report");
  await window.sees("Tags: slow-payer · Key: risk-class", ".report");
  await window.fill("More words to mask", "zephyrine");
  await window.press("Enter");
  await window.sees("Works at […]", ".report");
  await window.click(`Leave out: ${ANNA.mention}`);
  await window.click("Reason: rights of others");
  await window.sees("Left out forrights of others", ".report");

  const preview = await window.text(".report");
  const json = await savedBy(window, "Save as JSON");
  for (const { text } of JSON.parse(json).memories) expect(preview).toContain(text);
  for (const sent of [preview, json, await savedBy(window, "Save as a page")]) {
    expect(sent).toContain("slow-payer");
    expect(sent).not.toMatch(/Zephyrine|parcel|phoned|Jonas/);
  }
  await window.sees("Saved.", "[role=dialog]");
  expect(await window.dialog()).not.toContain("Mark as fulfilled");

  await window.click(`Put back: ${ANNA.mention}`);
  await window.sees(ANNA.mention, ".report");
  expect(await savedBy(window, "Save as a page")).toContain(ANNA.mention);
});
