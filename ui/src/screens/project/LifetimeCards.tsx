import { useIsOwner } from "../../api/connection";
import type { Lifetimes, Project } from "../../api/protocol";
import { common } from "../../i18n/common";
import { words } from "../../memory/text";
import { Button } from "../../parts/Button";
import { SavedField } from "../../parts/fields";
import { Card } from "../../parts/layout";
import { LockedRule } from "../../policy/Locked";
import { retentionOf } from "../../policy/retention";
import { askRetention, saveRetention } from "../../project/RetentionDialog";
import { t } from "../../project/retentionText";
import type { Update } from "./RuleCards";

type Name = keyof Lifetimes;

const UNTIL_EXPIRY: Name[] = ["record", "user", "import", "inferred", "summary", "external", "event"];
const UNTIL_REVIEW: Name[] = ["review", "procedure_review"];
const LATEST_REVIEW = 365;

export function LifetimeCards({ project, update }: { project: Project; update: Update }) {
  const fields = (names: Name[], max?: number) => (
    <div className="lifetimes">
      {names.map((name) => (
        <SavedField
          key={name}
          type="number"
          min={1}
          max={max}
          required
          unit={common("days")}
          label={t.or(`lifetime.${name}`, words.word("source", name))}
          value={String(project.rules.lifetimes[name])}
          save={(days) => update({ lifetimes: { [name]: Number(days) } })}
        />
      ))}
    </div>
  );
  return (
    <>
      <Card title={t("reviews")} text={t("reviewsText", { count: LATEST_REVIEW })}>
        {fields(UNTIL_REVIEW, LATEST_REVIEW)}
      </Card>
      <Card title={t("lifetimes")} text={t("lifetimesText")}>
        {fields(UNTIL_EXPIRY)}
        <p className="hint">{t("lifetimesHint")}</p>
      </Card>
      <RetentionCard project={project} />
    </>
  );
}

function RetentionCard({ project }: { project: Project }) {
  const days = project.rules.retention_days;
  const inForce = retentionOf(project);
  const isOwner = useIsOwner();
  return (
    <Card title={t("retention")} text={t("retentionText")}>
      <LockedRule rules={project.firm_rules} rule="retention_days" />
      <p>
        {inForce.days ? <strong>{t("period", { count: inForce.days })}</strong> : t("none")}{" "}
        {inForce.isFirms && (days ? t("ownIsLonger", { count: days }) : t("onlyFirms"))}
      </p>
      {isOwner && (
        <div className="buttons">
          <Button onClick={() => askRetention(project)}>{t(days ? "change" : "set")}</Button>
          {days && <Button onClick={() => saveRetention(project, null)}>{t("lift")}</Button>}
        </div>
      )}
    </Card>
  );
}
