import "./agent.css";
import { useState } from "react";
import type { ClientStanding } from "../api/bridge";
import { useProjects } from "../api/hooks";
import type { Grant } from "../api/protocol";
import { common } from "../i18n/common";
import { errorText } from "../i18n/errors/errorText";
import { reveal } from "../lib/text";
import { navigate } from "../navigation/route";
import { Button } from "../parts/Button";
import { Dialog, DialogBody, DialogFoot } from "../parts/Dialog";
import { openDialog, useCloseDialog } from "../parts/dialogs";
import { FormDialog } from "../parts/FormDialog";
import { Notice } from "../parts/Notice";
import { toast } from "../parts/toasts";
import { configure, useConfigChange } from "./clients";
import { GrantFields, grantsNothing, startingGrant } from "./GrantFields";
import { t } from "./text";

interface Props {
  client: ClientStanding;
  /** The grant that it has now, when it is connected again. */
  earlier: Grant | undefined;
  project: string | undefined;
}

export function ClientDialog({ client, earlier, project }: Props) {
  const personal = useProjects().filter(({ id, personal }) => personal || id === project);
  const [chosen, setChosen] = useState(earlier);
  const grant = chosen ?? { ...startingGrant(personal.map(({ id }) => id)), folder: client.has_folders };
  const change = useConfigChange(client, true);
  const name = client.label;

  async function connect() {
    const agent = await configure(client, { ...grant, name: client.client });
    navigate({ screen: "agents", agent });
    openDialog(<ConnectedDialog name={name} />);
  }

  return (
    <FormDialog
      title={t("connectName", { name })}
      size="wide"
      submitLabel={t(client.connected ? "connectAgain" : "connect")}
      canSubmit={!!change.data && !grantsNothing(grant)}
      onSubmit={connect}
    >
      {!client.installed && <Notice tone="attention">{t("notInstalled", { name })}</Notice>}
      {client.connected && <Notice>{t("replacesToken")}</Notice>}
      <GrantFields grant={grant} onChange={setChosen} access={["write", "read"]} folders={client.has_folders} />
      <ConfigChange change={change} />
      <p className="hint">{t("tokenApart")}</p>
    </FormDialog>
  );
}

function ConnectedDialog({ name }: { name: string }) {
  const close = useCloseDialog();
  return (
    <Dialog title={t("connectedTitle", { name })}>
      <DialogBody>
        <p>{t("connectedText", { name })}</p>
        <p className="muted">{t("connectedTrouble")}</p>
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
  const change = useConfigChange(client, false);
  const name = client.label;
  return (
    <FormDialog
      title={t("disconnectTitle", { name })}
      size="wide"
      submitLabel={t("disconnect")}
      destroys
      canSubmit={!!change.data}
      onSubmit={() => configure(client, null).then(() => toast(t("disconnected", { name })))}
    >
      <p>{t("disconnectText")}</p>
      <ConfigChange change={change} />
    </FormDialog>
  );
}

function ConfigChange({ change: { data, error } }: { change: ReturnType<typeof useConfigChange> }) {
  if (error) {
    return (
      <Notice tone="danger" alert>
        {errorText(error)}
      </Notice>
    );
  }
  if (!data) return <p className="muted">{common("loading")}</p>;
  const { path, removed, added, backup } = data;
  if (removed.length + added.length === 0) return <p className="muted config-path">{t("noChange", { path })}</p>;
  return (
    <div className="field">
      <h3 className="config-path">{t("changeTo", { path })}</h3>
      <code className="config-change">
        {removed.map((line, index) => (
          <del key={index}>- {reveal(line)}</del>
        ))}
        {added.map((line, index) => (
          <ins key={index}>+ {reveal(line)}</ins>
        ))}
      </code>
      <p className="hint config-path">
        {t("restKept")} {backup && t("backupAt", { path: backup })}
      </p>
    </div>
  );
}
