import "./agent.css";
import { type ReactNode, useState } from "react";
import type { ClientStanding } from "../api/bridge";
import { useProjects, useRpc } from "../api/hooks";
import type { Grant } from "../api/protocol";
import { common } from "../i18n/common";
import { formatList } from "../i18n/format";
import { navigate } from "../navigation/route";
import { Button } from "../parts/Button";
import { Dialog, DialogBody, DialogFoot } from "../parts/Dialog";
import { openDialog, useCloseDialog } from "../parts/dialogs";
import { SwitchField } from "../parts/fields";
import { FormDialog } from "../parts/FormDialog";
import { Notice } from "../parts/Notice";
import { Pending } from "../parts/Pending";
import { toast } from "../parts/toasts";
import { projectNameIn } from "../project/names";
import { configure, useConfigChange } from "./clients";
import { ConfigChange, ManagedChange } from "./ConfigChange";
import { GrantFields, grantsNothing, startingGrant } from "./GrantFields";
import { OptionFields } from "./OptionFields";
import { PrivateReach } from "./PrivateReach";
import { t } from "./text";

export const addHooks = (client: ClientStanding) =>
  openDialog(<ClientDialog client={{ ...client, chosen: { ...client.chosen, hooks: true } }} />);

export function ClientDialog({ client, project }: { client: ClientStanding; project?: string }) {
  const projects = useProjects();
  const personal = projects.filter(({ id, personal }) => personal || id === project);
  const agents = useRpc("agent.list", {}).data?.items;
  const earlier = agents?.find(({ id }) => id === client.agent);
  const [edited, setEdited] = useState<Grant>();
  const [options, setOptions] = useState(client.chosen);
  const grant = edited ??
    earlier?.grant ?? { ...startingGrant(personal.map(({ id }) => id)), folder: client.has_folders };
  const change = useConfigChange(client, options);
  const name = client.label;

  const reach = [
    ...grant.projects.flatMap((id) => projectNameIn(projects, id) ?? []),
    ...(grant.folder ? [t("promise.folder")] : []),
  ];
  const promise = t(grant.access === "read" ? "promise.read" : "promise.write", { name, projects: formatList(reach) });

  async function connect() {
    const agent = await configure(client, { grant: { ...grant, name }, options });
    navigate({ screen: "assistants", agent });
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
          <p className="promise">
            {grantsNothing(grant) ? t("grantsNothing") : promise} {options.files && t("promise.files")}
          </p>
          <PrivateReach grant={grant} />
          <SwitchField
            label={t("readOnly")}
            hint={t("readOnlyHint")}
            value={grant.access === "read"}
            onChange={(on) => setEdited({ ...grant, access: on ? "read" : "write" })}
          />
          <details>
            <summary>{t("chooseMore")}</summary>
            <div className="stack">
              <OptionFields
                client={client}
                options={options}
                onChange={setOptions}
                sensitive={grant.hook_sensitive}
                onSensitive={(hook_sensitive) => setEdited({ ...grant, hook_sensitive })}
              />
              <GrantFields grant={grant} onChange={setEdited} folders={client.has_folders} />
            </div>
          </details>
        </>
      )}
      <Changes change={change}>
        <p className="hint">{t("technical.keyApart")}</p>
        <ManagedChange change={change} />
      </Changes>
      {client.connected && client.chosen.files && !options.files && (
        <Notice tone="attention">{t("releasesFiles")}</Notice>
      )}
    </FormDialog>
  );
}

/** The difference folds away. Why there can be none does not. */
function Changes({ change, children }: { change: ReturnType<typeof useConfigChange>; children: ReactNode }) {
  if (change.error) return <Pending error={change.error} />;
  return (
    <details>
      <summary>{t("whatChanges")}</summary>
      <div className="stack">
        <ConfigChange change={change} />
        {children}
      </div>
    </details>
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
      <Changes change={change}>
        <ManagedChange change={change} released />
      </Changes>
    </FormDialog>
  );
}
