import { useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";
import { previousUnlessErased } from "../api/erasures";
import { hasKey } from "../api/errors";
import { change } from "../api/hooks";
import type { ErasureGround, Keep } from "../api/protocol";
import { rpc } from "../api/rpc";
import { deleteTranscripts } from "../files/erasure";
import { common } from "../i18n/common";
import { formatDate } from "../i18n/format";
import { useFirstSeen } from "../lib/useFirstSeen";
import { Capped } from "../parts/Capped";
import { openDialog } from "../parts/dialogs";
import { SelectField } from "../parts/fields";
import { FormDialog } from "../parts/FormDialog";
import { Notice } from "../parts/Notice";
import { Pending } from "../parts/Pending";
import { Cascade } from "./Cascade";
import { AlsoErased, ErasureCounts } from "./ErasurePlan";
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
        {plan && <ErasureCounts plan={plan} keep={keep} />}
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
      {plan && <AlsoErased plan={plan} transcripts={transcripts} onTranscripts={setTranscripts} />}
    </FormDialog>
  );
}
