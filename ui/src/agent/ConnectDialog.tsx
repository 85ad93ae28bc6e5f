import "./agent.css";
import { ChevronRight, KeyRound, Plug } from "lucide-react";
import type { ReactElement } from "react";
import { actionName } from "../actions/table";
import type { ClientStanding } from "../api/bridge";
import { useRpc } from "../api/hooks";
import type { Agent } from "../api/protocol";
import { common } from "../i18n/common";
import { errorText } from "../i18n/errors/errorText";
import { visit } from "../navigation/route";
import { Badge, type Label } from "../parts/Badge";
import { Button } from "../parts/Button";
import { Dialog, DialogBody } from "../parts/Dialog";
import { openDialog, useCloseDialog } from "../parts/dialogs";
import { Notice } from "../parts/Notice";
import { AgentDialog } from "./AgentDialog";
import { ClientDialog, DisconnectDialog } from "./ClientDialogs";
import { lacksHooks, useClients } from "./clients";
import { t } from "./text";

/** Starts with the project on screen, if there is one. */
export const connectAgent = () => openDialog(<ConnectDialog project={visit.get().route?.project} />);

function standingLabel(client: ClientStanding, agent: Agent | undefined): Label {
  const { connected, installed } = client;
  if (connected && agent?.revoked_at) return { text: t("client.revoked"), tone: "attention" };
  if (lacksHooks(client)) return { text: t("client.lacksHooks"), tone: "attention" };
  if (connected) return { text: t("client.connected"), tone: "good", icon: Plug };
  return { text: t(installed ? "client.found" : "client.missing") };
}

function ConnectDialog({ project }: { project: string | undefined }) {
  const close = useCloseDialog();
  const { data, error } = useClients();
  const agents = useRpc("agent.list", {}).data?.items;
  const clients = data?.toSorted((a, b) => Number(b.installed) - Number(a.installed));
  function goOn(next: ReactElement) {
    close();
    openDialog(next);
  }
  return (
    <Dialog title={actionName("agent.create")}>
      <DialogBody>
        <p className="muted">{t("chooseClient")}</p>
        {error && (
          <Notice tone="danger" alert>
            {errorText(error)}
          </Notice>
        )}
        {!data && !error ? (
          <p className="muted">{common("loading")}</p>
        ) : (
          <ul className="clients">
            {clients?.map((client) => {
              const agent = agents?.find(({ id }) => id === client.agent);
              return (
                <li key={client.client}>
                  <button type="button" onClick={() => goOn(<ClientDialog client={client} project={project} />)}>
                    <strong className="grow truncate">{client.label}</strong>
                    <Badge {...standingLabel(client, agent)} />
                    <ChevronRight />
                  </button>
                  {client.connected && (
                    <Button
                      tone="danger"
                      aria-label={t("disconnectName", { name: client.label })}
                      onClick={() => goOn(<DisconnectDialog client={client} />)}
                    >
                      {t("disconnect")}
                    </Button>
                  )}
                </li>
              );
            })}
            <li>
              <button type="button" onClick={() => goOn(<AgentDialog project={project} />)}>
                <strong className="grow">{t("otherProgram")}</strong>
                <Badge text={t("withToken")} icon={KeyRound} />
                <ChevronRight />
              </button>
            </li>
          </ul>
        )}
      </DialogBody>
    </Dialog>
  );
}
