import { useState } from "react";
import { useRpc } from "../../api/hooks";
import { rpc } from "../../api/rpc";
import { languageInUse } from "../../i18n/catalogue";
import { common } from "../../i18n/common";
import { countUnfinished, isComplete } from "../../office/requests";
import { Button } from "../../parts/Button";
import { Dialog, DialogBody, DialogFoot } from "../../parts/Dialog";
import { useCloseDialog } from "../../parts/dialogs";
import { Notice } from "../../parts/Notice";
import { Pending } from "../../parts/Pending";
import { saveDocument, saveNamed } from "../../parts/saveFile";
import { type PageLanguage, PageLanguageField } from "../../privacy/PageLanguageField";
import { t as reportWords } from "../../privacy/reportText";
import { Answers } from "./Answers";
import { t } from "./text";

/** It is drawn from the request, since each receipt that is made is logged as an export. */
export function ReceiptDialog({ id }: { id: string }) {
  const close = useCloseDialog();
  const [language, setLanguage] = useState<PageLanguage>(languageInUse);
  const { data, error } = useRpc("office.get", {});
  const asked = data?.requests.find((own) => own.id === id);

  async function savePage() {
    const { html = "" } = await rpc("office.receipt", { id, html: language });
    await saveDocument("erasure-receipt", "html", html);
  }

  return (
    <Dialog title={t("receiptTitle")} size="wide">
      <DialogBody>
        {!asked ? (
          <Pending error={error} />
        ) : isComplete(asked) ? (
          <Notice tone="good">{t("complete")}</Notice>
        ) : (
          <Notice tone="attention" title={t("incomplete")}>
            {t("unfinished", { count: countUnfinished(asked) })}
          </Notice>
        )}
        <p className="muted">{t("receiptText")}</p>
        <div className="columns">
          <PageLanguageField label={t("pageLanguage")} value={language} onChange={setLanguage} />
        </div>
        <Answers computers={asked?.computers ?? []} erases />
      </DialogBody>
      <DialogFoot>
        <Button onClick={close}>{common("close")}</Button>
        <Button onClick={savePage}>{reportWords("saveHtml")}</Button>
        <Button tone="primary" onClick={async () => saveNamed((await rpc("office.receipt", { id })).file)}>
          {t("saveSigned")}
        </Button>
      </DialogFoot>
    </Dialog>
  );
}
