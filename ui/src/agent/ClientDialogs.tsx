import "./agent.css";
import { useState } from "react";
import type { ClientStanding } from "../api/bridge";
import { useProjects, useRpc } from "../api/hooks";
import type { Grant } from "../api/protocol";
import { common } from "../i18n/common";
import { navigate } from "../navigation/route";
import { Button } from "../parts/Button";
import { Dialog, DialogBody, DialogFoot } from "../parts/Dialog";
import { openDialog, useCloseDialog } from "../parts/dialogs";
import { FormDialog } from "../parts/FormDialog";
import { Notice } from "../parts/Notice";
import { toast } from "../parts/toasts";
import { configure, useConfigChange } from "./clients";
import { ConfigChange, ManagedChange } from "./ConfigChange";
import { GrantFields, grantsNothing, startingGrant } from "./GrantFields";
import { OptionFields } from "./OptionFields";
import { t } from "./text";

export const addHooks = (client: ClientStanding) =>
  openDialog(<ClientDialog client={{ ...client, chosen: { ...client.chosen, hooks: true } }} />);

export function ClientDialog({ client, project }: { client: ClientStanding; project?: string }) {
  const personal = useProjects().filter(({ id, personal }) => personal || id === project);
  const agents = useRpc("agent.list", {}).data?.items;
  const earlier = agents?.find(({ id }) => id === client.agent);
  const [edited, setEdited] = useState<Grant>();
  const [options, setOptions] = useState(client.chosen);
  const grant = edited ??
    earlier?.grant ?? { ...startingGrant(personal.map(({ id }) => id)), folder: client.has_folders };
  const change = useConfigChange(client, options);
  const name = client.label;

  async function connect() {
    const agent = await configure(client, { grant: { ...grant, name }, options });
    navigate({ screen: "agents", agent });
    openDialog(<ConnectedDialog client={client} hooks={options.hooks} />);
  }

  return (
    <FormDialog
      title={t("connectName", { name })}
      size="wide"
      submitLabel={t(client.connected ? "connectAgain" : "connect")}
      // Until the agents are read, connecting again would replace its grant with the starting one.
      canSubmit={!!agents && !!change.data && !change.isPlaceholderData && !grantsNothing(grant)}
      onSubmit={connect}
    >
      {!client.installed && <Notice tone="attention">{t("notInstalled", { name })}</Notice>}
      {client.connected && earlier && !earlier.revoked_at && <Notice>{t("keepsAgent")}</Notice>}
      {agents && (
        <>
          <OptionFields
            client={client}
            options={options}
            onChange={setOptions}
            sensitive={grant.hook_sensitive}
            onSensitive={(hook_sensitive) => setEdited({ ...grant, hook_sensitive })}
          />
          <GrantFields grant={grant} onChange={setEdited} access={["write", "read"]} folders={client.has_folders} />
        </>
      )}
      <ConfigChange change={change} />
      <p className="hint">{t("tokenApart")}</p>
      <ManagedChange change={change} />
      {client.connected && client.chosen.files && !options.files && (
        <Notice tone="attention">{t("releasesFiles")}</Notice>
      )}
    </FormDialog>
  );
}

function ConnectedDialog({ client: { client, label: name }, hooks }: { client: ClientStanding; hooks: boolean }) {
  const close = useCloseDialog();
  return (
    <Dialog title={t("connectedTitle", { name })}>
      <DialogBody>
        <h3>{t("stepsLeft")}</h3>
        <ol className="steps-left">
          <li>{t("step.restart", { name })}</li>
          {client === "codex" && hooks && <li>{t("step.trustHooks", { name })}</li>}
          {client === "gemini" && <li>{t("step.trustFolder", { name })}</li>}
        </ol>
        <p className="muted">{t("connectedText")}</p>
      </DialogBody>
      <DialogFoot>
        <Button tone="primary" data-autofocus onClick={close}>
          {common("done")}
        </Button>
      </DialogFoot>
    </Dialog>
  );
}

export function DisconnectDialog({ client }: { client: ClientStanding }) {
  const change = useConfigChange(client);
  const name = client.label;
  return (
    <FormDialog
      title={t("disconnectTitle", { name })}
      size="wide"
      submitLabel={t("disconnect")}
      destroys
      canSubmit={!!change.data}
      onSubmit={() => configure(client).then(() => toast(t("disconnected", { name })))}
    >
      <p>{t("disconnectText")}</p>
      <ConfigChange change={change} />
      <ManagedChange change={change} released />
    </FormDialog>
  );
}
