// Why and when a memory ends. Ending only stops agents from getting it: nothing but `purge_at` speaks of deleting.
import { Clock } from "lucide-react";
import type { Memory } from "../api/protocol";
import { catalogue } from "../i18n/catalogue";
import { formatAhead, formatDaysAhead } from "../i18n/format";
import { DAY } from "../lib/days";
import type { Label } from "../parts/Badge";
import { words } from "./text";

/** What the service counts as "expiring". */
export const SOON = 14 * DAY;

export const lifetime = catalogue("lifetime", {
  "ends.unused": ["Ends {{when}} if unused", "Endet ungenutzt {{when}}"],
  "ends.outside": ["Ends {{when}}, even if used", "Veraltet {{when}}"],
  "ends.chosen": ["Ends {{when}}, as set", "Endet planmäßig {{when}}"],
  "ends.retention": ["Retention ends {{when}}", "Frist endet {{when}}"],
  "ended.unused": ["Expired: not used", "Abgelaufen: ungenutzt"],
  "ended.outside": ["Expired: too old", "Abgelaufen: zu alt"],
  "ended.chosen": ["Expired as set", "Planmäßig abgelaufen"],
  "ended.retention": ["Retention over", "Frist vorbei"],
  thenDeleted: ["{{state}}, deleted {{when}}", "{{state}}, Löschung {{when}}"],
  stays: ["Stays, review {{when}}", "Bleibt, Prüfung {{when}}"],
  title: ["How long it stays", "Wie lange sie bleibt"],
  ends: ["Ends", "Endet"],
  ended: ["Ended", "Endete"],
  noEnd: ["Not by itself", "Nicht von selbst"],
  "why.unused": [
    "If unused until then. Each use moves this date. Assistants then no longer get it, and you can bring it back.",
    "Falls bis dahin ungenutzt. Jede Nutzung verschiebt das Datum. Danach erhalten Assistenten sie nicht mehr, und Sie können sie zurückholen.",
  ],
  "why.outside": [
    "Outside content ends even if it is used. Assistants then no longer get it, and you can bring it back.",
    "Fremdinhalte enden auch, wenn sie genutzt werden. Danach erhalten Assistenten sie nicht mehr, und Sie können sie zurückholen.",
  ],
  "why.chosen": [
    "This date was set for it. Assistants then no longer get it.",
    "Dieses Datum wurde für sie festgelegt. Danach erhalten Assistenten sie nicht mehr.",
  ],
  "why.retention": [
    "Its retention period ends then, whether it is used or not.",
    "Dann endet ihre Aufbewahrungsfrist, ob sie genutzt wird oder nicht.",
  ],
  "over.unused": [
    "It was not used for a long time, so assistants no longer get it.",
    "Sie wurde lange nicht genutzt, deshalb erhalten Assistenten sie nicht mehr.",
  ],
  "over.outside": [
    "Outside content lasts only for a while, so assistants no longer get it.",
    "Fremdinhalte gelten nur eine Zeit lang, deshalb erhalten Assistenten sie nicht mehr.",
  ],
  "over.chosen": [
    "The date that was set for it has passed, so assistants no longer get it.",
    "Das festgelegte Datum ist verstrichen, deshalb erhalten Assistenten sie nicht mehr.",
  ],
  "over.retention": [
    "Its retention period is over, so assistants no longer get it. Only a longer period brings it back.",
    "Ihre Aufbewahrungsfrist ist vorbei, deshalb erhalten Assistenten sie nicht mehr. Nur eine längere Frist holt sie zurück.",
  ],
  setDate: ["Date set", "Festgelegt"],
  deleted: ["Deleted", "Löschung"],
  deletedHint: [
    "For good. Days on which Mempane does not run put this off.",
    "Endgültig. Tage, an denen Mempane nicht läuft, schieben das auf.",
  ],
  reviewHint: [
    "You are asked whether it is still true. That ends nothing.",
    "Sie werden gefragt, ob sie noch stimmt. Dadurch endet nichts.",
  ],
});

/** For a row. */
export function endLabel({ state, expires_at, expiry, review_at, overdue, purge_at }: Memory): Label | undefined {
  const left = expires_at ? Date.parse(expires_at) - Date.now() : Infinity;
  if (state !== "active" || left <= 0) {
    const expired = state === "active" || state === "expired";
    const name = expired ? lifetime.or(`ended.${expiry}`, words("state.expired")) : words.word("state", state);
    if (!purge_at) return { text: name, tone: state === "pending" ? "attention" : "neutral" };
    return { text: lifetime("thenDeleted", { state: name, when: formatDaysAhead(purge_at) }), tone: "attention" };
  }
  if (overdue && left >= SOON) return { text: words("overdue"), tone: "attention", icon: Clock };
  if (!expires_at) return review_at ? { text: lifetime("stays", { when: formatAhead(review_at) }) } : undefined;
  const when = formatAhead(expires_at);
  const text = lifetime.or(`ends.${expiry}`, words("expires", { when }), { when });
  return left < SOON ? { text, tone: "attention", icon: Clock } : { text };
}
