import "./about.css";
import { UserRound } from "lucide-react";
import { useState } from "react";
import { ActionButton } from "../../actions/ActionButton";
import { runAction } from "../../actions/bindings";
import { useProjects } from "../../api/hooks";
import type { About, Project } from "../../api/protocol";
import { DoubtsNotice } from "../../doubts/DoubtsNotice";
import { goThrough } from "../../doubts/PassDialog";
import { formatList } from "../../i18n/format";
import { useAbout } from "../../memory/useAbout";
import { Button } from "../../parts/Button";
import { ToggleChip } from "../../parts/chips";
import { openDialog, useAnyDialogOpen } from "../../parts/dialogs";
import { EmptyState, LoadFailed } from "../../parts/EmptyState";
import { Notice } from "../../parts/Notice";
import { SafeText } from "../../parts/SafeText";
import { distinctName } from "../../project/names";
import { AddDialog } from "./AddDialog";
import { BringIn } from "./BringIn";
import { assistantOf, linesOf } from "./describe";
import { LeftOut } from "./LeftOut";
import { type Cursor, type Draft, PageContext } from "./page";
import { Profile } from "./Profile";
import { t } from "./text";

/** The sidebar leads to the others. */
const MOST_PROJECTS = 8;
const MOST_SOURCES = 3;

/** Personal, and the projects that hold most. */
function onOffer(projects: Project[]): Project[] {
  return projects
    .filter(({ personal, memories }) => personal || memories > 0)
    .toSorted((a, b) => Number(b.personal) - Number(a.personal) || b.memories - a.memories)
    .slice(0, MOST_PROJECTS);
}

function summary(about: About): string {
  const things = t("things", { count: about.total });
  const sources = [...new Set(linesOf(about).flatMap((memory) => assistantOf(memory) ?? []))];
  const named = sources.length > 0 && sources.length <= MOST_SOURCES;
  return named ? t("summaryFrom", { things, sources: formatList(sources) }) : t("summary", { things });
}

export function AboutScreen() {
  const projects = useProjects();
  const offered = onOffer(projects);
  const [chosen, setChosen] = useState<string>();
  const [cursor, setCursor] = useState<Cursor>();
  const [drafts, setDrafts] = useState<Draft[]>([]);
  const project =
    projects.find(({ id }) => id === chosen) ?? offered.find(({ memories }) => memories > 0) ?? offered[0];
  // Once there are lines to read, the page stays with them. Behind an import's dialog it follows what arrives.
  const dialogOpen = useAnyDialogOpen();
  if (!chosen && !dialogOpen && project && project.memories > 0) setChosen(project.id);
  const { data: about, error } = useAbout(project?.id);

  // Not sooner: the dialog that closes hands the focus back to the line that had it.
  const [added, setAdded] = useState<string>();
  if (added && !dialogOpen && about && linesOf(about).some(({ id }) => id === added)) {
    setCursor({ id: added, under: "topic" });
    setAdded(undefined);
  }

  const named = [...(project?.rules.categories ?? []), ...(about?.topics ?? [])];
  const topics = [...new Set(named.flatMap(({ name }) => name ?? []))];
  const inProject = project && !project.personal;
  const paste = <Button onClick={() => runAction("import.paste")}>{t("paste")}</Button>;
  const add = () => project && openDialog(<AddDialog project={project.id} onAdded={setAdded} />);
  return (
    <div className="page about">
      <div className="about-head">
        <div className="grow">
          <h1>{inProject ? t("headingOf", { name: distinctName(project, projects) }) : t("heading")}</h1>
          {about && about.total > 0 && (
            <p className="muted">
              {about.name && (
                <strong className="about-name">
                  <SafeText text={about.name} oneLine />
                  {" · "}
                </strong>
              )}
              {summary(about)}
            </p>
          )}
        </div>
        <ActionButton action="memory.add" run={add} />
        <BringIn />
      </div>
      {offered.length > 1 && (
        <div className="chips">
          {offered.map((own) => (
            <ToggleChip
              key={own.id}
              label={distinctName(own, projects)}
              on={own === project}
              onClick={() => setChosen(own.id)}
            />
          ))}
        </div>
      )}
      {inProject && offered[0]?.memories === 0 && <Notice action={paste}>{t("onlyProjects")}</Notice>}
      {!about && error && <LoadFailed error={error} />}
      {about && (
        <PageContext key={about.project} value={{ about, topics, cursor, setCursor, drafts, setDrafts }}>
          <DoubtsNotice doubts={about.doubts}>
            <ActionButton action="doubt.start" tone="primary" run={() => goThrough(about.project)} />
          </DoubtsNotice>
          {about.total === 0 &&
            (inProject ? (
              <EmptyState icon={UserRound} title={t("emptyProject")} />
            ) : (
              <EmptyState icon={UserRound} title={t("emptyTitle")} text={t("emptyText")}>
                {paste}
              </EmptyState>
            ))}
          {(about.total > 0 || about.products.some(({ message }) => message)) && <Profile />}
          <LeftOut project={about.project} />
        </PageContext>
      )}
    </div>
  );
}
