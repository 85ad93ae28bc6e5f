// What can be done to a line in place.
import { change } from "../../api/hooks";
import type { Memory, Written } from "../../api/protocol";
import { rpc } from "../../api/rpc";
import { undoOf } from "../../api/undo";
import { announce, deleteMemories } from "../../memory/commands";
import { reasonText } from "../../memory/reasonText";
import { toast } from "../../parts/toasts";
import { productName } from "../../products/names";
import { topicName } from "./describe";
import { t } from "./text";

/** Unlike `memory.confirm`, this also approves a line that waits. */
export async function confirmLine({ id }: Memory) {
  await announce(await change("about.settle", { right: [id] }), "didConfirm");
}

/** A pasted line is only archived at first, because the message to its product needs its words. */
export async function deleteLine({ id, product }: Memory, onGone: () => void) {
  if (!product) return deleteMemories({ ids: [id] }, 1, onGone);
  const reply = await change("about.settle", { wrong: [id] });
  toast(t("deletedHere", { name: productName(product) }), undoOf(reply));
  onGone();
}

export async function correctLine({ id, revision, product }: Memory, text: string): Promise<Written> {
  const written = await change("memory.correct", { id, revision, text });
  if (written.outcome === "duplicate" && written.id !== id) throw new Error(t("twin"));
  if (written.outcome === "held") toast(t("waitsInReview"), undoOf(written));
  if (written.outcome === "stored") {
    toast(product ? t("correctedHere", { name: productName(product) }) : t("corrected"), undoOf(written));
  }
  return written;
}

/** Without a topic, it becomes unfiled. */
export async function moveLine({ id, revision, project, category }: Memory, topic: string | undefined) {
  if (topic === category) return;
  const written = await change("memory.correct", { id, revision, category: topic ?? null });
  if (written.outcome === "refused") throw new Error(written.reasons.map(reasonText).join(" "));
  const { topics } = await rpc("about.get", { project });
  const shownUnder = topics.find(({ memories }) => memories.some((memory) => memory.id === id));
  const stays = shownUnder?.private && shownUnder.name !== topic;
  toast(t(stays ? "staysPrivate" : "moved", { topic: topicName(topic) }), undoOf(written));
}
