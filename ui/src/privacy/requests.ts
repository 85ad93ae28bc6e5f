import { Check, Clock, OctagonAlert } from "lucide-react";
import type { PrivacyRequest } from "../api/protocol";
import { formatAhead } from "../i18n/format";
import { DAY, dayFromToday, type LocalDay, localDay, startOfDay } from "../lib/days";
import { personName } from "../memory/describe";
import type { Label } from "../parts/Badge";
import { t } from "./requestText";

export const requester = ({ subject }: PrivacyRequest) => (subject ? personName(subject) : t("erasedPerson"));

export const asksForReport = ({ type }: PrivacyRequest) => type === "access" || type === "portability";

export const asksForErasure = ({ type }: PrivacyRequest) => type === "erasure" || type === "objection";

export function standing({ outcome, overdue, deadline }: PrivacyRequest): Label {
  if (outcome === "fulfilled") return { text: t("outcome.fulfilled"), tone: "good", icon: Check };
  if (outcome) return { text: t.word("outcome", outcome), tone: "neutral" };
  if (overdue) return { text: t("overdue"), tone: "danger", icon: OctagonAlert };
  // A deadline is a whole day, whatever time of day the request came in.
  const days = Math.round(
    (startOfDay(localDay(new Date(deadline))).getTime() - startOfDay(dayFromToday(0)).getTime()) / DAY,
  );
  const text =
    days > 0 ? t("due", { when: formatAhead(new Date(Date.now() + days * DAY).toISOString()) }) : t("dueToday");
  return days < 7 ? { text, tone: "attention", icon: Clock } : { text };
}

/** Noon, which every local day has; today it is the present, which is never in the future. */
export const receivedAt = (day: LocalDay) =>
  (day === dayFromToday(0) ? new Date() : new Date(`${day}T12:00:00`)).toISOString();
