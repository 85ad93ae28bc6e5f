import "./privacy.css";
import type { ReactNode } from "react";
import { useIsOwner } from "../api/connection";
import { change } from "../api/hooks";
import type { PrivacyRequest } from "../api/protocol";
import { common } from "../i18n/common";
import { Button } from "../parts/Button";
import { Dialog, DialogBody, DialogFoot } from "../parts/Dialog";
import { useCloseDialog } from "../parts/dialogs";
import { ListField } from "../parts/fields";
import { Notice } from "../parts/Notice";
import { Pending } from "../parts/Pending";
import { IdentityWarning } from "./IdentityWarning";
import type { LeaveOut } from "./Omissions";
import { PageLanguageField } from "./PageLanguageField";
import { ReportPreview } from "./ReportPreview";
import { t } from "./reportText";
import { asksForReport } from "./requests";
import type { ReportDraft } from "./useReportDraft";

interface Props {
  name: string;
  request: PrivacyRequest | undefined;
  draft: ReportDraft;
  leaveOut: LeaveOut;
  /** What the report lacks. */
  notice?: ReactNode;
  /** What is left out. */
  children: ReactNode;
}

/** Checks and saves an access report, be it this computer's or that of all the firm's. */
export function ReportDraftDialog({ name, request, draft, leaveOut, notice, children }: Props) {
  const close = useCloseDialog();
  const { report, error, language, setLanguage, mask, setMask, ready, result, save } = draft;
  const isWhole = report?.undecided === 0 && !report.unanswered;
  const fulfils = useIsOwner() && request && !request.outcome && asksForReport(request) && isWhole;

  async function fulfil() {
    await change("request.save", { id: request?.id, outcome: "fulfilled" });
    close();
  }

  return (
    <Dialog title={t("title", { name })} size="wide">
      <DialogBody>
        <IdentityWarning request={request} />
        {notice}
        {!!report?.undecided && (
          <Notice tone="attention" title={t("undecided", { count: report.undecided })}>
            {t("undecidedText")}
          </Notice>
        )}
        <div className="columns">
          <PageLanguageField label={t("language")} value={language} onChange={setLanguage} />
          <ListField label={t("mask")} value={mask} onChange={setMask} />
        </div>
        {children}
        {report ? <ReportPreview report={report} leaveOut={leaveOut} /> : <Pending error={error} />}
      </DialogBody>
      {result === "changed" && (
        <div className="dialog-problem">
          <Notice tone="attention" alert>
            {t("changed")}
          </Notice>
        </div>
      )}
      {result === "saved" && (
        <div className="dialog-problem">
          <Notice tone="good" alert action={fulfils && <Button onClick={fulfil}>{t("markFulfilled")}</Button>}>
            {t("saved")}
          </Notice>
        </div>
      )}
      <DialogFoot>
        <Button onClick={close}>{common("close")}</Button>
        <Button aria-disabled={!ready} onClick={() => save("json")}>
          {t("saveJson")}
        </Button>
        <Button tone="primary" aria-disabled={!ready} onClick={() => save("html")}>
          {t("saveHtml")}
        </Button>
      </DialogFoot>
    </Dialog>
  );
}
