import type { Client } from "./client";
import { until } from "./webdriver";

/** What ChatGPT might remember of an invented person. */
const REMEMBERED = [
  "Name is Marta Oyelaran.",
  "Lives in Bristol.",
  "Lives in Leeds.",
  "Speaks English and Portuguese.",
  "Prefers short answers with bullet points.",
  "Prefers British spelling.",
  "Works as a landscape architect at a small firm.",
  "Is preparing a bid for a client's riverside park.",
  "Leads a team of four at work.",
  "Has a daughter named Ines, who is nine.",
  "Her husband Tom teaches chemistry.",
  "Has a greyhound called Biscuit.",
  "Is vegetarian and likes to cook Thai food.",
  "Drinks oat milk in her coffee.",
  "Plays the cello in an amateur orchestra.",
  "Enjoys hiking and wild swimming.",
  "Is planning a trip to Porto in May 2025.",
  "Prefers trains to flights when travelling.",
  "Has asthma and uses an inhaler.",
];

export async function stagePerson(owner: Client) {
  const { id } = await owner.call("import.start", {
    project: "Personal",
    product: "chatgpt",
    text: REMEMBERED.join("\n"),
  });
  await until("the import", async () => (await owner.call("import.status", { id })).state === "done");
}
