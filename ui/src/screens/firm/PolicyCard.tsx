import { EyeOff, Hourglass } from "lucide-react";
import { useIsOwner } from "../../api/connection";
import { useProjects } from "../../api/hooks";
import type { PastRetention, PolicyState } from "../../api/protocol";
import { formatDate } from "../../i18n/format";
import { t as withholding } from "../../memory/withheldText";
import { navigate, type Preset } from "../../navigation/route";
import { Button } from "../../parts/Button";
import { SwitchField } from "../../parts/fields";
import { Card, Fact, Facts } from "../../parts/layout";
import { Notice } from "../../parts/Notice";
import { SafeText } from "../../parts/SafeText";
import { type FirmRule, Locked, LockedRule } from "../../policy/Locked";
import { t as retention } from "../../project/retentionText";
import { includePersonal } from "./includePersonal";
import { t } from "./text";

const RULES: FirmRule[] = ["blocked_words", "blocked_sources", "blocked_sensitive", "retention_days", "purposes"];

const show = (preset: Preset) => navigate({ screen: "memories", preset });

export function PolicyCard({ state }: { state: PolicyState }) {
  const { policy, blocked, past_retention } = state;
  const showBlocked = () => show({ name: withholding("reason.policy"), filter: { blocked: true } });
  return (
    <Card title={t("policy")} text={t("policyText")}>
      {blocked > 0 && (
        <Notice
          tone="attention"
          icon={EyeOff}
          title={t("blocked", { count: blocked })}
          action={<Button onClick={showBlocked}>{retention("showWaiting")}</Button>}
        >
          {t("blockedText")}
        </Notice>
      )}
      {past_retention && <PastNotice past={past_retention} state={state} />}
      {state.trouble && policy && <Notice>{t("lastReadable")}</Notice>}
      {RULES.map((rule) => (
        <LockedRule key={rule} rules={policy} rule={rule} />
      ))}
      {policy?.office_key && (
        <Locked name={t("officer")}>
          <p className="hint">{t("officerText")}</p>
        </Locked>
      )}
      <fieldset disabled={!useIsOwner()}>
        <SwitchField
          label={t("includePersonal")}
          hint={t("includePersonalHint")}
          value={state.includes_personal}
          onChange={includePersonal}
        />
      </fieldset>
      <details>
        <summary>{t("details")}</summary>
        <Facts>
          <Fact name={t("file")}>
            <Code text={state.path} />
            {!state.managed && <p className="hint">{t("unmanaged")}</p>}
          </Fact>
          <Fact name={t("digest")}>{state.digest && <Code text={state.digest} />}</Fact>
          <Fact name={t("officeKey")}>{policy?.office_key && <Code text={policy.office_key} />}</Fact>
          <Fact name={t("requestsFolder")}>{policy?.requests_folder && <Code text={policy.requests_folder} />}</Fact>
        </Facts>
      </details>
    </Card>
  );
}

function PastNotice({ past, state }: { past: PastRetention; state: PolicyState }) {
  // The filter goes by age alone, so it would also list what a Personal that is left out keeps.
  const byFilter = useProjects().every(({ personal }) => !personal) || state.includes_personal;
  const ids = past.memories.map(({ id }) => id);
  const action = (byFilter || ids.length > 0) && (
    <Button onClick={() => show({ name: retention("pastPeriod"), ...(byFilter ? { filter: past.filter } : { ids }) })}>
      {byFilter || ids.length === past.count ? retention("showWaiting") : t("showOldest")}
    </Button>
  );
  return (
    <Notice tone="attention" icon={Hourglass} title={t("past", { count: past.count })} action={action}>
      {state.trouble ? t("pastWaits") : t("pastText", { day: formatDate(past.purge_at) })}
    </Notice>
  );
}

export function NoPolicyCard({ state }: { state: PolicyState }) {
  return (
    <Card title={t("policy")} text={t("noPolicy")}>
      <details>
        <summary>{t("details")}</summary>
        <Facts>
          <Fact name={t("places")}>
            <Code text={state.places.join("\n")} />
          </Fact>
          <Fact name={t("fingerprint")}>
            <Code text={state.computer.fingerprint} />
          </Fact>
        </Facts>
      </details>
    </Card>
  );
}

function Code({ text = "" }: { text: string | undefined }) {
  return (
    <code>
      <SafeText text={text} />
    </code>
  );
}
