import { GuardedButton } from "../../actions/GuardedButton";
import { change } from "../../api/hooks";
import type { Computer } from "../../api/protocol";
import { common } from "../../i18n/common";
import { formatDate, formatMoment } from "../../i18n/format";
import { reveal } from "../../lib/text";
import { Badge } from "../../parts/Badge";
import { Button } from "../../parts/Button";
import { openDialog } from "../../parts/dialogs";
import { FormDialog } from "../../parts/FormDialog";
import { Fact, Facts, Section } from "../../parts/layout";
import { Notice } from "../../parts/Notice";
import { SafeText } from "../../parts/SafeText";
import { toast } from "../../parts/toasts";
import { t as concerns } from "../../privacy/concernText";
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
        <Fact name={t("assistants")}>{reveal(status.assistants.join(", ")) || t("none")}</Fact>
        <Fact name={t("policyFile")}>{status.policy && t(status.policy.managed ? "managed" : "unmanaged")}</Fact>
        <Fact name={t("withheld")}>{status.blocked > 0 && common("memories", { count: status.blocked })}</Fact>
        <Fact name={common("personal")}>{t(status.includes_personal ? "included" : "notIncluded")}</Fact>
        <Fact name={t("version")}>{reveal(status.version)}</Fact>
        <Fact name={t("accepted")}>{formatDate(computer.accepted_at)}</Fact>
        <Fact name={t("fingerprint")}>
          <code>{computer.fingerprint}</code>
        </Fact>
      </Facts>
      <Section title={t("findings")}>
        {status.findings.length === 0 ? (
          <p className="muted">{t("none")}</p>
        ) : (
          <ul className="excerpts office-list">
            {status.findings.map(({ concern, count }) => (
              <li key={concern}>
                <span className="grow">{concerns.word("concern", concern)}</span>
                <Badge text={common("memories", { count })} />
              </li>
            ))}
          </ul>
        )}
      </Section>
      <div className="buttons">
        <GuardedButton run={() => setRetired(computer, !retired)}>{t(retired ? "return" : "retire")}</GuardedButton>
      </div>
    </>
  );
}
