import { Users } from "lucide-react";
import type { ReactNode } from "react";
import { useProjects } from "../api/hooks";
import type { Trace } from "../api/protocol";
import { dotted } from "../i18n/format";
import { personName } from "../memory/describe";
import { words } from "../memory/text";
import { Badge } from "../parts/Badge";
import { SafeText } from "../parts/SafeText";
import { projectNameIn } from "../project/names";
import { t } from "./personText";
import { linkOf } from "./traces";

/** One place where a person was found: its words, what it is, and whom else it concerns. */
export function TraceText({ trace, children }: { trace: Trace; children?: ReactNode }) {
  const { holder, state, shared_with, ambiguous } = trace;
  return (
    <div className="grow">
      {children ?? <SafeText text={trace.text} />}
      <p className="hint">
        {dotted(
          holder === "memory" ? t.word("link", linkOf(trace)) : t.word("holder", holder),
          projectNameIn(useProjects(), trace.project),
          state && state !== "active" && words.word("state", state),
        )}
      </p>
      {shared_with.length > 0 && (
        <Badge tone="attention" icon={Users} text={t("alsoAbout", { names: shared_with.map(personName).join(", ") })} />
      )}
      {ambiguous && <Badge tone="attention" icon={Users} text={t("ambiguous")} />}
    </div>
  );
}

export function Tick({ text, checked, onChange }: { text: string; checked: boolean; onChange: (on: boolean) => void }) {
  return (
    <input
      type="checkbox"
      aria-label={t("isAbout", { text })}
      title={t("tickHint")}
      checked={checked}
      onChange={(event) => onChange(event.target.checked)}
    />
  );
}
