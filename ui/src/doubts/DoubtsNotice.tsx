import "./doubts.css";
import { ListChecks } from "lucide-react";
import type { ReactNode } from "react";
import type { Doubt } from "../api/protocol";
import { formatList } from "../i18n/format";
import { Notice } from "../parts/Notice";
import { t } from "./text";

const ANSWERS_A_MINUTE = 12;

/** Says what there is to go through. Its child is the button that starts. */
export function DoubtsNotice({ doubts, children }: { doubts: Doubt[]; children: ReactNode }) {
  if (doubts.length === 0) return null;
  const counts = [...new Set(doubts.map(({ kind }) => kind))].map((kind) =>
    t.or(`count.${kind}`, kind, { count: doubts.filter((doubt) => doubt.kind === kind).length }),
  );
  return (
    <div className="doubts-notice">
      <Notice tone="attention" icon={ListChecks} title={t("worthALook", { count: doubts.length })} action={children}>
        {formatList(counts)}. {t("minutes", { count: Math.ceil(doubts.length / ANSWERS_A_MINUTE) })}
      </Notice>
    </div>
  );
}
