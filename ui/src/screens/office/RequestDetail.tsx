import { Download, FileText, ReceiptText } from "lucide-react";
import type { OfficeRequest } from "../../api/protocol";
import { formatDate } from "../../i18n/format";
import { navigate } from "../../navigation/route";
import { MergedReportDialog } from "../../office/MergedReportDialog";
import { ReportGoesNotice } from "../../office/ReportGoesNotice";
import { answeredText, reportsDropped } from "../../office/requests";
import { t as office } from "../../office/text";
import { Badge } from "../../parts/Badge";
import { Button } from "../../parts/Button";
import { openDialog } from "../../parts/dialogs";
import { Fact, Facts, Section } from "../../parts/layout";
import { Notice } from "../../parts/Notice";
import { saveNamed } from "../../parts/saveFile";
import { t as requestWords } from "../../privacy/requestText";
import { Answers } from "./Answers";
import { askedAbout } from "./describe";
import { ReceiptDialog } from "./ReceiptDialog";
import { t } from "./text";

export function RequestDetail({ asked }: { asked: OfficeRequest }) {
  const { id, file, subject } = asked;
  const erases = asked.type === "erasure";
  const dropped = reportsDropped(asked);
  return (
    <>
      <div className="badges">
        <Badge text={requestWords.word("type", asked.type)} />
      </div>
      <h2 className="detail-text">
        <bdi>{askedAbout(asked)}</bdi>
      </h2>
      <Facts>
        <Fact name={t("issued")}>{formatDate(asked.issued_at)}</Fact>
        <Fact name={t("keptUntil")}>{file && !dropped && formatDate(asked.kept_until)}</Fact>
      </Facts>
      {!erases && !file && <Notice>{t("answersGone")}</Notice>}
      {file && dropped && <Notice>{t("answersErased")}</Notice>}
      {erases && <ReportGoesNotice person={subject?.id} />}
      <div className="buttons">
        {asked.has_report && (
          <Button tone="primary" icon={FileText} onClick={() => openDialog(<MergedReportDialog id={id} />)}>
            {office("report")}
          </Button>
        )}
        {erases && asked.answered > 0 && (
          <Button tone="primary" icon={ReceiptText} onClick={() => openDialog(<ReceiptDialog id={id} />)}>
            {t("receipt")}
          </Button>
        )}
        {file && (
          <Button icon={Download} onClick={() => saveNamed(file)}>
            {t("saveRequest")}
          </Button>
        )}
      </div>
      <p className="hint">
        {subject && !dropped && t(erases ? "eraseHere" : "reportHere")}{" "}
        <Button tone="link" onClick={() => navigate({ screen: "requests", request: asked.request })}>
          {t("inRegister")}
        </Button>
      </p>
      <Section title={answeredText(asked)}>
        <Answers computers={asked.computers} erases={erases} />
      </Section>
    </>
  );
}
