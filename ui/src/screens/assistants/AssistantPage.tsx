import { ChevronDown } from "lucide-react";
import { useState } from "react";
import { ActionButton } from "../../actions/ActionButton";
import { useClients } from "../../agent/clients";
import { change, useProjects } from "../../api/hooks";
import type { Agent } from "../../api/protocol";
import { reveal } from "../../lib/text";
import { navigate, type Route } from "../../navigation/route";
import { Badge } from "../../parts/Badge";
import { Button } from "../../parts/Button";
import { PaneHead } from "../../parts/layout";
import { Menu, MenuChoices } from "../../parts/Menu";
import { TabbedPage } from "../../parts/TabbedPage";
import { distinctName, projectOptions } from "../../project/names";
import { AccessTab } from "./AccessTab";
import { isServed, mainProject, statusLabel } from "./describe";
import { GetsTab } from "./gets/GetsTab";
import { QuestionTab } from "./question/QuestionTab";
import { SessionsTab } from "./sessions/SessionsTab";
import { t } from "./text";

/** One assistant, in one project. */
export function AssistantPage({ agent, route }: { agent: Agent; route: Route }) {
  const projects = useProjects();
  const clients = useClients();
  const client = clients.data?.find((candidate) => candidate.agent === agent.id && candidate.connected);
  const [chosenTab, setTab] = useState(route.tab);
  const [chosenProject, setProject] = useState(route.project ?? mainProject(agent, projects)?.id);
  // It lives here, so that a look at another tab does not lose it.
  const [query, setQuery] = useState(route.query ?? "");

  const offered = isServed(agent)
    ? (["gets", "question", "sessions", "access"] as const)
    : (["access", "sessions"] as const);
  const tab = offered.find((name) => name === chosenTab) ?? offered[0];
  const project = projects.find(({ id }) => id === chosenProject) ?? mainProject(agent, projects);
  const toggle = agent.paused ? "agent.resume" : "agent.pause";
  const head = (
    <PaneHead title={reveal(agent.name)} within={{ name: t("title"), open: () => navigate({ screen: "assistants" }) }}>
      <Badge {...statusLabel(agent)} />
      {project && (tab === "gets" || tab === "question") && (
        <Menu
          align="end"
          trigger={
            <Button className="button project-choice">
              <span className="truncate">{t("inProject", { name: distinctName(project, projects) })}</span>
              <ChevronDown />
            </Button>
          }
        >
          <MenuChoices options={projectOptions(projects)} value={project.id} onChange={setProject} />
        </Menu>
      )}
      {!agent.revoked_at && <ActionButton action={toggle} hideKeys run={() => change(toggle, { id: agent.id })} />}
    </PaneHead>
  );
  return (
    <TabbedPage
      head={head}
      tabs={offered.map((value) => ({ value, label: t(`tab.${value}`) }))}
      value={tab}
      onChange={setTab}
    >
      {tab === "gets" && project && clients.isFetched && (
        <GetsTab key={project.id} agent={agent} client={client} project={project} />
      )}
      {tab === "question" && project && (
        <QuestionTab agent={agent.id} project={project.id} typed={query} onType={setQuery} />
      )}
      {tab === "sessions" && <SessionsTab agent={agent.id} />}
      {tab === "access" && <AccessTab agent={agent} client={client} />}
    </TabbedPage>
  );
}
