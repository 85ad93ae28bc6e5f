import { EyeOff, Users } from "lucide-react";
import type { ReactNode } from "react";
import { useProjects } from "../api/hooks";
import type { Trace } from "../api/protocol";
import { dotted } from "../i18n/format";
import { personName } from "../memory/describe";
import { words } from "../memory/text";
import { Badge } from "../parts/Badge";
import { Capped } from "../parts/Capped";
import { SafeText } from "../parts/SafeText";
import { projectNameIn } from "../project/names";
import { t } from "./personText";
import { t as rulings } from "./rulingText";
import { linkOf } from "./traces";

interface Props {
  trace: Trace;
  /** Without a session's notes. */
  brief?: boolean;
  children?: ReactNode;
}

/** One place where a person was found: its words, what it is, and whom else it concerns. */
export function TraceText({ trace, brief, children }: Props) {
  const { holder, state, shared_with, ambiguous, kept, whose, ruled, left_out, notes = [] } = trace;
  return (
    <div className="grow">
      {children ?? <SafeText text={trace.text} />}
      <p className="hint">
        {dotted(
          holder === "memory" ? t.word("link", linkOf(trace)) : t.word("holder", holder),
          projectNameIn(useProjects(), trace.project),
          state && state !== "active" && words.word("state", state),
          holder === "session" && t(trace.whole ? "wholeSession" : "partOfSession"),
          kept && t("keptForDuty"),
          ruled && !left_out && rulings.word("ruled", whose),
          ruled === false && rulings("follows"),
        )}
      </p>
      {!brief && notes.length > 0 && (
        <ul className="session-notes" aria-label={t("notes")}>
          <Capped items={[...notes.entries()]} first={5}>
            {([index, note]) => (
              <li key={index}>
                <SafeText text={note} />
              </li>
            )}
          </Capped>
        </ul>
      )}
      {left_out && <Badge icon={EyeOff} text={rulings("leftOut", { reason: rulings.word("reason", left_out) })} />}
      {shared_with.length > 0 && (
        <Badge tone="attention" icon={Users} text={t("alsoAbout", { names: shared_with.map(personName).join(", ") })} />
      )}
      {ambiguous && whose === "undecided" && <Badge tone="attention" icon={Users} text={t("ambiguous")} />}
    </div>
  );
}
