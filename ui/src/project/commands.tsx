import type { Bindings } from "../actions/bindings";
import { shell } from "../api/bridge";
import { cache } from "../api/cache";
import { hasKey, isRpcError } from "../api/errors";
import { change } from "../api/hooks";
import type { Project } from "../api/protocol";
import { rpc } from "../api/rpc";
import { languageInUse } from "../i18n/catalogue";
import { projectName } from "../i18n/common";
import { navigate } from "../navigation/route";
import { openDialog } from "../parts/dialogs";
import { EraseDialog } from "../parts/EraseDialog";
import { toast } from "../parts/toasts";
import { showProfile } from "../profile/ProfileDialog";
import { MergeDialog } from "./MergeDialog";
import { t as moving } from "./movingText";
import { CreateDialog, RenameDialog } from "./ProjectDialogs";
import { RecheckDialog } from "./RecheckDialog";
import { t } from "./text";

/** Waits for the project list, which would otherwise not know the project yet. */
async function openNew(project: string) {
  await cache.invalidateQueries({ queryKey: ["project.list"] });
  navigate({ screen: "memories", project });
}

export const createProject = () => openDialog(<CreateDialog onCreated={openNew} />);

export const detachWorktree = (path: string) => openDialog(<CreateDialog worktree={path} onCreated={openNew} />);

export async function addSampleProject() {
  const { id } = await change("project.sample", { language: languageInUse() });
  await openNew(id);
}

export async function linkFolder(project: Project) {
  const path = await shell.pickFolder();
  if (!path) return;
  try {
    await change("project.link", { project: project.id, path });
    toast(t("linked"));
  } catch (error) {
    if (!isRpcError(error) || !hasKey(error, "folder_taken")) throw error;
    openDialog(<MergeDialog from={String(error.args.project)} proposed={project.id} note={moving("folderTaken")} />);
  }
}

export const mergeProject = (project: Project) => openDialog(<MergeDialog from={project.id} />);

export const recheckProject = (project: Project) => openDialog(<RecheckDialog project={project.id} />);

export function resetProject(project: Project) {
  openDialog(
    <EraseDialog
      title={t("resetTitle", { name: projectName(project) })}
      choosesFiles
      erase={(step) => change("project.reset", { project: project.id, ...step })}
    >
      <p>{t("resetText")}</p>
    </EraseDialog>,
  );
}

export function deleteProject(project: Project) {
  openDialog(
    <EraseDialog
      title={t("deleteTitle", { name: projectName(project) })}
      confirmLabel={t("delete")}
      choosesFiles
      erase={(step) => change("project.delete", { project: project.id, ...step })}
    >
      <p>{t("deleteText")}</p>
    </EraseDialog>,
  );
}

/** The sample's own memories are written in one go when it is created. */
const SAMPLE_WRITTEN_WITHIN = 5000;

/** One click, unless something was added to the sample since: that gets the usual preview. */
export async function removeSample(project: Project) {
  const created_after = new Date(Date.parse(project.created_at) + SAMPLE_WRITTEN_WITHIN).toISOString();
  const added = await rpc("memory.list", { project: project.id, filter: { created_after }, limit: 1 });
  const sessions = await rpc("session.list", { project: project.id, limit: 1 });
  if (added.total + sessions.total > 0) return deleteProject(project);
  await change("project.delete", { project: project.id });
  toast(t("sampleRemoved"));
}

export function projectActions(project: Project): Bindings {
  return {
    "project.settings": () => navigate({ screen: "project", project: project.id }),
    "project.profile": () => showProfile(project),
    "project.rename": !project.personal && (() => openDialog(<RenameDialog project={project} />)),
    "project.link": !project.personal && (() => linkFolder(project)),
    "project.merge": !project.personal && (() => mergeProject(project)),
    "project.recheck": () => recheckProject(project),
    "project.reset": () => resetProject(project),
    "project.delete": !project.personal && (() => deleteProject(project)),
  };
}
