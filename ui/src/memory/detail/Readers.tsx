import type { MemoryDetails } from "../../api/protocol";
import { dotted, formatMoment, formatNumber } from "../../i18n/format";
import { actorName } from "../describe";
import { sessionName } from "../sessionName";
import { words } from "../text";
import { navigate } from "../../navigation/route";
import { Button } from "../../parts/Button";
import { Fact, Facts, Section } from "../../parts/layout";
import { t } from "./text";

export function Readers({ details: { memory, readers, recent_reads, reads_by_day } }: { details: MemoryDetails }) {
  const count = reads_by_day.reduce((sum, reads) => sum + reads, 0);
  const most = Math.max(...reads_by_day);
  // Nothing counts how often a client reads its own file.
  const [notLately, never] = memory.file
    ? (["notHandedOut", "neverHandedOut"] as const)
    : (["notGiven", "neverGiven"] as const);
  const title = count > 0 ? t("given", { count }) : readers.length > 0 ? t(notLately) : words(never);
  const showActivity = () => navigate({ screen: "activity", activity: { memory: memory.id } });
  return (
    <Section
      title={title}
      action={
        <Button tone="link" onClick={showActivity}>
          {t("activity")}
        </Button>
      }
    >
      {count > 0 && (
        <div className="reads-chart" role="img" aria-label={`${t("chart")}: ${reads_by_day.join(", ")}`}>
          {reads_by_day.map((reads, day) => (
            <span key={day} data-none={reads === 0 || undefined} style={{ height: `${(100 * reads) / most}%` }} />
          ))}
        </div>
      )}
      {readers.length > 0 && (
        <Facts>
          {recent_reads.slice(0, 3).map(({ at, agent, agent_name, session }, index) => (
            <Fact key={index} name={formatMoment(at)}>
              {dotted(actorName(agent, agent_name), session && sessionName(session))}
            </Fact>
          ))}
          <Fact name={t("readers")}>
            {readers
              .map(({ agent, agent_name, reads }) => `${actorName(agent, agent_name)} (${formatNumber(reads)}×)`)
              .join(", ")}
          </Fact>
        </Facts>
      )}
    </Section>
  );
}
