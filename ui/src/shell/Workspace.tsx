import { Pause, Unplug } from "lucide-react";
import { useEffect, useRef } from "react";
import { shortcutOf, useActions } from "../actions/bindings";
import { connectAgent } from "../agent/ConnectDialog";
import { connection, useIsOwner } from "../api/connection";
import { change, useRpc } from "../api/hooks";
import type { Project } from "../api/protocol";
import { DespitePause } from "../files/DespitePause";
import { useStore } from "../lib/store";
import { exportMemories } from "../memory/ExportDialog";
import { navigate, type Route, visit } from "../navigation/route";
import { Button } from "../parts/Button";
import { openDialog, useAnyDialogOpen } from "../parts/dialogs";
import { LoadFailed } from "../parts/EmptyState";
import { Notice } from "../parts/Notice";
import { RunningJobs } from "../parts/RunningJobs";
import { ServiceMessage } from "../parts/ServiceMessage";
import { TroubleNotice } from "../policy/TroubleNotice";
import { addSampleProject } from "../project/commands";
import { DropZone } from "../screens/import/DropZone";
import { importActions } from "../screens/import/sources";
import { lock } from "../screens/settings/KeyControls";
import { ErrorBoundary } from "./ErrorBoundary";
import { Help } from "./Help";
import { NewRuleToasts } from "./NewRuleToasts";
import { Palette } from "./Palette";
import { placesFor } from "./places";
import { screens } from "./screens";
import { Sidebar } from "./Sidebar";
import { TerminalApproval } from "./TerminalApproval";
import { t } from "./text";

function startOf(projects: Project[], isOwner: boolean): Route {
  const firstUse = isOwner && projects.every((project) => project.personal && project.memories === 0);
  if (firstUse) return { screen: "welcome" };
  return { screen: isOwner && projects.some((project) => project.memories > 0) ? "about" : "memories" };
}

export function Workspace() {
  const isOwner = useIsOwner();
  const dialogOpen = useAnyDialogOpen();
  const { route, number } = useStore(visit);
  const { data, error, isFetched } = useRpc("project.list", {});
  const projects = data?.items;
  const keystore = useRpc("service.status", {}).data?.keystore;

  const projectGone = route?.project !== undefined && projects?.every(({ id }) => id !== route.project);
  useEffect(() => {
    if (projects && (!route || projectGone)) navigate(startOf(projects, isOwner));
  }, [projects, route, projectGone, isOwner]);

  useEffect(() => {
    function goToPlace(event: KeyboardEvent) {
      const chord = shortcutOf(event);
      const place = chord && placesFor(isOwner).find(({ keys }) => keys === chord);
      if (place) navigate(place.route);
    }
    window.addEventListener("keydown", goToPlace);
    return () => window.removeEventListener("keydown", goToPlace);
  }, [isOwner]);

  // After a shortcut or the palette, Tab goes on in the new screen, and not through the whole sidebar first.
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    if (document.activeElement === document.body) main.current?.focus();
  }, [number]);

  useActions({
    "app.palette": () => openDialog(<Palette />),
    "app.help": () => openDialog(<Help />),
    "app.lock": keystore === "passphrase" && lock,
    "agent.create": connectAgent,
    "memory.export": () => exportMemories(),
    ...importActions,
    "project.sample": !projects?.some((project) => project.sample) && addSampleProject,
  });

  // The screen outlasts an erasure that clears the projects for a moment.
  const loaded = projects !== undefined || (isFetched && !error);
  const Screen = route && screens[route.screen];
  return (
    <div className="workspace">
      {/* Not before the projects, which would move the places below them under the pointer. */}
      {isFetched && <Sidebar route={route} />}
      <main ref={main} tabIndex={-1}>
        <Banner />
        <TroubleNotice />
        <div className="screen">
          {!projects && error && <LoadFailed error={error} />}
          {loaded && Screen && (
            <ErrorBoundary key={number}>
              <Screen route={route} />
            </ErrorBoundary>
          )}
        </div>
        {!dialogOpen && <RunningJobs />}
        {isOwner && <DropZone />}
        {isOwner && <NewRuleToasts />}
        {isOwner && keystore === "passphrase" && <TerminalApproval />}
      </main>
    </div>
  );
}

/** Says so when agents are getting nothing, or the window has lost the service. */
function Banner() {
  const link = useStore(connection);
  const isOwner = useIsOwner();
  const paused = useRpc("service.status", {}).data?.paused;
  if (link.state !== "connected") {
    const cause = link.state === "down" && link.error.code !== "unavailable" && link.error;
    return (
      <Notice tone="danger" icon={Unplug} alert>
        {t("reconnecting")} {cause && <ServiceMessage error={cause} />}
      </Notice>
    );
  }
  if (!paused) return null;
  const resume = isOwner && <Button onClick={() => change("service.resume", {})}>{t("resume")}</Button>;
  return (
    <Notice tone="attention" icon={Pause} alert action={resume}>
      {t("allPaused")}
      <DespitePause />
    </Notice>
  );
}
