import { useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";
import { useIsOwner } from "../api/connection";
import { change } from "../api/hooks";
import type { AccessReport, PersonRecord, PersonRef, PrivacyRequest } from "../api/protocol";
import { rpc } from "../api/rpc";
import { languageInUse } from "../i18n/catalogue";
import { common } from "../i18n/common";
import { sameJson } from "../lib/collections";
import { useFirstSeen } from "../lib/useFirstSeen";
import { personName } from "../memory/describe";
import { Button } from "../parts/Button";
import { Dialog, DialogBody, DialogFoot } from "../parts/Dialog";
import { useCloseDialog } from "../parts/dialogs";
import { SelectField } from "../parts/fields";
import { Notice } from "../parts/Notice";
import { Pending } from "../parts/Pending";
import { saveDocument, saveJson } from "../parts/saveFile";
import { IdentityWarning } from "./IdentityWarning";
import { ReportPreview } from "./ReportPreview";
import { t } from "./reportText";
import type { Ticks } from "./traces";

export interface SubjectProps {
  subject: PersonRef;
  person: PersonRecord;
  ticks: Ticks;
  request: PrivacyRequest | undefined;
}

const textsOf = ({ memories, corrections, other }: AccessReport) => [
  memories.map(({ text }) => text),
  corrections.map(({ earlier }) => earlier),
  other,
];

/** Tells one report from another without keeping its text. */
const outlineOf = ({ memories, other }: AccessReport) => [
  memories.map(({ id, revision }) => [id, revision]),
  other.map(({ holder, text }) => [holder, text.length]),
];

export function ReportDialog({ subject, person, ticks, request }: SubjectProps) {
  const close = useCloseDialog();
  const isOwner = useIsOwner();
  const [language, setLanguage] = useState<"en" | "de">(languageInUse);
  const [saved, setSaved] = useState(false);
  const [changed, setChanged] = useState(false);
  // "static" keeps events from changing the report under the eyes of the person who is checking it.
  const { data, error, refetch } = useQuery({
    queryKey: ["report", useId(), language],
    queryFn: () => rpc("subject.export", { subject, ...ticks, html: language, dry_run: true }),
    staleTime: "static",
  });
  const [seen, see] = useFirstSeen(language, data && outlineOf(data));
  const answers = isOwner && !request?.outcome && (request?.type === "access" || request?.type === "portability");

  async function save(format: "html" | "json") {
    if (!data) return;
    const { html = "", ...report } = await rpc("subject.export", { subject, ...ticks, html: language });
    // No text may leave that was not there to be read.
    const same = sameJson(textsOf(report), textsOf(data)) && sameJson(outlineOf(report), seen);
    setChanged(!same);
    setSaved(false);
    if (!same) return refetch().then(({ data: next }) => see(next && outlineOf(next)));
    const path = await (format === "html"
      ? saveDocument("access-report", "html", html)
      : saveJson("access-report", report));
    setSaved(path !== null);
  }

  async function fulfil() {
    await change("request.save", { id: request?.id, outcome: "fulfilled" });
    close();
  }

  return (
    <Dialog title={t("title", { name: personName(person) })} size="wide">
      <DialogBody>
        <IdentityWarning request={request} />
        <div className="columns">
          <SelectField
            label={t("language")}
            options={[
              { value: "en", label: "English" },
              { value: "de", label: "Deutsch" },
            ]}
            value={language}
            onChange={setLanguage}
          />
        </div>
        {data ? <ReportPreview report={data} /> : <Pending error={error} />}
      </DialogBody>
      {changed && (
        <div className="dialog-problem">
          <Notice tone="attention" alert>
            {t("changed")}
          </Notice>
        </div>
      )}
      {saved && (
        <div className="dialog-problem">
          <Notice tone="good" alert action={answers && <Button onClick={fulfil}>{t("markFulfilled")}</Button>}>
            {t("saved")}
          </Notice>
        </div>
      )}
      <DialogFoot>
        <Button onClick={close}>{common("close")}</Button>
        <Button aria-disabled={!data} onClick={() => save("json")}>
          {t("saveJson")}
        </Button>
        <Button tone="primary" data-autofocus aria-disabled={!data} onClick={() => save("html")}>
          {t("saveHtml")}
        </Button>
      </DialogFoot>
    </Dialog>
  );
}
