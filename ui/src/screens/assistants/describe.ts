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

/** Neither disconnected, nor the key of a person who audits. */
export const isServed = ({ revoked_at, grant }: Agent) => !revoked_at && grant.access !== "audit";

export const reaches = ({ grant }: Agent, { id, path }: Project) =>
  grant.projects.includes(id) || (grant.folder && !!path);

/** Where it gets the most. */
export function mainProject(agent: Agent, projects: Project[]): Project | undefined {
  const fullest = projects.filter((project) => reaches(agent, project)).toSorted((a, b) => b.memories - a.memories);
  // A project's sessions get Personal too, so a project shows more.
  return fullest.find(({ personal }) => !personal) ?? fullest[0] ?? projects[0];
}

/** People know words, not bytes. */
export const wordsIn = (bytes: number) => Math.ceil(bytes / 60) * 10;
