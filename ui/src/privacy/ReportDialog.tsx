import { useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";
import { useIsOwner } from "../api/connection";
import { previousUnlessErased } from "../api/erasures";
import { hasKey } from "../api/errors";
import { change, useRpc } from "../api/hooks";
import type { PersonRecord, PersonRef, PrivacyRequest } from "../api/protocol";
import { rpc } from "../api/rpc";
import { languageInUse } from "../i18n/catalogue";
import { common } from "../i18n/common";
import { useFirstSeen } from "../lib/useFirstSeen";
import { Button } from "../parts/Button";
import { Dialog, DialogBody, DialogFoot } from "../parts/Dialog";
import { useCloseDialog } from "../parts/dialogs";
import { ListField, SelectField } from "../parts/fields";
import { Notice } from "../parts/Notice";
import { Pending } from "../parts/Pending";
import { saveDocument, saveJson } from "../parts/saveFile";
import { IdentityWarning } from "./IdentityWarning";
import { distinctName } from "./namesakes";
import { type LeaveOut, Omissions } from "./Omissions";
import { ReportPreview } from "./ReportPreview";
import { t } from "./reportText";
import { asksForReport } from "./requests";

export interface SubjectProps {
  subject: PersonRef;
  person: PersonRecord;
  request: PrivacyRequest | undefined;
}

export function ReportDialog({ subject, person, request }: SubjectProps) {
  const close = useCloseDialog();
  const isOwner = useIsOwner();
  const [language, setLanguage] = useState<"en" | "de">(languageInUse);
  const [mask, setMask] = useState<string[]>([]);
  const [rulingsMade, setRulingsMade] = useState(0);
  const version = JSON.stringify([language, mask, rulingsMade]);
  const [attempted, setAttempted] = useState<{ version: string; result: "saved" | "changed" }>();
  const result = attempted?.version === version ? attempted.result : undefined;
  // "static" keeps events from changing the report under the eyes of the person who is checking it.
  const { data, error, refetch, isPlaceholderData } = useQuery({
    queryKey: ["report", useId(), version],
    queryFn: () => rpc("subject.export", { subject, mask, html: language, dry_run: true }),
    staleTime: "static",
    placeholderData: previousUnlessErased,
  });
  const [seen, see] = useFirstSeen(version, isPlaceholderData ? undefined : data?.preview);
  const traces = useRpc("subject.find", { subject }).data?.traces ?? [];
  const ready = !!data && !!seen;
  const fulfils = isOwner && request && !request.outcome && asksForReport(request) && data?.undecided === 0;

  async function save(format: "html" | "json") {
    if (!ready) return;
    setAttempted(undefined);
    try {
      const { html = "", ...report } = await rpc("subject.export", { subject, mask, html: language, expect: seen });
      const path = await (format === "html"
        ? saveDocument("access-report", "html", html)
        : saveJson("access-report", report));
      if (path !== null) setAttempted({ version, result: "saved" });
    } catch (failure) {
      if (!hasKey(failure, "preview_outdated")) throw failure;
      see((await refetch()).data?.preview);
      setAttempted({ version, result: "changed" });
    }
  }

  const leaveOut: LeaveOut = async (id, left_out) => {
    await change("subject.rule", { subject, rulings: [{ id, whose: "theirs", left_out }] });
    setRulingsMade((count) => count + 1);
  };

  async function fulfil() {
    await change("request.save", { id: request?.id, outcome: "fulfilled" });
    close();
  }

  return (
    <Dialog title={t("title", { name: distinctName(person) })} size="wide">
      <DialogBody>
        <IdentityWarning request={request} />
        {!!data?.undecided && (
          <Notice tone="attention" title={t("undecided", { count: data.undecided })}>
            {t("undecidedText")}
          </Notice>
        )}
        <div className="columns">
          <SelectField
            label={t("language")}
            options={[
              { value: "en", label: "English" },
              { value: "de", label: "Deutsch" },
            ]}
            autoFocus
            value={language}
            onChange={setLanguage}
          />
          <ListField label={t("mask")} value={mask} onChange={setMask} />
        </div>
        <Omissions traces={traces} leaveOut={leaveOut} />
        {data ? <ReportPreview report={data} leaveOut={leaveOut} /> : <Pending error={error} />}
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
