import { useState } from "react";
import { GuardedButton } from "../actions/GuardedButton";
import { useRpc } from "../api/hooks";
import type { LeftOutFor, OfficeRequest } from "../api/protocol";
import { rpc } from "../api/rpc";
import { common } from "../i18n/common";
import { formatList } from "../i18n/format";
import { personName } from "../memory/describe";
import { Section } from "../parts/layout";
import { Notice } from "../parts/Notice";
import { SafeText } from "../parts/SafeText";
import type { LeaveOut } from "../privacy/Omissions";
import { ReportDraftDialog } from "../privacy/ReportDraftDialog";
import { t as reportWords } from "../privacy/reportText";
import { t as requestWords } from "../privacy/requestText";
import { t as rulings } from "../privacy/rulingText";
import { useReportDraft } from "../privacy/useReportDraft";
import { t } from "./text";

const NAMED = 5;

function namesOfMissing(asked: OfficeRequest | undefined): string {
  const missing = asked?.computers.filter(({ standing }) => standing === "silent" || standing === "declined") ?? [];
  const names = missing.map(({ name }) => name);
  if (names.length <= NAMED + 1) return formatList(names);
  return `${names.slice(0, NAMED).join(", ")} ${common("andMore", { count: names.length - NAMED })}`;
}

/** One access report from all the answers to a request. */
export function MergedReportDialog({ id }: { id: string }) {
  const asked = useRpc("office.get", {}).data?.requests.find((own) => own.id === id);
  const request = useRpc("request.list", {}).data?.items.find((entry) => entry.id === asked?.request);
  const [omitted, setOmitted] = useState<{ id: string; left_out: LeftOutFor; text: string }[]>([]);
  const leave_out = omitted.map(({ id, left_out }) => ({ id, left_out }));
  const draft = useReportDraft(
    async (params) => (await rpc("office.report", { id, leave_out, ...params })).report,
    leave_out,
  );
  const { report } = draft;

  const leaveOut: LeaveOut = async (memory, left_out) => {
    const others = omitted.filter((own) => own.id !== memory);
    const text = report?.memories.find((own) => own.id === memory)?.text ?? "";
    setOmitted(left_out ? [...others, { id: memory, left_out, text }] : others);
  };

  const notice = !!report?.unanswered && (
    <Notice tone="attention" title={t("missing", { count: report.unanswered })}>
      {t("missingText", { names: namesOfMissing(asked) })}
    </Notice>
  );
  const name = asked?.subject ? personName(asked.subject) : asked ? requestWords("erasedPerson") : "…";
  return (
    <ReportDraftDialog name={name} request={request} draft={draft} leaveOut={leaveOut} notice={notice}>
      {/* Once the answers are erased there is no report, and these texts must not outlast it. */}
      {report && omitted.length > 0 && (
        <Section title={t("leftOut")}>
          <p className="hint">{t("leftOutHint")}</p>
          <ul className="excerpts traces" data-group="omissions">
            {omitted.map(({ id, left_out, text }) => (
              <li key={id}>
                <div className="grow">
                  <SafeText text={text} />
                  <p className="hint">{rulings("leftOut", { reason: rulings(`reason.${left_out}`) })}</p>
                </div>
                <GuardedButton
                  aria-label={rulings("on", { ruling: reportWords("putBack"), text })}
                  run={() => leaveOut(id, undefined)}
                >
                  {reportWords("putBack")}
                </GuardedButton>
              </li>
            ))}
          </ul>
        </Section>
      )}
    </ReportDraftDialog>
  );
}
