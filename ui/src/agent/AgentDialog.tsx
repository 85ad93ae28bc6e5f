import { useState } from "react";
import { actionName } from "../actions/table";
import { change } from "../api/hooks";
import type { Access, Agent } from "../api/protocol";
import { common } from "../i18n/common";
import { sameJson } from "../lib/collections";
import { Button } from "../parts/Button";
import { Copyable } from "../parts/Copyable";
import { Dialog, DialogBody, DialogFoot } from "../parts/Dialog";
import { openDialog, useCloseDialog } from "../parts/dialogs";
import { TextField } from "../parts/fields";
import { FormDialog } from "../parts/FormDialog";
import { Notice } from "../parts/Notice";
import { GrantFields, grantsFolder, grantsNothing, startingGrant } from "./GrantFields";
import { PrivateReach } from "./PrivateReach";
import { t } from "./text";

export function AgentDialog({ agent, project }: { agent?: Agent; project?: string }) {
  const initial = agent?.grant ?? startingGrant(project ? [project] : []);
  const [name, setName] = useState(agent?.name ?? "");
  const [grant, setGrant] = useState(initial);

  async function save() {
    const fields = { ...grant, folder: grantsFolder(grant), name: name.trim() };
    if (agent)
      return change("agent.update", {
        ...fields,
        id: agent.id,
        categories: grant.categories ?? null,
        purposes: grant.purposes ?? null,
      });
    const { token } = await change("agent.create", fields);
    openDialog(<TokenDialog name={fields.name} token={token} access={grant.access} />);
  }

  return (
    <FormDialog
      title={agent ? t("accessOf", { name: agent.name }) : actionName("agent.create")}
      size="wide"
      submitLabel={agent ? undefined : t("create")}
      dirty={name !== (agent?.name ?? "") || !sameJson(grant, initial)}
      canSubmit={name.trim() !== "" && (!!agent || !grantsNothing(grant))}
      onSubmit={save}
    >
      <GrantFields grant={grant} onChange={setGrant} folders sensitive={!!agent}>
        <TextField label={common("name")} placeholder={t("nameExample")} value={name} onChange={setName} />
      </GrantFields>
      <PrivateReach grant={grant} />
    </FormDialog>
  );
}

function TokenDialog({ name, token, access }: { name: string; token: string; access: Access }) {
  const close = useCloseDialog();
  const auditor = access === "audit";
  return (
    // With `onDismiss`, a stray click beside the dialog cannot lose the token.
    <Dialog title={t("tokenTitle", { name })} size="wide" onDismiss={close}>
      <DialogBody>
        <Notice tone="attention">{t("tokenOnce")}</Notice>
        <Copyable text={token} />
        <p>{t(auditor ? "tokenAudit" : "technical.keyUse")}</p>
        <Copyable text={`MEMPANE_TOKEN=${token} ${auditor ? "mempane-app" : "mempane mcp"}`} />
      </DialogBody>
      <DialogFoot>
        <Button tone="primary" onClick={close}>
          {t("tokenKept")}
        </Button>
      </DialogFoot>
    </Dialog>
  );
}
