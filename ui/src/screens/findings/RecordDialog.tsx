import { useState } from "react";
import { rpc } from "../../api/rpc";
import { languageInUse } from "../../i18n/catalogue";
import { FormDialog } from "../../parts/FormDialog";
import { saveDocument } from "../../parts/saveFile";
import { type PageLanguage, PageLanguageField } from "../../privacy/PageLanguageField";
import { t as reportWords } from "../../privacy/reportText";
import { t } from "./evidenceText";

export function RecordDialog() {
  const [language, setLanguage] = useState<PageLanguage>(languageInUse);

  async function save() {
    const { html = "" } = await rpc("audit.record", { html: language });
    if ((await saveDocument("record-of-processing", "html", html)) === null) return "stay";
  }

  return (
    <FormDialog title={t("recordTitle")} submitLabel={reportWords("saveHtml")} onSubmit={save}>
      <p>{t("recordText")}</p>
      <PageLanguageField label={t("pageLanguage")} value={language} onChange={setLanguage} />
    </FormDialog>
  );
}
