import { useState } from "react";
import { GuardedButton } from "../../actions/GuardedButton";
import { useIsOwner } from "../../api/connection";
import { change } from "../../api/hooks";
import type { Memory, Revision } from "../../api/protocol";
import { undoOf } from "../../api/undo";
import { dotted, formatMoment } from "../../i18n/format";
import { actorName } from "../describe";
import { reasonText } from "../reasonText";
import { words } from "../text";
import { Button } from "../../parts/Button";
import { Section } from "../../parts/layout";
import { SafeText, TextDiff } from "../../parts/SafeText";
import { toast, toastUnchanged } from "../../parts/toasts";
import { t } from "./text";

const SHOWN_AT_FIRST = 5;

export function History({ memory, revisions, editable }: { memory: Memory; revisions: Revision[]; editable: boolean }) {
  const mayRestore = useIsOwner() && editable;
  const [limit, setLimit] = useState(SHOWN_AT_FIRST);

  async function restore(to: number) {
    const written = await change("memory.restore", { id: memory.id, revision: memory.revision, to });
    if (written.outcome === "refused") throw new Error(written.reasons.map(reasonText).join(" "));
    if (written.outcome !== "duplicate") return toast(t("restored"), undoOf(written));
    if (written.id !== memory.id) throw new Error(t("twin"));
    toastUnchanged();
  }

  return (
    <Section title={t("history")}>
      <ol className="history">
        {revisions.slice(0, limit).map((revision, index) => {
          const before = revisions[index + 1];
          const fields = revision.fields.filter((field) => field !== "text").map((field) => words.word("field", field));
          return (
            <li key={revision.revision}>
              <p className="muted">
                {dotted(
                  formatMoment(revision.at),
                  t.word("revision", revision.change),
                  actorName(revision.actor, revision.actor_name),
                )}
              </p>
              {before && before.text !== revision.text && <TextDiff before={before.text} after={revision.text} />}
              {!before && index > 0 && <SafeText text={revision.text} />}
              {before && fields.length > 0 && <p>{t("alsoChanged", { fields: fields.join(", ") })}</p>}
              {index > 0 && mayRestore && (
                <GuardedButton tone="link" run={() => restore(revision.revision)}>
                  {t("restore")}
                </GuardedButton>
              )}
            </li>
          );
        })}
      </ol>
      {revisions.length > limit && (
        <Button tone="link" onClick={() => setLimit(Infinity)}>
          {t("olderRevisions", { count: revisions.length - limit })}
        </Button>
      )}
    </Section>
  );
}
