import { useState } from "react";
import { change, useRpc } from "../api/hooks";
import type { PersonRecord, PersonRef, PrivacyRequest } from "../api/protocol";
import { rpc } from "../api/rpc";
import { distinctName } from "./namesakes";
import { type LeaveOut, Omissions } from "./Omissions";
import { ReportDraftDialog } from "./ReportDraftDialog";
import { useReportDraft } from "./useReportDraft";

export interface SubjectProps {
  subject: PersonRef;
  person: PersonRecord;
  request: PrivacyRequest | undefined;
}

export function ReportDialog({ subject, person, request }: SubjectProps) {
  const [rulingsMade, setRulingsMade] = useState(0);
  const draft = useReportDraft((params) => rpc("subject.export", { subject, ...params }), rulingsMade);
  const traces = useRpc("subject.find", { subject }).data?.traces ?? [];

  const leaveOut: LeaveOut = async (id, left_out) => {
    await change("subject.rule", { subject, rulings: [{ id, whose: "theirs", left_out }] });
    setRulingsMade((count) => count + 1);
  };

  return (
    <ReportDraftDialog name={distinctName(person)} request={request} draft={draft} leaveOut={leaveOut}>
      <Omissions traces={traces} leaveOut={leaveOut} />
    </ReportDraftDialog>
  );
}
