// What a person's erasure shows around its tree.
import type { Erased, Keep, Trace } from "../api/protocol";
import { ErasedLines, TranscriptTicks } from "../files/erasure";
import { common } from "../i18n/common";
import { Excerpts } from "../parts/EraseDialog";
import { Notice } from "../parts/Notice";
import { t } from "./erasureText";

export function ErasureCounts({ plan, keep }: { plan: Erased; keep: Keep[] }) {
  const goes = ({ id, whose }: Trace) => whose === "theirs" && keep.every((kept) => kept.id !== id);
  const sessions = plan.traces?.filter((trace) => trace.holder === "session" && goes(trace)) ?? [];
  const whole = sessions.filter((session) => session.whole).length;
  return (
    <>
      <strong>{common(plan.erased > 0 ? "erase.summary" : "erase.nothing", { count: plan.erased })} </strong>
      {whole > 0 && <strong>{common("erase.sessions", { count: whole })} </strong>}
      {sessions.length > whole && <strong>{t("fromSessions", { count: sessions.length - whole })} </strong>}
    </>
  );
}

interface Props {
  plan: Erased;
  /** The paths that are ticked. */
  transcripts: string[];
  onTranscripts: (ticked: string[]) => void;
}

/** Nothing may go without being shown, even if the search did not list it. */
export function AlsoErased({ plan, transcripts, onTranscripts }: Props) {
  const traced = new Set(plan.traces?.map(({ id }) => id));
  const besides = plan.ids.filter((id) => !traced.has(id)).length;
  return (
    <>
      {besides > 0 && (
        <>
          <h3>{common("erase.derived")}</h3>
          <Excerpts mentions={plan.details?.derived.filter(({ id }) => !traced.has(id)) ?? []} total={besides} />
        </>
      )}
      {!!plan.collected_reports && (
        <Notice tone="attention">{t("collectedReports", { count: plan.collected_reports })}</Notice>
      )}
      <ErasedLines plan={plan} />
      <TranscriptTicks plan={plan} ticked={transcripts} onChange={onTranscripts} />
    </>
  );
}
