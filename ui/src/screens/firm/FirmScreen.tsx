import { useState } from "react";
import { useIsOwner } from "../../api/connection";
import { change, useRpc } from "../../api/hooks";
import type { Controller } from "../../api/protocol";
import { sameJson } from "../../lib/collections";
import { Button } from "../../parts/Button";
import { openDialog } from "../../parts/dialogs";
import { LoadFailed } from "../../parts/EmptyState";
import { Field, TextField } from "../../parts/fields";
import { FormDialog } from "../../parts/FormDialog";
import { Card, Fact, Facts, MainPane } from "../../parts/layout";
import { SafeText } from "../../parts/SafeText";
import { t } from "./text";

const FIELDS = ["name", "contact", "transfers", "automated_decisions"] as const;

export function FirmScreen() {
  const { data, error } = useRpc("settings.get", {});
  return (
    <MainPane>
      {data ? (
        <div className="page">
          <ControllerCard controller={data.controller} />
        </div>
      ) : (
        error && <LoadFailed error={error} />
      )}
    </MainPane>
  );
}

function ControllerCard({ controller }: { controller: Controller }) {
  return (
    <Card title={t("controller")} text={t("controllerText")}>
      {FIELDS.some((field) => controller[field]) && (
        <Facts>
          {FIELDS.map((field) => (
            <Fact key={field} name={t(`controller.${field}`)}>
              {controller[field] && <SafeText text={controller[field]} />}
            </Fact>
          ))}
        </Facts>
      )}
      {useIsOwner() && (
        <div>
          <Button onClick={() => openDialog(<ControllerDialog controller={controller} />)}>
            {t("editController")}
          </Button>
        </div>
      )}
    </Card>
  );
}

function ControllerDialog({ controller }: { controller: Controller }) {
  const [draft, setDraft] = useState(controller);
  const stated = FIELDS.map((field) => [field, draft[field]?.trim() || undefined]);
  return (
    <FormDialog
      title={t("controller")}
      size="wide"
      multiline
      dirty={!sameJson(draft, controller)}
      onSubmit={() => change("settings.update", { controller: Object.fromEntries(stated) })}
    >
      <TextField
        label={t("controller.name")}
        value={draft.name ?? ""}
        onChange={(name) => setDraft({ ...draft, name })}
      />
      {(["contact", "transfers", "automated_decisions"] as const).map((field) => (
        <Field key={field} label={t(`controller.${field}`)} hint={t(`controller.${field}.hint`)}>
          {(control) => (
            <textarea
              className="input"
              rows={2}
              style={{ resize: "vertical" }}
              value={draft[field] ?? ""}
              onChange={(event) => setDraft({ ...draft, [field]: event.target.value })}
              {...control}
            />
          )}
        </Field>
      ))}
    </FormDialog>
  );
}
