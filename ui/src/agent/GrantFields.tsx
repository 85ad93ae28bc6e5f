import { type ReactNode, useState } from "react";
import { useProjects } from "../api/hooks";
import type { Access, Grant } from "../api/protocol";
import { CheckGroup, ListField, SelectField, SwitchField } from "../parts/fields";
import { projectOptions } from "../project/names";
import { CategoryLimit } from "./CategoryLimit";
import { t } from "./text";

export const startingGrant = (projects: string[]): Grant => ({
  access: "write",
  projects,
  folder: false,
  may_claim_record: false,
  trust_procedures: false,
  review_all: false,
  hook_sensitive: false,
});

/** An auditor is a person, and runs in no folder. */
export const grantsFolder = (grant: Grant) => grant.folder && grant.access !== "audit";
export const grantsNothing = (grant: Grant) => grant.projects.length === 0 && !grantsFolder(grant);

const ACCESS: Access[] = ["write", "read", "audit"];

interface Props {
  grant: Grant;
  onChange: (grant: Grant) => void;
  /** The agent may work in a folder. */
  folders: boolean;
  /** Offers the switch for sensitive memories, which a client has beside its hooks. */
  sensitive?: boolean;
  /** A field to go beside the access. Without one, the caller offers the access. */
  children?: ReactNode;
}

export function GrantFields({ grant, onChange, folders, sensitive, children }: Props) {
  const projects = useProjects();
  const bind = <F extends keyof Grant>(field: F) => ({
    value: grant[field],
    onChange: (value: Grant[F]) => onChange({ ...grant, [field]: value }),
  });
  // An empty list would grant nothing; an emptied field means no limit.
  const limit = (field: "categories" | "purposes") => (values: string[]) =>
    bind(field).onChange(values.length > 0 ? values : undefined);
  const [startsLimited] = useState(!!(grant.categories ?? grant.purposes));
  const accessRow = (
    <div className="columns">
      {children}
      <SelectField
        label={t("access")}
        hint={t.or(`accessHint.${grant.access}`, "")}
        options={ACCESS.map((value) => ({ value, label: t.word("access", value) }))}
        {...bind("access")}
      />
    </div>
  );
  return (
    <>
      {children && accessRow}
      <CheckGroup
        label={t("projects")}
        hint={grantsNothing(grant) ? t("grantsNothing") : undefined}
        options={projectOptions(projects)}
        {...bind("projects")}
      />
      {folders && grant.access !== "audit" && (
        <SwitchField label={t("folder")} hint={t("folderHint")} {...bind("folder")} />
      )}
      {grant.access === "write" && (
        <SwitchField label={t("trust_procedures")} hint={t("trustHint")} {...bind("trust_procedures")} />
      )}
      {sensitive && grant.access !== "audit" && (
        <SwitchField label={t("hook_sensitive")} hint={t("sensitiveHint")} {...bind("hook_sensitive")} />
      )}
      <details open={startsLimited}>
        <summary>{t("moreFields")}</summary>
        <div className="stack">
          <CategoryLimit grant={grant} onChange={limit("categories")} />
          <ListField
            label={t("purposes")}
            hint={t("noLimit")}
            value={grant.purposes ?? []}
            onChange={limit("purposes")}
          />
          {grant.access === "write" && (
            <>
              <SwitchField label={t("review_all")} {...bind("review_all")} />
              <SwitchField label={t("may_claim_record")} hint={t("recordHint")} {...bind("may_claim_record")} />
            </>
          )}
        </div>
      </details>
    </>
  );
}
