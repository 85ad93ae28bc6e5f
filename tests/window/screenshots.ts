import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "./support/fixtures";
import { ANNA, stagePeople } from "./support/people";
import { stageScene } from "./support/scene";
import { REPOSITORY } from "./support/service";

const IMAGES = join(REPOSITORY, "docs/images");

for (const theme of ["light", "dark"]) {
  test(`the pictures in the docs, ${theme}`, async ({ service, owner, open }) => {
    await stageScene(service, owner);
    const window = await open({ dark: theme === "dark" });
    await window.resize(1280, 800);
    mkdirSync(IMAGES, { recursive: true });

    await window.goTo("webshop");
    await window.click("Releases go out on Thursdays");
    await window.sees("History", ".detail-pane");
    writeFileSync(join(IMAGES, `memories-${theme}.png`), await window.screenshot());

    await window.goTo("Review");
    await window.click("When preparing invoices");
    await window.sees("From the same source", ".detail-pane");
    writeFileSync(join(IMAGES, `review-${theme}.png`), await window.screenshot());

    if (theme === "dark") return;
    const { id: crm } = await owner.call("project.create", { name: "crm" });
    await stagePeople(owner, await service.agent(owner, "crm-bot", [crm]), crm);
    await owner.call("request.save", { type: "erasure", subject: "Anna Berger", identity_checked: true });
    await window.goTo("Privacy desk", "Requests");
    await window.sees(ANNA.mention, ".detail-pane");
    writeFileSync(join(IMAGES, "request-light.png"), await window.screenshot());
  });
}
