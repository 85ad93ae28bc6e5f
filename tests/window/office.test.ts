import { readFileSync } from "node:fs";
import { expect, onTestFinished } from "vitest";
import { answerChooser, plant, saveAs, savedBy } from "./support/desktop";
import { test } from "./support/fixtures";
import { Firm } from "./support/office";
import type { AppWindow } from "./support/window";

const TEA = "Ada Quenby likes green tea.";
const DISCOUNT = "Ada Quenby gets the winter discount.";

async function close(window: AppWindow) {
  await window.press("Escape");
  await window.dialogCloses();
}

async function verify(window: AppWindow, path: string, verdict: string) {
  await answerChooser(window, "pick_file", path);
  await window.click("Verify a file");
  await window.sees(verdict, "[role=dialog]");
  const said = await window.dialog();
  await close(window);
  return said;
}

test("the officer accepts the computers, and gets one report and one receipt", async ({ open, service, owner }) => {
  const firm = new Firm(service);
  onTestFinished(firm.stop);
  const window = await open();
  await window.goTo("Privacy desk", "Computers");
  await window.click("Set up as the officer’s computer");
  await window.sees("No computer has reported yet");
  const policy = `office_key = "${await window.text(".copyable code")}"\n`;
  expect(await savedBy(window, "Save a sample policy")).toContain(policy);

  const desk = await firm.computer("desk", policy, [TEA]);
  const laptop = await firm.computer("laptop", policy, [DISCOUNT]);
  await firm.computer("stray", undefined);
  firm.save({ name: "notes.txt", content: "Buy clay" });
  await answerChooser(window, "pick_folder", firm.folder);
  await window.click("Collect from a folder");
  await window.sees("1 file was refusednotes.txt", "[role=dialog]");
  expect(await window.accessibilityViolations()).toEqual([]);
  await window.click("Accept 3 computers");
  await window.sees("3 computers accepted", "[role=dialog]");
  await close(window);
  await window.sees("2 of 3 follow the policy");
  expect(await window.titles()).toEqual(["stray", "desk", "laptop"]);

  async function answerAndCollect(content: string) {
    const request = firm.save({ name: "request.txt", content });
    for (const computer of [desk, laptop]) computer.answer(request);
    await window.click("Collect from the same folder again");
    await window.sees("2 new answers", "[role=dialog]");
    await close(window);
  }

  const namesake = await owner.call("person.save", { name: "Ada Quenby", external_id: "K-4711" });
  await window.click("Ask all computers");
  await window.fill("Who is asking", "Ada Quenby");
  await window.sees("Ada Quenby", ".picker");
  await window.run(`document.querySelector(".picker input").click()`);
  await window.sees("to every computerAda Quenby · K-4711", "[role=dialog]");
  await window.click("It is somebody else of this name");
  expect(await window.text("[role=dialog] .notice")).not.toContain("K-4711");
  await answerAndCollect(await savedBy(window, "Issue and save the request"));
  await window.sees("2 of 3 computers have answeredstraySilent", ".detail-pane");
  const subject = { id: (await owner.call("office.get", {})).requests[0]?.subject?.id ?? "" };
  expect(subject.id).not.toBe(namesake.id);
  await window.click("Merged access report");
  await window.sees("1 computer is missing from this report", "[role=dialog]");
  await window.click(`Leave out: ${DISCOUNT}`);
  await window.click("Reason: trade secret");
  await window.sees("The data (1)");
  await window.fill("More words to mask", "green");
  await window.press("Enter");
  await window.sees("1 place is masked");
  await window.choose("Language of the report", "Deutsch");
  const page = await savedBy(window, "Save as a page");
  expect(page).toContain("Ihre Rechte");
  expect(page).not.toMatch(/green|discount/);
  expect(JSON.parse(await savedBy(window, "Save as JSON"))).toMatchObject({
    unanswered: 1,
    left_out: ["trade_secret"],
  });
  expect(await window.dialog()).not.toContain("Mark as fulfilled");
  await close(window);

  await owner.call("request.save", { type: "erasure", subject });
  await window.goTo("Privacy desk", "Requests");
  await window.sees("Erasure", "main [role=listbox]");
  await window.click("Ada QuenbyAccess");
  await window.sees("2 of 3 computers have answered", ".detail-pane");
  await window.click("Ada QuenbyErasure");
  await window.click("Ask all computers");
  await window.sees("It goes with the erasure, so save it first", "[role=dialog]");
  await answerAndCollect(await savedBy(window, "Issue and save the request"));
  await window.click("Receipt for all computers");
  await window.sees("The erasure is not complete", "[role=dialog]");
  await close(window);

  await window.click("Computers", ".chips");
  await window.click("Mark as out of use");
  await window.sees("2 of 2 follow the policy · 1 out of use");
  await window.click("Requests to them");
  await window.click("Receipt for all computers");
  await window.sees("Every computer in use has erased all that it found", "[role=dialog]");
  expect(await savedBy(window, "Save as a page")).toContain("laptop");
  const receipt = await savedBy(window, "Save the signed file");
  expect(receipt).not.toContain("Quenby");
  expect(await owner.call("evidence.verify", { path: plant(service, "receipt.txt", receipt) })).toMatchObject({
    ok: true,
  });

  await close(window);
  await window.click("Ada QuenbyAccess");
  await window.sees("What the computers sent is erased", ".detail-pane");
  expect(await window.detail()).not.toMatch(/kept until|Merged access report/);
});

test("a departed log is accepted after a question, and evidence is exported and verified", async ({
  open,
  service,
  owner,
}) => {
  const firm = new Firm(service);
  onTestFinished(firm.stop);
  const laptop = await firm.computer("laptop", `office_key = "${(await owner.call("office.init", {})).key}"\n`, [TEA]);
  const window = await open();
  await window.goTo("Activity");
  await window.click("Export");
  await window.click("Export the whole log, signed");
  const log = await saveAs(service, "log.txt");
  await window.sees("Exported", ".toast");

  await window.goTo("Privacy desk", "Audit");
  await verify(window, log, "Unchanged since it was signed");
  const changed = plant(service, "changed.txt", readFileSync(log, "utf8").replace('"firm"', '"read"'));
  await verify(window, changed, "This file does not hold up");
  const report = `${firm.folder}/laptop.txt`;
  expect(await verify(window, report, "Its key is not known here")).toMatch(/SHA256:.*Not compared with any/);

  await firm.rollBack(laptop, () => owner.call("office.collect", { folder: firm.folder, accept_new: true }));
  await window.goTo("Privacy desk", "Computers");
  await window.sees("1 log to look into");
  expect(await window.accessibilityViolations()).toEqual([]);
  await window.click("Accept its log");
  await window.click("Accept the log");
  await window.sees("Log intact", ".detail-pane");

  await window.goTo("Privacy desk", "Audit");
  expect(await verify(window, report, "Signed bylaptop")).toContain("Its log agrees with them");
  await window.click("Record of processing");
  await window.choose("Language of the page", "Deutsch");
  expect(await savedBy(window, "Save as a page")).toMatch(/lang="de".*Support/s);
});
