import { Eye, FlaskConical, Folder, FolderX, Lock, type LucideIcon, Plus, Search, User } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { ActionButton } from "../actions/ActionButton";
import { runAction } from "../actions/bindings";
import { chordName } from "../actions/keys";
import { actionName } from "../actions/table";
import { useIsOwner } from "../api/connection";
import { change, useProjects, useRpc } from "../api/hooks";
import type { Project } from "../api/protocol";
import { common } from "../i18n/common";
import { formatNumber } from "../i18n/format";
import { reveal } from "../lib/text";
import { navigate, type Route } from "../navigation/route";
import { Button } from "../parts/Button";
import { createProject } from "../project/commands";
import { distinctName } from "../project/names";
import { isAt, type Place, placesFor, projectOnShow } from "./places";
import { t } from "./text";
import logo from "../../../icons/icon.svg";

export function projectIcon(project: Project): LucideIcon {
  if (project.folder_missing) return FolderX;
  return project.personal ? User : project.sample ? FlaskConical : Folder;
}

export function Sidebar({ route }: { route: Route | undefined }) {
  const isOwner = useIsOwner();
  const projects = useProjects();
  const status = useRpc("service.status", {}).data;
  const places = (section: Place["section"]) =>
    placesFor(isOwner)
      .filter((place) => place.section === section)
      .map((place) => (
        <Link key={place.id} name={place.name()} icon={place.icon} to={place.route} current={isAt(place, route)}>
          {place.Note && <place.Note />}
        </Link>
      ));
  return (
    <nav className="sidebar" aria-label={t("places")}>
      <div className="brand">
        <img src={logo} alt="" />
        <span className="grow">Mempane</span>
        <Button
          tone="quiet"
          icon={Search}
          label={`${actionName("app.palette")} (${chordName("mod+k")})`}
          onClick={() => runAction("app.palette")}
        />
      </div>
      <div>{places("top")}</div>
      <div className="sidebar-heading">
        <span className="grow">{t("projects")}</span>
        <ActionButton action="project.create" run={createProject} iconOnly icon={Plus} tone="quiet" />
      </div>
      <div className="sidebar-projects">
        {projects.map((project) => (
          <Link
            key={project.id}
            name={distinctName(project, projects)}
            icon={projectIcon(project)}
            hint={project.folder_missing ? t("folderMissing") : project.path && reveal(project.path)}
            to={{ screen: "memories", project: project.id }}
            current={projectOnShow(route) === project.id}
          >
            {project.paused ? common("paused") : formatNumber(project.memories)}
          </Link>
        ))}
      </div>
      <div className="sidebar-bottom">{places("bottom")}</div>
      <div className="sidebar-foot">
        {!isOwner && (
          <p>
            <Eye />
            {t("readOnly")}
          </p>
        )}
        {status && (
          <p>
            <Lock />
            {t.or(`keystore.${status.keystore}`, t("encrypted"))}
          </p>
        )}
        {status && (
          <ActionButton
            action={status.paused ? "app.resumeAll" : "app.pauseAll"}
            run={() => change(status.paused ? "service.resume" : "service.pause", {})}
          />
        )}
      </div>
    </nav>
  );
}

interface LinkProps {
  name: string;
  icon: LucideIcon;
  hint?: string;
  to: Route;
  current: boolean;
  children?: ReactNode;
}

function Link({ name, icon: Icon, hint, to, current, children }: LinkProps) {
  const button = useRef<HTMLButtonElement>(null);
  // The list of projects scrolls, and one can be opened from elsewhere.
  useEffect(() => {
    if (current) button.current?.scrollIntoView({ block: "nearest" });
  }, [current]);
  return (
    <button
      ref={button}
      type="button"
      className="place"
      title={hint}
      aria-current={current ? "page" : undefined}
      onClick={() => navigate(to)}
    >
      <Icon />
      <span className="grow truncate">{name}</span>
      <span className="place-note count">{children}</span>
    </button>
  );
}
