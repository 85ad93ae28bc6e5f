import { useState } from "react";
import type { Project, ProjectUpdate, ProjectUpdated, RecordData, SensitiveCategory } from "../../api/protocol";
import { reveal } from "../../lib/text";
import { reasonNames } from "../../memory/reasonText";
import { Button } from "../../parts/Button";
import { CheckGroup, ListField, SavedField, SelectField, SwitchField } from "../../parts/fields";
import { Card } from "../../parts/layout";
import { Notice } from "../../parts/Notice";
import { LockedRule } from "../../policy/Locked";
import { askRetention } from "../../project/RetentionDialog";
import { t as retention } from "../../project/retentionText";
import { t } from "./text";

export type Update = (fields: Omit<ProjectUpdate, "project">) => Promise<ProjectUpdated>;

const SENSITIVE: SensitiveCategory[] = ["health", "religion", "politics", "ethnicity", "union", "sexuality"];
const RECORD_DATA: RecordData[] = ["postal_address", "phone", "email", "birth_date"];

export function RuleCards({ project, update }: { project: Project; update: Update }) {
  const { rules, firm_rules } = project;
  const allowable = SENSITIVE.filter((category) => !firm_rules?.blocked_sensitive.includes(category));
  const [proposed, setProposed] = useState<number>();
  return (
    <>
      <Card title={t("privacy")} text={t("privacyText")}>
        <Purpose
          project={project}
          save={async (purpose) => setProposed((await update({ purpose: purpose || null })).proposed_retention_days)}
        />
        <SavedField
          label={t("legalBasis")}
          placeholder={t("legalBasisExample")}
          value={project.legal_basis ?? ""}
          save={(basis) => update({ legal_basis: basis || null })}
        />
        {proposed && !rules.retention_days && (
          <Notice alert>
            {retention("proposal", { count: proposed })}
            <div className="buttons">
              <Button onClick={() => askRetention(project)}>{retention("set")}</Button>
            </div>
          </Notice>
        )}
      </Card>
      <Card title={t("holding")}>
        <SwitchField
          label={t("reviewAll")}
          hint={t("reviewAllHint")}
          value={rules.review_all}
          onChange={(review_all) => update({ review_all })}
        />
        {allowable.length > 0 && (
          <CheckGroup
            label={t("consent")}
            hint={t("consentHint")}
            options={allowable.map((value) => ({ value, label: reasonNames.word("sensitive", value) }))}
            value={rules.allowed_sensitive}
            onChange={(allowed_sensitive) => update({ allowed_sensitive })}
          />
        )}
      </Card>
      <Card title={t("refusing")} text={t("refusingText")}>
        <ListField
          label={t("blockedWords")}
          value={rules.blocked_words}
          onChange={(blocked_words) => update({ blocked_words })}
        />
        <LockedRule rules={firm_rules} rule="blocked_words" />
        <ListField
          label={t("blockedSources")}
          hint={t("blockedSourcesHint")}
          value={rules.blocked_sources}
          onChange={(blocked_sources) => update({ blocked_sources })}
        />
        <LockedRule rules={firm_rules} rule="blocked_sources" />
        <LockedRule rules={firm_rules} rule="blocked_sensitive" />
        <CheckGroup
          label={t("recordData")}
          hint={t("recordDataHint")}
          options={RECORD_DATA.map((value) => ({ value, label: t.word("record", value) }))}
          value={rules.record_data}
          onChange={(record_data) => update({ record_data })}
        />
      </Card>
    </>
  );
}

function Purpose({ project, save }: { project: Project; save: (purpose: string) => Promise<void> }) {
  const [purpose, allowed] = [project.purpose ?? "", project.firm_rules?.purposes];
  if (!allowed)
    return <SavedField label={t("purpose")} placeholder={t("purposeExample")} value={purpose} save={save} />;
  // One from before the policy stays until another is chosen.
  const listed = ["", ...allowed].find((one) => one.toLowerCase() === purpose.toLowerCase());
  const values = [...new Set(["", ...allowed, listed ?? purpose])];
  return (
    <SelectField
      label={t("purpose")}
      hint={t(listed === undefined ? "purposeNotAllowed" : "purposeFromFirm")}
      options={values.map((value) => ({ value, label: reveal(value) || t("noPurpose") }))}
      value={listed ?? purpose}
      onChange={save}
    />
  );
}
