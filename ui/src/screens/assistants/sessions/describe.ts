import { CircleDot, Hourglass } from "lucide-react";
import type { Session } from "../../../api/protocol";
import type { Label } from "../../../parts/Badge";
import { t } from "./text";

export function stateLabel({ closed_at, open_approvals: count }: Session): Label {
  if (closed_at) return { text: t("closed") };
  if (count > 0) return { text: t("waiting", { count }), tone: "attention", icon: Hourglass };
  return { text: t("open"), icon: CircleDot };
}
