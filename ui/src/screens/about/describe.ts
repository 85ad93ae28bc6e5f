// What a line says beside its text, in as few words as will do.
import type { About, Memory } from "../../api/protocol";
import { t as doubtWords } from "../../doubts/text";
import { locale } from "../../i18n/catalogue";
import { common } from "../../i18n/common";
import { roughly } from "../../lib/days";
import { reveal } from "../../lib/text";
import { categoryName } from "../../memory/categories";
import { actorName, sourceLabel, withheldLabel } from "../../memory/describe";
import { SOON } from "../../memory/lifetime";
import type { Label } from "../../parts/Badge";
import { productName } from "../../products/names";
import { t } from "./text";

export const topicName = (stored: string | undefined) => (stored ? reveal(categoryName(stored)) : t("unfiled"));

export const linesOf = ({ topics }: About) => topics.flatMap(({ memories }) => memories);

/** The product or assistant that it came from. */
export function assistantOf({ product, author, author_name }: Memory): string | undefined {
  if (product) return productName(product);
  return author_name && author !== "owner" && author !== "import" ? actorName(author, author_name) : undefined;
}

export function shortSource(memory: Memory): string {
  const name = assistantOf(memory);
  if (name) return memory.source.type === "inferred" && !memory.confirmed ? t("guessOf", { name }) : name;
  return memory.author === "owner" ? common("you") : sourceLabel({ ...memory, confirmed: false }).text;
}

const timeLeft = (end: string) => Math.max(60_000, Date.parse(end) - Date.now());

export function shortEnd({ expires_at }: Memory): string {
  if (!expires_at) return t("stays");
  const [count, unit] = roughly(timeLeft(expires_at));
  return t("left", { time: count.toLocaleString(locale.get(), { style: "unit", unit, unitDisplay: "long" }) });
}

/** What matters more than its end. */
export function markOf(memory: Memory, { doubts }: About): Label | undefined {
  const kind = doubts.find(({ memories }) => memories.some(({ id }) => id === memory.id))?.kind;
  const attention = (text: string): Label => ({ text, tone: "attention" });
  if (memory.paused || memory.withheld === "restricted" || memory.withheld === "policy")
    return withheldLabel(memory, false);
  if (kind === "disagrees" || kind === "passed") return attention(doubtWords(`mark.${kind}`));
  if (memory.state === "pending") return attention(doubtWords("mark.waiting"));
  if (memory.expires_at && timeLeft(memory.expires_at) < SOON) return attention(shortEnd(memory));
  if (memory.passed) return { text: doubtWords("mark.passed") };
  return memory.confirmed && !memory.expires_at ? { text: t("confirmed"), tone: "good" } : undefined;
}
