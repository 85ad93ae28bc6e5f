import { useState } from "react";
import { useIsOwner } from "../../api/connection";
import { change } from "../../api/hooks";
import type { Controller } from "../../api/protocol";
import { sameJson } from "../../lib/collections";
import { Button } from "../../parts/Button";
import { openDialog } from "../../parts/dialogs";
import { Field, TextField } from "../../parts/fields";
import { FormDialog } from "../../parts/FormDialog";
import { Card, Fact, Facts } from "../../parts/layout";
import { SafeText } from "../../parts/SafeText";
import { Locked } from "../../policy/Locked";
import { t } from "./text";

const FIELDS = ["name", "contact", "transfers", "automated_decisions"] as const;

interface Props {
  controller: Controller;
  /** Each field that the policy has takes the place of the owner's. */
  firms: Controller;
}

function LockedField({ field, firms }: { field: keyof Controller; firms: Controller }) {
  const text = firms[field];
  if (!text) return null;
  return (
    <Locked name={t(`controller.${field}`)}>
      <SafeText text={text} />
    </Locked>
  );
}

export function ControllerCard({ controller, firms }: Props) {
  const own = FIELDS.filter((field) => !firms[field]);
  return (
    <Card title={t("controller")} text={t("controllerText")}>
      {FIELDS.map((field) => (
        <LockedField key={field} field={field} firms={firms} />
      ))}
      {own.some((field) => controller[field]) && (
        <Facts>
          {own.map((field) => (
            <Fact key={field} name={t(`controller.${field}`)}>
              {controller[field] && <SafeText text={controller[field]} />}
            </Fact>
          ))}
        </Facts>
      )}
      {useIsOwner() && own.length > 0 && (
        <div>
          <Button onClick={() => openDialog(<ControllerDialog controller={controller} firms={firms} />)}>
            {t("editController")}
          </Button>
        </div>
      )}
    </Card>
  );
}

function ControllerDialog({ controller, firms }: Props) {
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
      {firms.name ? (
        <LockedField field="name" firms={firms} />
      ) : (
        <TextField
          label={t("controller.name")}
          value={draft.name ?? ""}
          onChange={(name) => setDraft({ ...draft, name })}
        />
      )}
      {(["contact", "transfers", "automated_decisions"] as const).map((field) =>
        firms[field] ? (
          <LockedField key={field} field={field} firms={firms} />
        ) : (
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
        ),
      )}
    </FormDialog>
  );
}
