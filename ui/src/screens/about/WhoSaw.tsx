import { Eye } from "lucide-react";
import { runAction } from "../../actions/bindings";
import { actionName } from "../../actions/table";
import { useNoneConnected } from "../../agent/useNoneConnected";
import { useRpc } from "../../api/hooks";
import type { AuditEntry } from "../../api/protocol";
import { dayFromToday, startOfDay } from "../../lib/days";
import { actorName } from "../../memory/describe";
import { navigate } from "../../navigation/route";
import { Button } from "../../parts/Button";
import { Block } from "./Block";
import { t } from "./text";

const READS = 200;

function sentence(reader: string, reads: AuditEntry[]): string {
  const things = t("things", { count: new Set(reads.flatMap(({ memories }) => memories)).size });
  const chats = new Set(reads.flatMap(({ session }) => session ?? [])).size;
  const given = t("wasGiven", { name: actorName(reader, reads[0]?.actor_name), things });
  return chats > 0 ? `${given} ${t("inChats", { count: chats })}` : given;
}

export function WhoSaw() {
  const after = startOfDay(dayFromToday(-6)).toISOString();
  const log = useRpc("audit.list", { action: "read", after, names: true, limit: READS }).data;
  const nobodyConnected = useNoneConnected();
  if (!log) return null;
  const reads = log.items.filter(({ actor, memories }) => actor !== "owner" && memories.length > 0);
  const readers = [...new Set(reads.map(({ actor }) => actor))];
  return (
    <Block icon={<Eye />} title={t("whoSaw")} note={log.cursor && t("latestOnly", { count: READS })}>
      {readers.map((agent) => (
        <button
          key={agent}
          type="button"
          className="about-row"
          onClick={() => navigate({ screen: "activity", activity: { agent } })}
        >
          <span className="grow">
            {sentence(
              agent,
              reads.filter(({ actor }) => actor === agent),
            )}
          </span>{" "}
          <span className="hint">{t("seeWhich")}</span>
        </button>
      ))}
      {readers.length === 0 && <p className="about-note muted">{t("nobodySaw")}</p>}
      {nobodyConnected && (
        <Button tone="link" onClick={() => runAction("agent.create")}>
          {actionName("agent.create")}
        </Button>
      )}
    </Block>
  );
}
