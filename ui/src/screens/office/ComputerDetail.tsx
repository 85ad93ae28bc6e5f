import { GuardedButton } from "../../actions/GuardedButton";
import { change } from "../../api/hooks";
import type { Computer } from "../../api/protocol";
import { formatDate, formatMoment } from "../../i18n/format";
import { Badge } from "../../parts/Badge";
import { Button } from "../../parts/Button";
import { openDialog } from "../../parts/dialogs";
import { FormDialog } from "../../parts/FormDialog";
import { Fact, Facts, Section } from "../../parts/layout";
import { Notice } from "../../parts/Notice";
import { SafeText } from "../../parts/SafeText";
import { toast } from "../../parts/toasts";
import { Status } from "../../policy/Status";
import { chainLabel, policyLabel } from "./describe";
import { t } from "./text";

async function setRetired({ fingerprint: computer, name }: Computer, retired: boolean) {
  await change("office.update", { computer, retired });
  toast(t(retired ? "didRetire" : "didReturn", { name }), () =>
    change("office.update", { computer, retired: !retired }),
  );
}

function AcceptLogDialog({ computer: { fingerprint, name } }: { computer: Computer }) {
  return (
    <FormDialog
      title={t("acceptLogTitle", { name })}
      submitLabel={t("acceptLogConfirm")}
      destroys
      onSubmit={() => change("office.update", { computer: fingerprint, accept_chain: true })}
    >
      <p>{t("acceptLogText")}</p>
    </FormDialog>
  );
}

export function ComputerDetail({ computer }: { computer: Computer }) {
  const { policy, chain, retired, status } = computer;
  return (
    <>
      <div className="badges">
        <Badge {...policyLabel(computer)} />
        <Badge {...chainLabel(computer)} />
      </div>
      <h2 className="detail-text">
        <SafeText text={computer.name} />
      </h2>
      {retired && <Notice>{t("retiredText")}</Notice>}
      {!retired && policy !== "follows" && <Notice tone="attention">{t.or(`policy.${policy}.text`, "")}</Notice>}
      {!retired && chain !== "intact" && (
        <Notice tone="danger">
          {t.or(`chain.${chain}.text`, "")}
          <div className="buttons">
            {chain === "departs" && (
              <Button onClick={() => openDialog(<AcceptLogDialog computer={computer} />)}>{t("acceptLog")}</Button>
            )}
          </div>
        </Notice>
      )}
      <Facts>
        <Fact name={t("reported")}>{formatMoment(status.made_at)}</Fact>
        <Fact name={t("accepted")}>{formatDate(computer.accepted_at)}</Fact>
        <Fact name={t("fingerprint")}>
          <code>{computer.fingerprint}</code>
        </Fact>
      </Facts>
      <div className="buttons">
        <GuardedButton run={() => setRetired(computer, !retired)}>{t(retired ? "return" : "retire")}</GuardedButton>
      </div>
      <Section title={t("itsOwnWord")}>
        <Status status={status} />
      </Section>
    </>
  );
}
