import { Laptop } from "lucide-react";
import { ActionButton } from "../../actions/ActionButton";
import { useIsOwner } from "../../api/connection";
import { useRpc } from "../../api/hooks";
import type { PrivacyRequest } from "../../api/protocol";
import { navigate } from "../../navigation/route";
import { AskDialog } from "../../office/AskDialog";
import { ReportGoesNotice } from "../../office/ReportGoesNotice";
import { answeredText, isComplete } from "../../office/requests";
import { Button } from "../../parts/Button";
import { openDialog } from "../../parts/dialogs";
import { Section } from "../../parts/layout";
import { Notice } from "../../parts/Notice";
import { asksForErasure, asksForReport } from "../../privacy/requests";
import { t } from "./text";

/** On an officer's computer: how the request stands on the firm's other ones. */
export function AcrossComputers({ request }: { request: PrivacyRequest }) {
  const office = useRpc("office.get", useIsOwner() ? {} : undefined).data;
  const asked = office?.requests.find((own) => own.request === request.id);
  const isOpen = !!request.subject && !request.outcome && (asksForReport(request) || asksForErasure(request));
  if (!office?.key || !(asked || isOpen)) return null;
  return (
    <Section title={t("allComputers")}>
      {asked && (
        <Notice
          tone={isComplete(asked) ? "good" : "attention"}
          icon={Laptop}
          action={<Button onClick={() => navigate({ screen: "office", request: asked.id })}>{t("showAnswers")}</Button>}
        >
          {answeredText(asked)}
        </Notice>
      )}
      {isOpen && asksForErasure(request) && <ReportGoesNotice person={request.subject?.id} />}
      {isOpen && !asked?.file && (
        <div className="buttons">
          <ActionButton action="office.ask" run={() => openDialog(<AskDialog request={request} />)} />
        </div>
      )}
      {request.subject && <p className="hint">{t("onlyHere")}</p>}
    </Section>
  );
}
