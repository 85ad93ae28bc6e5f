import { expect } from "vitest";
import { test, writeAll } from "./support/fixtures";

const parcels = (count: number) => Array.from({ length: count }, (_, n) => `Parcel ${n} has arrived.`);

test.for([4, 400])(
  "rows that leave a list of %i are no longer selected, and are not deleted",
  async (count, { open, owner, project }) => {
    await writeAll(owner, project, parcels(count));
    const ids = (await owner.call("memory.list", { project, limit: 3 })).items.map(({ id }) => id);
    const window = await open();
    await window.goTo("webshop");
    await window.sees(`Parcel ${count - 1} `, ".detail-text");
    if (count > 100) await window.ungroup();
    await window.press("Shift+ArrowDown", "Shift+ArrowDown");
    await window.sees("3 selected");
    await owner.call("memory.archive", { ids: ids.slice(0, 1) });
    await window.sees("2 selected");
    await owner.call("memory.archive", { ids: ids.slice(1) });
    await window.sees(`Parcel ${count - 4} `, ".detail-text");

    await window.press("Delete");
    await window.click("Delete 1 memory");
    await window.dialogCloses();
    expect((await owner.call("memory.list", { ids })).total).toBe(3);
  },
);

test("rows that are only scrolled out of sight stay selected", async ({ open, owner, project }) => {
  await writeAll(owner, project, parcels(400));
  const window = await open();
  await window.goTo("webshop");
  await window.sees("Parcel 399", ".detail-text");
  await window.ungroup();
  await window.press("Shift+ArrowDown");
  await window.run(`document.querySelector(".rows").scrollTop = 1e6`);
  await window.sees("Parcel 0 has", "[role=option]");
  await window.press("p");
  await window.sees("Paused 2 memories", ".toast");
});

test.for([60, 700])(
  "the palette shows the row of a memory that is %i rows down",
  async (count, { open, owner, project }) => {
    await writeAll(owner, project, [...parcels(30), "The office is in Lisbon.", ...parcels(30 + count).slice(30)]);
    const window = await open();
    if (count > 100) {
      await window.goTo("webshop");
      await window.ungroup();
    }
    await window.goTo("Activity");
    await window.press("Control+k");
    await window.type("Lisbon");
    await window.sees("The office is in Lisbon.", "[role=dialog] [data-selected=true]");
    await window.press("Enter");
    const inView = `const row = document.querySelector("[data-current]"), list = document.querySelector(".rows");
    const [inner, outer] = [row, list].map((element) => element?.getBoundingClientRect());
    return row && inner.top >= outer.top && inner.bottom <= outer.bottom && row.textContent;`;
    await expect.poll(() => window.run(inView)).toEqual(expect.stringContaining("Lisbon"));
    await window.press("ArrowDown");
    await window.sees("Parcel 29 has", ".detail-text");
  },
);

test("an id finds its memory, also in the archive", async ({ open, owner, project }) => {
  await writeAll(owner, project, parcels(2));
  const { id = "" } = await owner.call("memory.write", { project, text: "The office is in Lisbon." });
  await owner.call("memory.archive", { ids: [id] });
  const window = await open();
  await window.goTo("Memories");
  await window.sees("Parcel 1", ".detail-text");
  await window.press("/");
  await window.type(id);
  await expect.poll(window.titles).toEqual(["The office is in Lisbon."]);

  await window.press("Control+k");
  await window.type(id);
  await window.sees("The office is in Lisbon.", "[role=dialog]");
});
