import type { Client } from "./client";

export const TIDY = {
  filed: "Parcels leave at noon.",
  old: "The warehouse is in Lisbon.",
  current: "Stock moved to Porto in spring.",
  details: ["The logo is green.", "Headings are set in Inter."],
  summary: "The brand has a green logo and Inter headings.",
};

/** Five memories, and a batch with one proposal of each type. */
export async function stageTidying(agent: Client, project: string) {
  const write = async (text: string) => (await agent.call("memory.write", { project, text })).id ?? "";
  await agent.call("tidy.propose", {
    project,
    categories: [{ id: await write(TIDY.filed), category: "Decisions" }],
    outdated: [{ id: await write(TIDY.old), by: await write(TIDY.current) }],
    summaries: [{ text: TIDY.summary, of: await Promise.all(TIDY.details.map(write)) }],
  });
}
