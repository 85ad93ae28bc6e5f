import { expect, onTestFinished } from "vitest";
import { drag, plant } from "./support/desktop";
import { test } from "./support/fixtures";
import { Service } from "./support/service";

const OFFICE = "The office is in Lisbon.";
const EARLIER = "The office is in Porto.";
const KEEP_EVERYTHING = "This is my own export: keep everything";

/** The JSON export of another store, with a corrected and pinned memory in a project that has rules. */
async function exportElsewhere(): Promise<string> {
  const elsewhere = new Service();
  onTestFinished(() => elsewhere.stop());
  const owner = elsewhere.owner();
  const { id: project } = await owner.call("project.create", { name: "crm", purpose: "Customer support" });
  await owner.call("project.update", { project, blocked_words: ["salary"], review_all: true });
  const { id = "" } = await owner.call("memory.write", { project, text: EARLIER });
  await owner.call("memory.correct", { id, revision: 1, text: OFFICE });
  await owner.call("memory.pin", { ids: [id] });
  return (await owner.call("memory.export", { all_projects: true, format: "json" })).content;
}

test("an export gains no trust from its file unless the owner says so", async ({ open, service, owner }) => {
  const file = plant(service, "export.json", await exportElsewhere());
  const window = await open();
  await drag(window, "drop", [file]);
  await window.sees(KEEP_EVERYTHING);
  expect(await window.texts("[role=dialog] [aria-checked=true]")).toEqual([]);
  await window.click("Import 1 memory");
  await window.sees("The import is done");
  expect((await owner.call("memory.list", { all_projects: true })).items).toMatchObject([
    { text: OFFICE, pinned: false, confirmed: false },
  ]);
});

test("a move keeps pins, confirmations and the project with its rules", async ({ open, service, owner, project }) => {
  const file = plant(service, "export.json", await exportElsewhere());
  const window = await open();
  await window.goTo("webshop");
  await drag(window, "drop", [file]);
  await window.click(KEEP_EVERYTHING);
  expect(await window.accessibilityViolations()).toEqual([]);
  await window.click("Import 1 memory");
  await window.sees("The import is done");
  expect((await owner.call("memory.list", { project: "crm" })).items).toMatchObject([
    { text: OFFICE, pinned: true, confirmed: true },
  ]);
  expect((await owner.call("project.list", {})).items).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ id: project, memories: 0 }),
      expect.objectContaining({
        purpose: "Customer support",
        rules: expect.objectContaining({ blocked_words: ["salary"], review_all: true }),
      }),
    ]),
  );
});

test("a move says what it leaves as it is, and does not call that unreadable", async ({ open, service, owner }) => {
  const exported = (await exportElsewhere()).replace(EARLIER, "The admin password is Tr0ub4dor&3xQ9.");
  const { id: project } = await owner.call("project.create", { name: "crm" });
  await owner.call("memory.write", { project, text: "Parcels leave at noon." });
  const window = await open();
  await drag(window, "drop", [plant(service, "export.json", exported)]);
  await window.click(KEEP_EVERYTHING);
  await window.sees("The project crm has memories here already, so it keeps its own rules.", ".notice");
  await window.sees("0 Unreadable");
  await window.click("Import 1 memory");
  await window.sees("The import is done");
  await window.sees("An earlier version holds something that is never stored", ".notice");
  expect(await window.dialog()).not.toContain("could not be read");
});
