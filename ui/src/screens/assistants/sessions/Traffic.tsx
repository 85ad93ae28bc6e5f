import { useQuery } from "@tanstack/react-query";
import { actionLabel, codeNames } from "../../../activity/describe";
import { t as activity } from "../../../activity/text";
import { useRpc } from "../../../api/hooks";
import type { Action, AuditEntry } from "../../../api/protocol";
import { rpc } from "../../../api/rpc";
import { common } from "../../../i18n/common";
import { dotted, formatMoment } from "../../../i18n/format";
import { MentionLink } from "../../../memory/Origin";
import { navigate } from "../../../navigation/route";
import { Button } from "../../../parts/Button";
import { Section } from "../../../parts/layout";
import { t } from "./text";

const ENTRIES = 8;
const MEMORIES = 4;
const WRITES: Action[] = ["write", "hold", "refuse", "correct", "erase"];

/** The long-term memories that a session read and wrote. */
export function Traffic({ session }: { session: string }) {
  return (
    <>
      <Latest session={session} actions={["read"]} title={t("read")} empty={t("readNothing")} />
      <Latest session={session} actions={WRITES} title={t("wrote")} empty={t("wroteNothing")} />
      <div>
        <Button tone="link" onClick={() => navigate({ screen: "activity", activity: { session } })}>
          {t("allActivity")}
        </Button>
      </div>
    </>
  );
}

function Latest({
  session,
  actions,
  title,
  empty,
}: {
  session: string;
  actions: Action[];
  title: string;
  empty: string;
}) {
  const { data } = useQuery({
    queryKey: ["audit.list", session, actions],
    // Asked action by action, because a session's own checkpoints would crowd these out of any one page.
    async queryFn() {
      const pages = await Promise.all(
        actions.map((action) => rpc("audit.list", { session, action, limit: ENTRIES + 1 })),
      );
      return pages.flatMap(({ items }) => items).toSorted((a, b) => b.seq - a.seq);
    },
  });
  if (!data) return null;
  return (
    <Section title={title}>
      {data.length === 0 ? (
        <p className="muted">{empty}</p>
      ) : (
        <ol className="session-entries">
          {data.slice(0, ENTRIES).map((entry) => (
            <Entry key={entry.seq} entry={entry} />
          ))}
        </ol>
      )}
      {data.length > ENTRIES && <p className="hint">{t("latestOnly", { count: ENTRIES })}</p>}
    </Section>
  );
}

function Entry({ entry }: { entry: AuditEntry }) {
  const { seq, action, memories: ids } = entry;
  const memories = useRpc("audit.get", ids.length > 0 ? { seq } : undefined).data?.memories;
  return (
    <li>
      <span className="hint">
        {dotted(formatMoment(entry.at), action !== "read" && actionLabel(action).text, codeNames(entry))}
      </span>
      {action === "read" && ids.length === 0 && <span className="muted">{activity("nothingServed")}</span>}
      {memories?.slice(0, MEMORIES).map(({ id, text, project }) =>
        text === undefined || project === undefined ? (
          <span key={id} className="muted">
            {activity("erased")}
          </span>
        ) : (
          <MentionLink key={id} mention={{ id, text, project }} />
        ),
      )}
      {ids.length > MEMORIES && <span className="muted">{common("andMore", { count: ids.length - MEMORIES })}</span>}
    </li>
  );
}
