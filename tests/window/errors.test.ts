import { test } from "./support/fixtures";

test("errors are shown in German, with their field and their cause", async ({ open, owner }) => {
  await owner.call("project.create", { name: "webshop" });
  await owner.call("settings.update", { language: "de" });
  const window = await open();
  await window.click("Neues Projekt");
  await window.fill("Name", "webshop");
  await window.press("Enter");
  await window.sees("Ein Projekt mit diesem Namen gibt es schon.", "[role=dialog] [role=alert]");
  await window.fill("Name", "4111 1111 1111 1111 card 4539 1488 0343 6467");
  await window.press("Enter");
  await window.sees("„Name“ kann nicht gespeichert werden. Der Text enthält eine Kartennummer.", "[role=dialog]");
});
