import { Lock, Unplug } from "lucide-react";
import { ActionButton } from "../actions/ActionButton";
import { shell } from "../api/bridge";
import { connection } from "../api/connection";
import { useStore } from "../lib/store";
import { EmptyState } from "../parts/EmptyState";
import { ServiceMessage } from "../parts/ServiceMessage";
import { t } from "./text";
import { UnlockButtons } from "./Unlock";

/** The whole window, until the service has answered once. */
export function NotConnected() {
  const link = useStore(connection);
  const locked = link.state === "down" && link.error.code === "locked";
  return (
    <main className="not-connected">
      <h1 className="visually-hidden">Mempane</h1>
      {link.state === "down" ? (
        <EmptyState
          icon={locked ? Lock : Unplug}
          title={t(locked ? "lockedTitle" : "downTitle")}
          text={t(link.passphrase ? "passphraseText" : locked ? "lockedText" : "keepsTrying")}
        >
          {!link.passphrase && (
            <p className="box">
              <ServiceMessage error={link.error} />
            </p>
          )}
          {locked && <UnlockButtons passphrase={link.passphrase} />}
          <ActionButton action="app.quit" run={shell.quit} hideKeys />
        </EmptyState>
      ) : (
        <p className="empty muted" role="status">
          {t("connecting")}
        </p>
      )}
    </main>
  );
}
