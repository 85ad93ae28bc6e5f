import { expect } from "vitest";
import { recall, test, writeAll } from "./support/fixtures";
import { ANNA, JONAS, stagePeople, storedTexts } from "./support/people";

test("a dossier groups what is found, marks a namesake, and is restricted at one switch", async ({
  open,
  owner,
  agent,
  project,
}) => {
  await stagePeople(owner, agent, project);
  const window = await open();
  await window.goTo("Privacy desk");
  await expect
    .poll(() => window.texts(".traces .link"))
    .toEqual([ANNA.weak, ANNA.shared, ANNA.tagged, ANNA.guess, ANNA.mention, ANNA.summary]);

  await window.click("Restrict processing");
  await window.sees("Restricted", "main [role=option]");
  expect(await recall(agent, project, "parcel invoices")).toEqual([]);
  await window.click("Undo");
  await expect.poll(() => recall(agent, project, "parcel")).toEqual([ANNA.mention]);

  // The restriction tagged the mention that there was.
  await writeAll(agent, project, ["The courier knows Anna Berger by sight."]);
  await window.sees("The courier", "[data-group=mention]");
  await owner.call("person.save", { name: "Zoe Lind", aliases: ["Anna Berger"] });
  await window.sees("Somebody else has this name too", "[data-group=undecided]");
});

test("single memories are kept with a ground when a person is erased", async ({ open, owner, agent, project }) => {
  await stagePeople(owner, agent, project);
  await owner.call("request.save", { type: "erasure", subject: "Anna Berger" });
  const window = await open();
  await window.goTo("Privacy desk");
  await window.click(`Somebody else’s: ${ANNA.mention}`);
  await window.sees(ANNA.mention, "[data-group=somebody_elses]");
  // A look at a memory loses no ruling.
  await window.click(ANNA.tagged);
  await window.sees(ANNA.tagged, ".detail-text");
  await window.goTo("Privacy desk");
  await window.click("Erase the person");
  await window.sees("4 memories will be erased");
  await window.choose(`Erase or keep: ${ANNA.shared}`, "Keep: legal duty");
  await window.sees("3 memories will be erased");
  await window.sees("is paused, so no assistant gets it", "[role=dialog]");
  await window.sees("1 undecided match stays", "[role=dialog]");
  await window.click("Erase for good");
  await window.sees("The name is still in 2 places");
  await window.sees("1 possible match was not ruled on", "[role=dialog]");
  await window.sees("saved questions, the list of imports", "[role=dialog]");
  await window.click("Done");
  expect(await recall(agent, project, "Hamburg account")).toEqual([]);
  expect(await storedTexts(owner, project)).toEqual([ANNA.mention, ANNA.shared, ANNA.weak, JONAS].sort());

  await window.goTo("Privacy desk", "Requests");
  await window.sees("Partly fulfilled", "main [role=option]");
  await window.click("Receipts");
  await window.sees("1 (legal duty)", ".detail-pane");
});

test("people are given aliases, merged and split", async ({ open, owner, agent, project }) => {
  await stagePeople(owner, agent, project);
  await agent.call("memory.write", { project, text: "Anni Lind collects her orders.", subjects: ["Anni Lind"] });
  await writeAll(agent, project, ["Receipts go to ab@mail.example each month."]);
  const window = await open();
  await window.goTo("Privacy desk");
  await window.sees(ANNA.tagged);
  await window.press("e");
  await window.fill("Aliases", "ab@mail.example");
  await window.press("Enter");
  await window.click("Save");
  await window.sees("Receipts go to", "[data-group=mention]");

  await window.click("Anni Lind");
  await window.click("More actions");
  await window.click("Merge with");
  await window.click("Anna Berger");
  await window.click("Merge");
  await expect.poll(window.titles).toEqual(["Anna Berger", "Jonas Weber"]);
  await window.sees("collects her orders", "[data-group=tagged]");

  await window.click("More actions");
  await window.click("Split into");
  await window.fill("The other person’s name", "Anni Holm");
  await window.tick("collects her orders");
  await window.click("Move 1 memory");
  await window.sees("Anni Holm", ".detail-text");
  await expect.poll(() => window.texts("[data-group=tagged] .link")).toEqual(["Anni Lind collects her orders."]);
});

test("a name without a record is searched for, and an untagged memory is tagged", async ({
  open,
  owner,
  agent,
  project,
}) => {
  await stagePeople(owner, agent, project);
  await writeAll(agent, project, ["The lamp was returned by Mira Kovac."]);
  const window = await open();
  await window.goTo("Privacy desk");
  await window.press("/");
  await window.type("Mira Kovac");
  await window.sees("The lamp was returned", "[data-group=mention]");
  await window.type("son Junior");
  await window.sees("Mira Kovacson Junior", ".detail-text");

  await window.click("To tag");
  await window.click(ANNA.mention);
  await window.press("t");
  await window.click("Anna Berger");
  await window.click("Tag");
  await expect.poll(window.titles).not.toContain(ANNA.mention);
  const { items } = await owner.call("memory.list", { project, filter: { subject: "Anna Berger" } });
  expect(items.map(({ text }) => text)).toContain(ANNA.mention);
});

test("a corrected memory names the agents that had the old text", async ({ open, owner, agent, project }) => {
  const { id = "" } = await agent.call("memory.write", { project, text: "The office is in Lisbon." });
  await recall(agent, project, "office");
  await owner.call("memory.correct", { id, revision: 1, text: "The office is in Porto." });
  const window = await open();
  await window.goTo("webshop");
  await window.sees("were given an earlier textclaude-code", ".detail-pane");
});

test("erasing a person counts what only backups still hold", async ({ open, owner, agent, project }) => {
  await stagePeople(owner, agent, project);
  const { id: backup } = await owner.call("backup.create", {});
  const { id = "" } = await agent.call("memory.write", { project, text: "Anna Berger moved to Kiel." });
  await owner.call("backup.create", {});
  await owner.call("backup.restore", { id: backup });
  await expect(owner.call("memory.get", { id })).rejects.toThrow("not_found");
  const window = await open();
  await window.goTo("Privacy desk");
  await window.click("Erase the person");
  await window.sees("1 memory or session that only backups still have", "[role=dialog]");
});
