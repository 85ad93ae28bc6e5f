import "./shell.css";
import { useEffect, useLayoutEffect, useReducer } from "react";
import { useActions } from "../actions/bindings";
import { actionName } from "../actions/table";
import { shell } from "../api/bridge";
import { connection, role } from "../api/connection";
import { useRpc } from "../api/hooks";
import { locale, setLanguage } from "../i18n/catalogue";
import { useStore } from "../lib/store";
import { concealDialogs, DialogHost } from "../parts/dialogs";
import { Toaster } from "../parts/Toaster";
import { attempt } from "../parts/toasts";
import { t as review } from "../screens/review/text";
import { NotConnected } from "./NotConnected";
import { t } from "./text";
import { Workspace } from "./Workspace";

/** Renders everything again when the language changes, and each minute for "5 minutes ago". */
export function App() {
  const connectedOnce = useStore(role) !== undefined;
  const link = useStore(connection);
  // A locked store shows nothing of what it holds. An open draft comes back when it is unlocked.
  const locked = link.state === "down" && link.error.code === "locked";
  // Neither does the window of an auditor whose access was taken away.
  const shutOut = locked || (link.state === "down" && link.error.code === "unauthenticated");
  useLayoutEffect(() => concealDialogs(shutOut), [shutOut]);
  useLanguage(connectedOnce);
  useActions({ "app.quit": shell.quit });
  const [, tick] = useReducer((minutes: number) => minutes + 1, 0);
  useEffect(() => {
    const timer = setInterval(tick, 60_000);
    return () => clearInterval(timer);
  }, []);
  return (
    <>
      {connectedOnce && !shutOut ? <Workspace /> : <NotConnected />}
      <DialogHost />
      <Toaster />
    </>
  );
}

function useLanguage(connected: boolean) {
  const chosen = useRpc("settings.get", connected ? {} : undefined).data?.language;
  useEffect(() => chosen && setLanguage(chosen), [chosen]);
  const inUse = useStore(locale);
  useEffect(() => {
    void attempt(() =>
      shell.setText({
        open: t("open"),
        review: review("title"),
        pauseAll: actionName("app.pauseAll"),
        resumeAll: actionName("app.resumeAll"),
        quit: actionName("app.quit"),
        heldTitle: t("heldTitle"),
        heldBody: t("heldBody"),
      }),
    );
  }, [inUse]);
}
