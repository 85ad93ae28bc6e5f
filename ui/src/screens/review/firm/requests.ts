import { Building2, Clock, OctagonAlert } from "lucide-react";
import { useIsOwner } from "../../../api/connection";
import { useRpc } from "../../../api/hooks";
import type { FirmRequest } from "../../../api/protocol";
import { formatDate } from "../../../i18n/format";
import { daysFromToday } from "../../../lib/days";
import type { Label } from "../../../parts/Badge";
import { t } from "./text";

/** Unset until they have been read. If that fails, the rest of Review still works. */
export function useFirmRequests(): FirmRequest[] | undefined {
  const isOwner = useIsOwner();
  const { data, error } = useRpc("firm.list", isOwner ? {} : undefined);
  return data?.items ?? (error || !isOwner ? [] : undefined);
}

export const isRequest = (row: object): row is FirmRequest => "due_at" in row;

export const askedFor = ({ type }: FirmRequest): "erasure" | "access" => (type === "erasure" ? "erasure" : "access");

/** Missing once the person is erased here. A request may give only a number or an address. */
export const whoIn = ({ name, identifiers }: FirmRequest) => name ?? identifiers[0];

export function titleOf(request: FirmRequest): string {
  const name = whoIn(request);
  return name ? t(`title.${askedFor(request)}`, { name }) : t("titleErased");
}

export const fromFirm = (): Label => ({ text: t("from"), tone: "attention", icon: Building2 });

export function dueLabel({ due_at }: FirmRequest): Label {
  const [text, days] = [t("due", { day: formatDate(due_at) }), daysFromToday(new Date(due_at))];
  if (days < 0) return { text, tone: "danger", icon: OctagonAlert };
  return days < 7 ? { text, tone: "attention", icon: Clock } : { text };
}
