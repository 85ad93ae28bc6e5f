import { useState } from "react";
import { useRpc } from "../../api/hooks";
import type { Condition, Fate, ForgettingRule, Project } from "../../api/protocol";
import { common } from "../../i18n/common";
import { useDebounced } from "../../lib/useDebounced";
import { categoryName } from "../../memory/categories";
import { Choice } from "../../parts/fields";
import { FormDialog } from "../../parts/FormDialog";
import { InlineSelect } from "../../parts/InlineSelect";
import { Pending } from "../../parts/Pending";
import { t as daysWords } from "../../project/daysText";
import { ChoreList } from "./Chores";
import { t } from "./housekeepingText";

const FATES: Fate[] = ["archive", "delete"];
const CONDITIONS: Condition[] = ["unused", "older", "finished"];
const MOST_DAYS = 36_500;
const FIRST: ForgettingRule = { fate: "archive", condition: "unused", days: 90, ask: true };

export function sentence({ fate, category, condition, days }: ForgettingRule): string {
  const what = category ? t("inCategory", { name: categoryName(category) }) : t("anyCategory");
  const span = condition === "finished" ? t("exceptSummaries") : `${days} ${daysWords("unit", { count: days })}`;
  return `${t(`fate.${fate}`)} ${what} ${t(`condition.${condition}`)} ${span}`;
}

interface Props {
  project: Project;
  rule: ForgettingRule | undefined;
  save: (rule: ForgettingRule) => Promise<unknown>;
}

/** A rule is saved as a whole, so that the nightly run never meets "1" on the way to "140". */
export function RuleDialog({ project, rule: stored, save }: Props) {
  const [draft, setDraft] = useState(stored ?? FIRST);
  const [days, setDays] = useState(String(draft.days ?? FIRST.days));
  const settledDays = useDebounced(days, 200);
  const timed = draft.condition !== "finished";
  const valid = !timed || (/^[1-9]\d*$/.test(days) && Number(days) <= MOST_DAYS);
  const rule = { ...draft, days: timed ? Number(days) : undefined };
  const dormant = !timed && !project.rules.finished;
  const ready = valid && days === settledDays;
  const preview = useRpc("rules.run", ready ? { project: project.id, dry_run: true, rules: [rule] } : undefined);
  const inUse = useRpc("memory.facets", { project: project.id }).data?.categories ?? [];
  const categories = new Set([
    ...project.rules.categories.map(({ name }) => name),
    ...inUse.map(({ value }) => value),
    draft.category ?? "",
  ]);
  categories.delete("");
  return (
    <FormDialog title={t("ruleTitle")} size="wide" canSubmit={valid && !!preview.data} onSubmit={() => save(rule)}>
      <div className="sentence">
        <InlineSelect
          label={t("blank.fate")}
          options={FATES.map((value) => ({ value, label: t(`fate.${value}`) }))}
          value={draft.fate}
          onChange={(fate) => setDraft({ ...draft, fate })}
        />
        <InlineSelect
          label={t("blank.category")}
          options={[
            { value: "", label: t("anyCategory") },
            ...[...categories].map((name) => ({ value: name, label: t("inCategory", { name: categoryName(name) }) })),
          ]}
          value={draft.category ?? ""}
          onChange={(category) => setDraft({ ...draft, category: category || undefined })}
        />
        <InlineSelect
          label={t("blank.condition")}
          options={CONDITIONS.map((value) => ({ value, label: t(`condition.${value}`) }))}
          value={draft.condition}
          onChange={(condition) => setDraft({ ...draft, condition })}
        />
        {!timed && t("exceptSummaries")}
        {timed && (
          <label className="input-row">
            <input
              className="input"
              type="number"
              min={1}
              required
              aria-invalid={!valid || undefined}
              value={days}
              onChange={(event) => setDays(event.target.value)}
            />
            {valid ? daysWords("unit", { count: Number(days) }) : common("days")}
          </label>
        )}
      </div>
      <div>
        <Choice label={t("askFirst")} checked={draft.ask ?? false} onChange={(ask) => setDraft({ ...draft, ask })} />
        <p className="hint">{t("alwaysAsked")}</p>
      </div>
      <h3>{t(dormant ? "previewFinished" : "preview")}</h3>
      {!valid && <p className="field-error">{daysWords("needsDays")}</p>}
      {valid && (preview.data ? <ChoreList chores={preview.data.actions} /> : <Pending error={preview.error} />)}
    </FormDialog>
  );
}
