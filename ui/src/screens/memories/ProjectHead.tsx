import { FlaskConical, FolderX, Pause } from "lucide-react";
import { ActionButton } from "../../actions/ActionButton";
import { ActionMenu } from "../../actions/ActionMenu";
import { useIsOwner } from "../../api/connection";
import { change } from "../../api/hooks";
import type { Project } from "../../api/protocol";
import { DespitePause } from "../../files/DespitePause";
import { projectName } from "../../i18n/common";
import { reveal } from "../../lib/text";
import { navigate } from "../../navigation/route";
import { Button } from "../../parts/Button";
import { openDialog } from "../../parts/dialogs";
import { PaneHead } from "../../parts/layout";
import { Notice } from "../../parts/Notice";
import { LeftOutNotice } from "../../profile/LeftOutNotice";
import { linkFolder, projectActions, removeSample } from "../../project/commands";
import { ContinuesNotice } from "../../project/ContinuesNotice";
import { PastRetentionNotice } from "../../project/PastRetentionNotice";
import { ChartsDialog } from "./figures/ChartsDialog";
import { t } from "./text";

interface Props {
  project: Project | undefined;
  onAdd: () => void;
  onExport: () => void;
}

export function ProjectHead({ project, onAdd, onExport }: Props) {
  const isOwner = useIsOwner();
  const add = <ActionButton action="memory.add" tone="primary" run={onAdd} />;
  const toImport = () => navigate({ screen: "import" });
  const onList = {
    "memory.export": onExport,
    "recall.preview": () => navigate({ screen: "assistants", tab: "question", project: project?.id }),
    "memory.charts": () => openDialog(<ChartsDialog project={project?.id} />),
  };
  if (!project)
    return (
      <PaneHead title={t("title")}>
        <ActionButton action="memory.import" run={toImport} />
        <ActionButton action="memory.export" data-if-wide run={onExport} />
        <ActionMenu label={t("listMenu")} items={onList} />
        {add}
      </PaneHead>
    );
  const toggle = project.paused ? "project.resume" : "project.pause";
  return (
    <>
      <PaneHead title={projectName(project)} of={project.path && reveal(project.path)}>
        <ActionButton action="recall.preview" data-if-wide run={onList["recall.preview"]} />
        <ActionButton action={toggle} hideKeys run={() => change(toggle, { project: project.id })} />
        <ActionMenu
          label={t("projectMenu")}
          items={{ "memory.import": toImport, ...onList, ...projectActions(project) }}
        />
        {add}
      </PaneHead>
      {project.paused && (
        <Notice tone="attention" icon={Pause}>
          {t("projectPaused")}
          <DespitePause project={project.id} />
        </Notice>
      )}
      <ContinuesNotice project={project} />
      <PastRetentionNotice project={project} />
      <LeftOutNotice project={project} />
      {project.folder_missing && (
        <Notice
          tone="attention"
          icon={FolderX}
          action={isOwner && <Button onClick={() => linkFolder(project)}>{t("relink")}</Button>}
        >
          {t("folderMissing")}
        </Notice>
      )}
      {project.sample && (
        <Notice
          icon={FlaskConical}
          action={isOwner && <Button onClick={() => removeSample(project)}>{t("removeSample")}</Button>}
        >
          {t("sample")}
        </Notice>
      )}
    </>
  );
}
