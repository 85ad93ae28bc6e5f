import { expect } from "vitest";
import { test, writeAll } from "./support/fixtures";
import { storedTexts } from "./support/people";

const OFFICE = "The office is in Lisbon.";
const PASSPHRASE = "correct horse battery";
const NEW_PASSPHRASE = "seven green kettles";

test("a backup is made, restored and deleted, and the store verifies", async ({ open, owner, project }) => {
  await owner.call("settings.update", { daily_backups: 0 });
  await writeAll(owner, project, [OFFICE]);
  const window = await open();
  await window.goTo("Settings");
  await window.click("Back up now");
  await window.sees("Made by you");
  await writeAll(owner, project, ["Parcels leave at noon."]);

  await window.click("Restore…");
  await window.click("Restore this backup");
  await window.sees("Taken before a restore");
  expect(await storedTexts(owner, project)).toEqual([OFFICE]);
  await window.click("Delete the backup of");
  await window.click("Delete the backup");
  await expect.poll(() => window.text("main")).not.toContain("Taken before a restore");

  await window.click("Verify now");
  await window.sees("are intact");
  await window.goTo("Activity");
  await window.sees("Taken before a restore", "main [role=listbox]");
});

test("the controller's text, the number of backups and starting at login are saved", async ({ open, owner }) => {
  const window = await open();
  await window.goTo("Privacy desk", "Your firm");
  await window.click("Edit the controller’s text");
  await window.fill("Name", "Example Trading Ltd");
  await window.fill("Transfers", "None outside the EU.");
  await window.click("Save");
  await window.dialogCloses();
  await window.goTo("Settings");
  await window.fill("Daily backups to keep", "3");
  await window.press("Enter");
  await expect
    .poll(() => owner.call("settings.get", {}))
    .toMatchObject({
      daily_backups: 3,
      controller: { name: "Example Trading Ltd", transfers: "None outside the EU." },
    });

  await window.click("Start at login");
  await expect.poll(() => window.run(`return __TAURI_INTERNALS__.invoke("autostart")`)).toBe(true);
});

test("replacing the key shows a new recovery key", async ({ open, owner, project }) => {
  await writeAll(owner, project, [OFFICE]);
  const window = await open();
  await window.goTo("Settings");
  await window.click("Show the recovery key");
  await window.sees("Whoever has this key");
  const old = await window.text(".copyable code");
  await window.click("Done");
  await window.click("Replace the key…");
  await window.click("Replace the key");
  await window.sees("Whoever has this key");
  expect(await window.text(".copyable code")).toMatch(new RegExp(`^(?!${old})[0-9a-f]{64}$`));
  await window.click("Done");
  await window.goTo("webshop");
  await expect.poll(window.titles).toEqual([OFFICE]);
});

test(
  "a locked store shows nothing until its passphrase is entered, and a recovery sets a new one",
  { timeout: 180_000 },
  async ({ service, open, owner, project }) => {
    await writeAll(owner, project, [OFFICE]);
    const window = await open();
    await window.goTo("Settings");
    await window.click("Change where the key is kept");
    await window.click("Behind a passphrase");
    await window.fill("New passphrase", PASSPHRASE);
    await window.fill("Once more", "correct house");
    await window.sees("The two are not the same");
    await window.fill("Once more", PASSPHRASE);
    await window.click("Save");
    await window.sees("The key is protected by your passphrase");

    await window.goTo("webshop");
    await window.sees(OFFICE);
    await window.press("Control+l");
    await window.sees("Your memory is locked");
    expect(await window.text("body")).not.toContain(OFFICE);

    await window.click("Enter the passphrase");
    await window.fill("Passphrase", "wrong");
    await window.click("Unlock");
    await window.sees("That is not the passphrase");
    await unlock();

    async function unlock() {
      await window.fill("Passphrase", PASSPHRASE);
      await window.click("Unlock");
      await expect.poll(window.titles).toEqual([OFFICE]);
    }
    async function lockBehindTheDialog() {
      service.env.MEMPANE_PASSPHRASE = PASSPHRASE;
      service.run("lock");
      await window.sees("Your memory is locked");
      expect(await window.text("body")).not.toContain("Lisbon");
      await window.click("Enter the passphrase");
      await unlock();
    }

    await window.click(OFFICE);
    await window.press("Delete");
    await window.sees(OFFICE, "[role=dialog]");
    await lockBehindTheDialog();
    await window.dialogCloses();

    await window.click(OFFICE);
    await window.press("e");
    await window.sees("Correct this memory");
    await window.type(" Second floor.");
    await lockBehindTheDialog();
    await expect
      .poll(() => window.run(`return document.querySelector("textarea")?.value`))
      .toBe(`${OFFICE} Second floor.`);

    const key = service.run("key", "export").trim();
    service.run("lock");
    await window.click("Enter the recovery key");
    await window.fill("Recovery key", key);
    await window.fill("New passphrase", NEW_PASSPHRASE);
    await window.fill("Once more", NEW_PASSPHRASE);
    await window.click("Unlock");
    await expect.poll(window.toast, { timeout: 40_000 }).toContain("Your new passphrase protects your memory");
    await window.sees("Encrypted, with a passphrase", "nav");
  },
);
