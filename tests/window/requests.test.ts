import { expect } from "vitest";
import { savedBy } from "./support/desktop";
import { test, writeAll } from "./support/fixtures";
import { ANNA, JONAS, stagePeople, storedTexts } from "./support/people";
import { letMomentPass } from "./support/repeats";

test("a request goes from receipt to report, erasure and a receipt that verifies", async ({
  open,
  owner,
  agent,
  project,
}) => {
  await stagePeople(owner, agent, project);
  await owner.call("backup.create", {});
  const window = await open();
  await window.goTo("Privacy desk", "Requests");
  await window.sees("Nobody has asked yet");
  await window.press("n");
  await window.fill("Who is asking", "berger");
  await window.click("Anna Berger");
  await window.choose("What they ask for", "Erasure: please forget me");
  await window.click("Identity checked");
  await window.click("Enter the request");
  await window.dialogCloses();
  await window.sees("Due in", ".detail-pane");
  await window.sees("Privacy desk1", "nav");

  await window.click(`Theirs: ${ANNA.weak}`);
  await window.sees(ANNA.weak, "[data-group=mention]");
  await window.press("a");
  await window.sees(ANNA.weak, "[role=dialog]");
  expect(await window.dialog()).toContain("Inference");
  expect(await window.dialog()).not.toContain("Jonas");
  await window.choose("Language of the report", "Deutsch");
  const page = await savedBy(window, "Save as a page");
  expect(page).toContain("Ihre Rechte");
  expect(page).toContain(ANNA.mention);
  expect(page).not.toContain("Jonas");
  expect(JSON.parse(await savedBy(window, "Save as JSON")).memories).toHaveLength(6);
  await window.press("Escape");
  await window.dialogCloses();

  await window.press("Delete");
  await window.sees("6 memories will be erased for good");
  expect((await window.texts(".cascade li"))[0]).toContain("Also about Jonas Weber");
  await window.sees("It closes their request of", "[role=dialog]");
  expect(await window.text(".cascade [data-depth='1']")).toContain(ANNA.summary);
  await window.press("Enter");
  await agent.call("memory.write", { project, text: "The courier knows Anna Berger by sight." });
  await window.click("Erase for good");
  await window.sees("so nothing was erased");
  await window.sees("7 memories will be erased for good");
  await letMomentPass(window);
  await window.click("Erase for good");

  await window.sees("The check afterwards found nothing left", "[role=dialog]");
  expect(await window.dialog()).toContain("To notifyclaude-code");
  await window.click("Verify");
  await window.sees("The receipt is genuine");
  const saved = await savedBy(window, "Save the receipt");
  expect(saved).not.toMatch(/Anna|Berger|C-1042/);
  expect(await owner.call("receipt.verify", { receipt: JSON.parse(saved) })).toMatchObject({ ok: true });
  await window.click("Done");

  await window.sees("Fulfilled", "main [role=option]");
  expect(await window.text("body")).not.toContain("Berger");
  expect(await storedTexts(owner, project)).toEqual([JONAS]);
});

test("the register extends a deadline, and an access request is closed from its report", async ({
  open,
  owner,
  agent,
  project,
}) => {
  await stagePeople(owner, agent, project);
  const received_at = new Date(Date.now() - 40 * 86_400_000).toISOString();
  await owner.call("request.save", { type: "access", subject: "Jonas Weber", received_at });
  const window = await open();
  await window.goTo("Privacy desk", "Requests");
  await window.sees("Overdue", "main [role=option]");
  await window.click("Deadline extended");
  await window.sees("Tell the person about the extension, and why, by", ".detail-pane");
  await window.sees("Due in", "main [role=option]");

  await window.click("Access report");
  await window.sees("does not say that this person’s identity was checked");
  await window.sees(JONAS, "[role=dialog]");
  await agent.call("memory.write", { project, text: "The courier knows Jonas Weber by sight." });
  await window.click("Save as a page");
  await window.sees("so nothing was saved");
  await window.sees("The courier", "[role=dialog]");
  await savedBy(window, "Save as a page");
  await window.click("Mark as fulfilled");
  await window.sees("Fulfilled", "main [role=option]");
  expect((await owner.call("request.list", {})).items).toMatchObject([{ extended: true, outcome: "fulfilled" }]);
});

test("selecting all of a finding's rows reaches those rows alone", async ({ open, owner, agent, project }) => {
  await stagePeople(owner, agent, project);
  const window = await open();
  await window.goTo("Privacy desk", "Audit");
  await window.click("Unconfirmed guesses about people");
  await window.click("Show all 2");
  await window.sees(ANNA.guess, "main [role=option]");
  await window.selectAll();
  await window.press("p");
  await window.sees("Paused 2 memories");
  const { items } = await owner.call("memory.list", { project, filter: { paused: true } });
  expect(items.map(({ text }) => text)).toEqual([ANNA.summary, ANNA.guess]);
});

test("an auditor follows a finding to its rows, saves the report, and can change nothing", async ({
  open,
  owner,
  agent,
  project,
}) => {
  await stagePeople(owner, agent, project);
  await owner.call("request.save", { type: "erasure", subject: "Anna Berger" });
  const { token } = await owner.call("agent.create", { name: "officer", projects: [project], access: "audit" });
  const window = await open({ env: { MEMPANE_TOKEN: token } });
  await window.goTo("Privacy desk", "Audit");
  await window.click("Unconfirmed guesses about people");
  expect(await savedBy(window, "Save this project’s report")).toContain(ANNA.guess);
  await window.click("Export");
  const exported = await savedBy(window, "Save the findings for a program");
  expect(JSON.parse(exported).items[0].project_name).toBe("webshop");
  expect(exported).not.toContain(project);
  await window.click("Show all 2");
  await expect.poll(window.titles).toEqual([ANNA.summary, ANNA.guess]);

  for (const place of ["People", "Requests"]) {
    await window.goTo("Privacy desk", place);
    await window.sees(ANNA.mention, ".detail-pane");
    expect(await window.texts("main [data-action]")).toEqual(["Access report…A"]);
    expect(await window.texts("main [role=switch]:enabled, main select:enabled")).toEqual([]);
  }
  await window.goTo("Settings");
  await window.sees("Integrity");
  expect(await window.text("main")).not.toMatch(/Back up now|Replace the key|Start at login/);
});

test("a revoked auditor's window keeps nothing on screen", async ({ open, owner, agent, project }) => {
  await stagePeople(owner, agent, project);
  const { id, token } = await owner.call("agent.create", { name: "officer", projects: [project], access: "audit" });
  const window = await open({ env: { MEMPANE_TOKEN: token } });
  await window.goTo("Privacy desk");
  await window.click("Access report");
  await window.sees(ANNA.guess, "[role=dialog]");
  await owner.call("agent.revoke", { id });
  await expect.poll(() => window.text("body")).not.toMatch(/Berger|Weber|webshop/);
  expect(await window.texts("[role=dialog], nav")).toEqual([]);
});

test("a request brings its own names and numbers, and more are added later", async ({ open, owner, project }) => {
  await writeAll(owner, project, ["Order K-88213 is late.", "Dita wants a refund.", "Call back on 0171 555 0199."]);
  const window = await open();
  await window.goTo("Privacy desk", "Requests");
  await window.click("New request");
  await window.fill("Who is asking", "Edith Quenby");
  await window.click("Edith Quenby");
  await window.fill("Other names and numbers", " K-88213 ");
  await window.press("Enter", "Enter");
  await window.type("Dita");
  await window.click("Enter the request");
  const found = () => window.texts("[data-group=mention] .link");
  await expect.poll(found).toEqual(["Order K-88213 is late.", "Dita wants a refund."]);

  await window.click("Add names or numbers");
  await window.fill("More names and numbers", "+49 171 5550199");
  await window.click("Save");
  await expect.poll(found).toHaveLength(3);
  await window.sees("Searched for: Edith Quenby, ", ".detail-pane");
  const [person] = (await owner.call("person.list", {})).items;
  expect(person?.aliases.toSorted()).toEqual(["+49 171 5550199", "Dita", "K-88213"]);

  await window.click("Restrict processing");
  await window.sees("Tell those who were given the data", ".detail-pane");
  await window.sees("Tell the person before you lift the restriction", ".detail-pane");
});

test("erasing from a request for access closes the one for erasure", async ({ open, owner, project }) => {
  await owner.call("memory.write", { project, text: ANNA.tagged, subjects: ["Anna Berger"] });
  for (const type of ["access", "erasure"] as const) await owner.call("request.save", { type, subject: "Anna Berger" });
  const window = await open();
  await window.goTo("Privacy desk", "Requests");
  await window.click("Anna BergerAccess");
  await window.click("Erase the person");
  await window.sees("erasing does not answer it", "[role=dialog]");
  await letMomentPass(window);
  await window.click("Erase for good");
  await window.click("Done");
  await window.sees("which did not answer this request", ".detail-pane");
  const { items } = await owner.call("request.list", {});
  expect(items.map(({ type, outcome }) => [type, outcome])).toEqual([
    ["access", undefined],
    ["erasure", "fulfilled"],
  ]);
});

for (const zone of ["Pacific/Auckland", "America/Los_Angeles"]) {
  test(`in ${zone}, a request of 31 October is due on 30 November`, async ({ open, service }) => {
    service.env.TZ = zone;
    const window = await open();
    await window.goTo("Privacy desk", "Requests");
    await window.click("New request");
    await window.fill("Who is asking", "Anna Berger");
    await window.click("Anna Berger");
    await window.setDay("Received", "2025-10-31");
    await window.click("Enter the request");
    await expect.poll(() => window.texts(".register dd")).toEqual(["Oct 31, 2025", "Nov 30, 2025"]);
  });
}
