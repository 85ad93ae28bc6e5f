import { OctagonAlert } from "lucide-react";
import type { Memory, ReviewItem } from "../../api/protocol";
import { formatDate, formatEnd, formatPercent } from "../../i18n/format";
import { keysOf } from "../../lib/collections";
import { reveal } from "../../lib/text";
import { actorName, personName } from "../../memory/describe";
import { reasonNames } from "../../memory/reasonText";
import { words } from "../../memory/text";
import type { Label } from "../../parts/Badge";
import { productName } from "../../products/names";
import { t } from "./text";

/** What is being asked, which is finer than the item's type. */
export function questionOf({ type, reasons, proposed, current }: ReviewItem) {
  if (reasons.some(({ rule }) => rule === "about_others")) return "about_others";
  if (type === "recheck" && reasons.some(({ rule }) => rule === "back_in_file")) return "back_in_file";
  if (type === "contradiction" && reasons.some(({ rule }) => rule === "same_key")) {
    // Both stay in force when the agent that wrote one was not allowed to see the other.
    return [proposed, ...current].some(({ state }) => state === "superseded") ? "same_key" : "rivals";
  }
  if (type === "contradiction" && reasons.every(({ rule }) => rule === "near_duplicate")) return "near_duplicate";
  return type === "write" && proposed.source.type === "summary" && proposed.derived_from.length > 0 ? "summary" : type;
}

/** Paused apart from this item, so that approving does not resume it. */
export const staysPaused = ({ type, proposed }: ReviewItem) =>
  proposed.paused && (type === "write" || type === "conflict" || type === "edit");

/** What its answers do. */
export function effectOf(item: ReviewItem): string {
  const question = questionOf(item);
  const effect = t.or(`effect.${question === "rivals" ? "contradiction" : question}`, "");
  if (!staysPaused(item)) return effect;
  return item.type === "write" ? t("effect.paused") : `${effect} ${t("effect.staysPaused")}`;
}

/** Whose words these are. The owner starts a paste or an import, but did not write what is in it. */
export function senderOf({ type, actor, actor_name, proposed }: ReviewItem): { id: string; name: string } {
  const isPassedOn = (actor === "owner" || actor === "import") && type !== "edit" && type !== "forget";
  if (!isPassedOn) return { id: actor, name: actorName(actor, actor_name) };
  const { product, author, author_name } = proposed;
  return product ? { id: product, name: productName(product) } : { id: author, name: actorName(author, author_name) };
}

/** "from …", inside a sentence. */
export function fromWhom(items: ReviewItem[]): string {
  const [sender, ...others] = items.map(senderOf);
  if (!sender || others.some(({ id }) => id !== sender.id)) return t("like.fromSeveral");
  if (sender.id === "owner") return t("like.fromYou");
  return sender.id === "import" ? t("like.fromImport") : t("like.from", { name: sender.name });
}

/** How many memories it lists. Any other item is about one. */
export const sizeOf = ({ type, memories }: ReviewItem) => (type === "due" || type === "rules" ? memories.length : 1);

export const batchTitle = ({ parts = [] }: ReviewItem) => t("batch.row", { count: parts.length });

/** A batch's proposals, or else the item itself. */
export const partsOf = (item: ReviewItem) => item.parts ?? [item];

export const isTidied = (item: ReviewItem) => item.reasons.some(({ rule }) => rule === "tidied");

/** Those that can be decided with it, itself included. Two items that both lack a `like` are not alike. */
export const likeItems = ({ like }: ReviewItem, items: ReviewItem[]) =>
  like ? items.filter((other) => other.like === like) : [];

export const allDue = (items: ReviewItem[]) => items.every((item) => questionOf(item) === "due");

/** The main reason, in a few words. */
export function reviewLabel({ group, reasons, proposed }: ReviewItem): Label {
  if (group === "suspicious") {
    const text = proposed.source.type === "external" ? t("outsideOrders") : t("group.suspicious");
    return { text, tone: "danger", icon: OctagonAlert };
  }
  const sensitive = reasons.find(({ code }) => code === "sensitive")?.rule;
  if (group === "sensitive" && sensitive) return { text: reasonNames.word("sensitive", sensitive), tone: "attention" };
  if (reasons.some(({ rule }) => rule === "confirmed")) return { text: t("conflictsConfirmed"), tone: "attention" };
  const own = t.or(`label.${reasons[0]?.rule}`, "");
  if (own) return { text: own, tone: group === "due" || reasons[0]?.rule === "tidied" ? "neutral" : "attention" };
  const code = group === "conflicts" ? "conflict" : reasons[0]?.code;
  return {
    text: code ? reasonNames.word("code", code) : t.word("group", group),
    tone: group === "due" ? "neutral" : "attention",
  };
}

const date = (time: string | undefined) => time && formatDate(time);
const share = (value: number | undefined) => (value === undefined ? undefined : formatPercent(value));

const FIELDS = {
  kind: (memory: Memory) => words.word("kind", memory.kind),
  source: (memory: Memory) => words.word("source", memory.source.type),
  reference: (memory: Memory) => memory.source.ref,
  category: (memory: Memory) => memory.category,
  tags: (memory: Memory) => memory.tags.join(", "),
  subjects: (memory: Memory) => memory.subjects.map(personName).join(", "),
  key: (memory: Memory) => memory.key,
  purpose: (memory: Memory) => memory.purpose,
  confidence: (memory: Memory) => share(memory.confidence),
  importance: (memory: Memory) => share(memory.importance),
  observed_at: (memory: Memory) => date(memory.observed_at),
  valid_until: (memory: Memory) => memory.valid_until && formatEnd(memory.valid_until),
  expires_at: (memory: Memory) => date(memory.expires_at),
};

/** What an edit changes besides the text, so that nothing is approved unseen. */
export function changedFields(before: Memory, after: Memory) {
  return keysOf(FIELDS).flatMap((field) => {
    const [was, becomes] = [before, after].map((memory) => reveal(FIELDS[field](memory) || words("none")));
    return was === becomes ? [] : [{ name: words.word("field", field), was, becomes }];
  });
}
