import { useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";
import { previousUnlessErased } from "../api/erasures";
import { hasKey } from "../api/errors";
import { change } from "../api/hooks";
import type { ErasureGround, Keep, Trace } from "../api/protocol";
import { rpc } from "../api/rpc";
import { deleteTranscripts, ErasedLines, TranscriptTicks } from "../files/erasure";
import { common } from "../i18n/common";
import { formatDate } from "../i18n/format";
import { useFirstSeen } from "../lib/useFirstSeen";
import { Capped } from "../parts/Capped";
import { openDialog } from "../parts/dialogs";
import { Excerpts } from "../parts/EraseDialog";
import { SelectField } from "../parts/fields";
import { FormDialog } from "../parts/FormDialog";
import { Notice } from "../parts/Notice";
import { Pending } from "../parts/Pending";
import { Cascade } from "./Cascade";
import { t } from "./erasureText";
import { IdentityWarning } from "./IdentityWarning";
import { distinctName } from "./namesakes";
import { ReceiptDialog } from "./Receipt";
import type { SubjectProps } from "./ReportDialog";
import { asksForErasure } from "./requests";
import { TraceText } from "./TraceText";

const GROUNDS: ErasureGround[] = [
  "request",
  "no_longer_needed",
  "consent_withdrawn",
  "objection",
  "unlawful",
  "legal_obligation",
  "child",
];

export function ErasePersonDialog({ subject, person, request, owesReport }: SubjectProps & { owesReport: boolean }) {
  const [ground, setGround] = useState<ErasureGround>(request?.type === "objection" ? "objection" : "request");
  const [keep, setKeep] = useState<Keep[]>([]);
  const [transcripts, setTranscripts] = useState<string[]>([]);
  const [changed, setChanged] = useState(false);
  // "static" keeps events from changing the list under the eyes of the person who is confirming it.
  const preview = useQuery({
    queryKey: ["erase-person", useId(), keep],
    queryFn: () => rpc("subject.erase", { subject, keep, dry_run: true }),
    staleTime: "static",
    placeholderData: previousUnlessErased,
  });
  const plan = preview.data;
  const [seen, see] = useFirstSeen(JSON.stringify(keep), preview.isPlaceholderData ? undefined : plan?.preview);
  const answered = request && !request.outcome && asksForErasure(request) ? request : undefined;

  async function erase() {
    const before = (await rpc("receipt.list", {})).items.map(({ id }) => id);
    try {
      const done = await change("subject.erase", {
        subject,
        keep,
        ground,
        request: answered?.id,
        expect: seen,
      });
      openDialog(<ReceiptDialog erased={done} earlier={before} />);
      await deleteTranscripts(plan, transcripts);
    } catch (error) {
      if (!hasKey(error, "preview_outdated")) throw error;
      see((await preview.refetch()).data?.preview);
      setChanged(true);
      return "stay";
    }
  }

  const undecided = plan?.traces?.filter(({ whose }) => whose === "undecided") ?? [];
  const goes = ({ id, whose }: Trace) => whose === "theirs" && keep.every((kept) => kept.id !== id);
  const sessions = plan?.traces?.filter((trace) => trace.holder === "session" && goes(trace)) ?? [];
  const whole = sessions.filter((session) => session.whole).length;
  // Nothing may go without being shown, even if the search did not list it.
  const traced = new Set(plan?.traces?.map(({ id }) => id));
  const besides = plan?.ids.filter((id) => !traced.has(id)).length ?? 0;
  return (
    <FormDialog
      title={t("title", { name: distinctName(person) })}
      size="wide"
      destroys
      submitLabel={t("confirm")}
      canSubmit={!!plan && !preview.isFetching && !preview.isError}
      onSubmit={erase}
    >
      {changed && (
        <Notice tone="attention" alert>
          {common("erase.changed")}
        </Notice>
      )}
      <IdentityWarning request={request} />
      {owesReport && <Notice tone="attention">{t("reportFirst")}</Notice>}
      {/* The focus starts here and not on the button, so that a stray Enter erases nothing. */}
      <div className="erasure-summary" tabIndex={-1} data-autofocus role="status">
        {plan && (
          <strong>{common(plan.erased > 0 ? "erase.summary" : "erase.nothing", { count: plan.erased })} </strong>
        )}
        {whole > 0 && <strong>{common("erase.sessions", { count: whole })} </strong>}
        {sessions.length > whole && <strong>{t("fromSessions", { count: sessions.length - whole })} </strong>}
        {t("reach")} {answered && t("closes", { day: formatDate(answered.received_at) })}
      </div>
      {undecided.length > 0 && (
        <Notice tone="attention" title={t("undecided", { count: undecided.length })}>
          {t(answered ? "undecidedLeavesPartly" : "undecidedText")}
        </Notice>
      )}
      {!!plan?.in_backups && <Notice>{common("erase.inBackups", { count: plan.in_backups })}</Notice>}
      <SelectField
        label={t("ground")}
        options={GROUNDS.map((value) => ({ value, label: t(`ground.${value}`) }))}
        value={ground}
        onChange={setGround}
      />
      {plan ? <Cascade plan={plan} keep={keep} onKeep={setKeep} /> : <Pending error={preview.error} />}
      {undecided.length > 0 && (
        <>
          <h3>{t("undecidedList")}</h3>
          <ul className="excerpts traces" data-group="undecided">
            <Capped items={undecided} first={10}>
              {(trace) => (
                <li key={trace.id}>
                  <TraceText trace={trace} />
                </li>
              )}
            </Capped>
          </ul>
        </>
      )}
      {besides > 0 && (
        <>
          <h3>{common("erase.derived")}</h3>
          <Excerpts mentions={plan?.details?.derived.filter(({ id }) => !traced.has(id)) ?? []} total={besides} />
        </>
      )}
      {plan && (
        <>
          <ErasedLines plan={plan} />
          <TranscriptTicks plan={plan} ticked={transcripts} onChange={setTranscripts} />
        </>
      )}
    </FormDialog>
  );
}
