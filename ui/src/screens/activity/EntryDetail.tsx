import { actionLabel, codeNames } from "../../activity/describe";
import { t as logWords } from "../../activity/text";
import { useProjects, useRpc } from "../../api/hooks";
import type { AuditedMemory, AuditEntry, AuditList } from "../../api/protocol";
import { common } from "../../i18n/common";
import { dotted, formatInstant } from "../../i18n/format";
import { actorName } from "../../memory/describe";
import { sessionName } from "../../memory/sessionName";
import { navigate } from "../../navigation/route";
import { Badge } from "../../parts/Badge";
import { Button } from "../../parts/Button";
import { Fact, Facts, Section } from "../../parts/layout";
import { SafeText } from "../../parts/SafeText";
import { projectNameIn } from "../../project/names";
import { t } from "./text";

interface Props {
  entry: AuditEntry;
  target: string | undefined;
  onFilter: (filter: AuditList) => void;
}

export function EntryDetail({ entry, target, onFilter }: Props) {
  const { action, actor, session, session_name } = entry;
  const memories = useRpc("audit.get", entry.memories.length > 0 ? { seq: entry.seq, names: true } : undefined).data
    ?.memories;
  const project = projectNameIn(useProjects(), entry.project);
  const isRead = action === "read";
  return (
    <>
      <div className="badges">
        <Badge {...actionLabel(action)} />
        {project && <Badge text={project} />}
      </div>
      <Facts>
        <Fact name={t("who")}>
          <Button tone="link" onClick={() => onFilter({ agent: actor })}>
            {actorName(actor, entry.actor_name)}
          </Button>
        </Fact>
        <Fact name={t("when")}>{formatInstant(entry.at)}</Fact>
        <Fact name={common("session")}>
          {session_name && (
            <Button tone="link" onClick={() => onFilter({ session })}>
              {sessionName(session_name)}
            </Button>
          )}
        </Fact>
        <Fact name={t(action === "hold" || action === "refuse" ? "why" : "how")}>{codeNames(entry)}</Fact>
        <Fact name={t("concerns")}>{target}</Fact>
        <Fact name={t("entry")}>{entry.seq}</Fact>
      </Facts>
      {action === "refuse" && <p className="muted">{t("refusedText")}</p>}
      {isRead && entry.memories.length === 0 && <p className="muted">{logWords("nothingServed")}</p>}
      {memories && (
        <Section title={t(isRead ? "served" : "touched")}>
          <ol className="served">
            {memories.map((memory, index) => (
              <Served key={index} memory={memory} />
            ))}
          </ol>
          {entry.memories.length > memories.length && (
            <p className="muted">{common("andMore", { count: entry.memories.length - memories.length })}</p>
          )}
        </Section>
      )}
    </>
  );
}

/** The text as it was then, which is what explains what the agent did. */
function Served({ memory: { id, text, project, revision, current_revision } }: { memory: AuditedMemory }) {
  if (text === undefined) return <li className="muted">{logWords("erased")}</li>;
  return (
    <li>
      <div className="grow">
        <SafeText text={text} />
        <Button tone="link" onClick={() => navigate({ screen: "memories", project, memory: id })}>
          {dotted(t("revision", { revision }), (current_revision ?? revision) > revision && t("changedSince"))}
        </Button>
      </div>
    </li>
  );
}
