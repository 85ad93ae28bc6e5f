import type { Project } from "../api/protocol";
import { projectName } from "../i18n/common";
import { foldersOf } from "../lib/paths";
import { reveal } from "../lib/text";

/** Projects of one name are told apart by the nearest folder in which their paths differ. */
export function distinctName(project: Project, projects: Project[]): string {
  const namesakes = projects.filter((other) => other.id !== project.id && other.name === project.name);
  if (namesakes.length === 0) return projectName(project);
  const upwards = (of: Project) => foldersOf(of.path).reverse();
  const own = upwards(project);
  const apart = (depth: number) =>
    namesakes.every((other) => own.slice(0, depth + 1).some((folder, level) => upwards(other)[level] !== folder));
  // The folder's own name says nothing new when the project is named after it.
  const depth = own.findIndex((folder, level) => (level > 0 || folder !== project.name) && apart(level));
  const hint = own
    .slice(0, depth + 1)
    .filter((folder, level) => level > 0 || folder !== project.name)
    .reverse()
    .join("/");
  return hint ? `${projectName(project)} (${reveal(hint)})` : projectName(project);
}

export function projectNameIn(projects: Project[], id: string | undefined): string | undefined {
  const project = projects.find((candidate) => candidate.id === id);
  return project && distinctName(project, projects);
}

export function projectOptions(projects: Project[]) {
  return projects.map((project) => ({ value: project.id, label: distinctName(project, projects) }));
}
