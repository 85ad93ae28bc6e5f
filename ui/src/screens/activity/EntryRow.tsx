import { actionLabel, codeNames } from "../../activity/describe";
import { t as logWords } from "../../activity/text";
import { role } from "../../api/connection";
import { useProjects, useRpc } from "../../api/hooks";
import type { AuditEntry } from "../../api/protocol";
import { common } from "../../i18n/common";
import { dotted, formatMoment } from "../../i18n/format";
import { actorName } from "../../memory/describe";
import { sessionName } from "../../memory/sessionName";
import { ROW_HEIGHT } from "../../parts/rowLayout";
import { Row } from "../../parts/RowList";
import { SafeText } from "../../parts/SafeText";
import { projectNameIn } from "../../project/names";

const QUOTED = 2;
const QUOTE_HEIGHT = 20;

/**
 * What was given or stored. Not for auditors: each text that they see is logged as a read, whose row would be quoted
 * in turn.
 */
function quotedOf({ action, memories }: AuditEntry): string[] {
  return role.get() === "owner" && (action === "read" || action === "write") ? memories.slice(0, QUOTED) : [];
}

export const heightOf = (entry: AuditEntry) => ROW_HEIGHT + quotedOf(entry).length * QUOTE_HEIGHT;

export function EntryRow({ entry, target }: { entry: AuditEntry; target: string | undefined }) {
  const { action, seq } = entry;
  const quoted = quotedOf(entry);
  const memories = useRpc("audit.get", quoted.length > 0 ? { seq } : undefined).data?.memories;
  const count = entry.memories.length;
  const codes = codeNames(entry);
  // Beside the name, a reason would read as if it were said of whoever acted.
  const reason = codes && (action === "hold" || action === "refuse") && logWords("because", { reasons: codes });
  const what = dotted(!reason && codes, (count > 0 || action === "read") && common("memories", { count }), target);
  return (
    <Row
      title={
        <>
          <strong>{actorName(entry.actor, entry.actor_name)}</strong>
          {what && ` · ${what}`}
        </>
      }
      badge={actionLabel(action)}
      facts={dotted(
        reason,
        projectNameIn(useProjects(), entry.project),
        entry.session_name && sessionName(entry.session_name),
      )}
      end={{ text: formatMoment(entry.at) }}
    >
      {quoted.map((id) => {
        const text = memories?.find((memory) => memory.id === id)?.text;
        return (
          <div key={id} className="row-quote muted">
            <span className="truncate">
              {text === undefined ? memories && logWords("erased") : <SafeText text={text} oneLine />}
            </span>
          </div>
        );
      })}
    </Row>
  );
}
