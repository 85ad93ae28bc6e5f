import "./project.css";
import { ArrowLeft } from "lucide-react";
import { useState } from "react";
import { ActionButton } from "../../actions/ActionButton";
import { actionName } from "../../actions/table";
import { cache } from "../../api/cache";
import { useIsOwner } from "../../api/connection";
import { change, useProject } from "../../api/hooks";
import type { Project } from "../../api/protocol";
import { common, projectName } from "../../i18n/common";
import { navigate, type ScreenProps } from "../../navigation/route";
import { Button } from "../../parts/Button";
import { SavedField } from "../../parts/fields";
import { Card, DetailPane, Fact, Facts, MainPane, PaneHead } from "../../parts/layout";
import { Notice } from "../../parts/Notice";
import { SafeText } from "../../parts/SafeText";
import { LeftOutNotice } from "../../profile/LeftOutNotice";
import {
  deleteProject,
  detachWorktree,
  linkFolder,
  mergeProject,
  recheckProject,
  resetProject,
} from "../../project/commands";
import { ContinuesNotice } from "../../project/ContinuesNotice";
import { PastRetentionNotice } from "../../project/PastRetentionNotice";
import { CategoriesCard } from "./CategoriesCard";
import { ForgettingCard } from "./ForgettingCard";
import { LifetimeCards } from "./LifetimeCards";
import { RuleCards, type Update } from "./RuleCards";
import { t } from "./text";
import { TryText } from "./TryText";

export function ProjectScreen({ route }: ScreenProps) {
  const project = useProject(route.project);
  const isOwner = useIsOwner();
  const [tightened, setTightened] = useState(false);
  if (!project) return null;

  const update: Update = async (fields) => {
    const updated = await change("project.update", { project: project.id, ...fields });
    // The next change builds on these rules, so it must not start from the old ones.
    await cache.invalidateQueries({ queryKey: ["project.list"] });
    // A lifetime applies to what is stored by itself.
    if (updated.tightened && !fields.lifetimes && updated.project.memories > 0) setTightened(true);
    return updated;
  };
  const recheck = () => {
    setTightened(false);
    recheckProject(project);
  };

  return (
    <>
      <MainPane>
        <div className="pane-top">
          <div className="input-row">
            <Button
              tone="quiet"
              icon={ArrowLeft}
              label={t("back")}
              onClick={() => navigate({ screen: "memories", project: project.id })}
            />
            <div className="grow">
              <PaneHead title={actionName("project.settings")} of={projectName(project)} />
            </div>
          </div>
          <ContinuesNotice project={project} />
          <PastRetentionNotice project={project} />
          <LeftOutNotice project={project} />
        </div>
        <div className="page" tabIndex={0}>
          <fieldset disabled={!isOwner}>
            {!project.personal && (
              <Card title={t("general")}>
                <SavedField label={common("name")} required value={project.name} save={(name) => update({ name })} />
                <Folders project={project} />
              </Card>
            )}
            <RuleCards project={project} update={update} />
            <LifetimeCards project={project} update={update} />
            <ForgettingCard project={project} update={update} />
            <CategoriesCard project={project} update={update} />
            {isOwner && (
              <Card title={t("erasing")} text={t("erasingText")}>
                <div className="buttons">
                  <ActionButton action="project.reset" run={() => resetProject(project)} />
                  {!project.personal && <ActionButton action="project.delete" run={() => deleteProject(project)} />}
                </div>
              </Card>
            )}
          </fieldset>
        </div>
        {isOwner && (
          <div className="pane-foot">
            {tightened ? (
              <Notice tone="attention" alert action={<Button onClick={recheck}>{t("checkNow")}</Button>}>
                {t("tightened")}
              </Notice>
            ) : (
              <p className="hint">{t("savesItself")}</p>
            )}
          </div>
        )}
      </MainPane>
      {isOwner && (
        <DetailPane label={t("tryTitle")}>
          <TryText project={project.id} />
        </DetailPane>
      )}
    </>
  );
}

function Folders({ project }: { project: Project }) {
  const { path, other_paths = [], remote, worktrees } = project;
  const isOwner = useIsOwner();
  return (
    <>
      {path ? (
        <code>
          <SafeText text={path} />
        </code>
      ) : (
        <p className="muted">{t("noFolder")}</p>
      )}
      {project.folder_missing && <Notice tone="attention">{t("missing")}</Notice>}
      {(other_paths.length > 0 || remote) && (
        <Facts>
          <Fact name={t("otherFolders")}>
            {other_paths.length > 0 && (
              <code>
                <SafeText text={other_paths.join("\n")} />
              </code>
            )}
          </Fact>
          <Fact name={t("remote")}>
            {remote && (
              <code>
                <SafeText text={remote} />
              </code>
            )}
          </Fact>
        </Facts>
      )}
      <div className="buttons">
        <ActionButton action="project.link" run={() => linkFolder(project)} />
        {path && isOwner && (
          <Button onClick={() => change("project.link", { project: project.id })}>{t("unlink")}</Button>
        )}
        <ActionButton action="project.merge" run={() => mergeProject(project)} />
      </div>
      {worktrees.length > 0 && <h3>{t("worktrees")}</h3>}
      {worktrees.map((worktree) => (
        <div key={worktree} className="input-row">
          <code className="grow">
            <SafeText text={worktree} />
          </code>
          {isOwner && <Button onClick={() => detachWorktree(worktree)}>{t("detach")}</Button>}
        </div>
      ))}
    </>
  );
}
