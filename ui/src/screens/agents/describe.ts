import { Plug, ShieldOff } from "lucide-react";
import type { Agent, Grant, Project } from "../../api/protocol";
import { pausedLabel } from "../../memory/describe";
import type { Label } from "../../parts/Badge";
import { projectNameIn } from "../../project/names";
import { t } from "./text";

export function statusLabel(agent: Agent): Label {
  if (agent.revoked_at) return { text: t("status.revoked"), tone: "danger", icon: ShieldOff };
  if (agent.paused) return pausedLabel();
  return agent.connections > 0 ? { text: t("status.connected"), tone: "good", icon: Plug } : { text: t("status.idle") };
}

export function grantedProjects(grant: Grant, projects: Project[]): string {
  const names = [...grant.projects.map((id) => projectNameIn(projects, id)), grant.folder && t("folderShort")];
  return names.filter(Boolean).join(", ") || t("noProject");
}
