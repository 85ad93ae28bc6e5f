import { Command, defaultFilter } from "cmdk";
import { type LucideIcon, StickyNote } from "lucide-react";
import { useState } from "react";
import { Keys } from "../actions/ActionButton";
import { availableActions, runAction } from "../actions/bindings";
import { type ActionId, actionName, actions } from "../actions/table";
import { t } from "../actions/text";
import { useIsOwner } from "../api/connection";
import { useProjects, useRpc } from "../api/hooks";
import { firstLine, reveal } from "../lib/text";
import { useDebounced } from "../lib/useDebounced";
import { navigate } from "../navigation/route";
import { Dialog } from "../parts/Dialog";
import { useCloseDialog } from "../parts/dialogs";
import { resetProject } from "../project/commands";
import { distinctName } from "../project/names";
import { isAlsoCalled } from "./otherWords";
import { destinationsFor } from "./places";
import { projectIcon } from "./Sidebar";

interface Entry {
  id: string;
  name: string;
  icon?: LucideIcon;
  keys?: string;
  run: () => void;
}

/** The palette itself, and what a destination offers under the same name. */
const REPEATED: ActionId[] = ["app.palette", "memory.import", "recall.preview"];

/** Below this, cmdk's score means that the letters merely occur somewhere. */
const WEAKEST_MATCH = 0.01;
/** Below a word of the name itself, and above scattered letters. */
const OTHER_WORD = 0.5;

const scoreOf = ({ id, name }: Pick<Entry, "id" | "name">, search: string) =>
  Math.max(defaultFilter(name, search), isAlsoCalled(id, search) ? OTHER_WORD : 0);

function bestFirst(entries: Entry[], search: string): Entry[] {
  return entries
    .map((entry) => ({ entry, score: scoreOf(entry, search) }))
    .filter(({ score }) => score >= WEAKEST_MATCH)
    .sort((a, b) => b.score - a.score)
    .map(({ entry }) => entry);
}

export function Palette() {
  const close = useCloseDialog();
  const isOwner = useIsOwner();
  const projects = useProjects();
  const [typed, setTyped] = useState("");
  const search = typed.trim();
  const query = useDebounced(search, 150);
  const found = useRpc("memory.list", query ? { all_projects: true, query, fuzzy: true, limit: 6 } : undefined);

  const commands = availableActions()
    .filter((id) => !actions[id].moves && !REPEATED.includes(id))
    .map((id): Entry => ({
      id,
      name: actionName(id),
      icon: actions[id].icon,
      keys: actions[id].keys?.[0],
      run: () => runAction(id),
    }));
  // Whoever wants everything gone does not know that this is found in a project.
  const offersResets =
    isOwner &&
    !commands.some(({ id }) => id === "project.reset") &&
    scoreOf({ id: "project.reset", name: actionName("project.reset") }, search) >= OTHER_WORD;
  const resets = (offersResets ? projects : []).map((project): Entry => ({
    id: `reset/${project.id}`,
    name: t("resetNamed", { name: distinctName(project, projects) }),
    icon: actions["project.reset"].icon,
    run: () => resetProject(project),
  }));
  const places = [
    ...destinationsFor(isOwner).map(({ id, route, name, icon, keys }): Entry => ({
      id,
      name: name(),
      icon,
      keys,
      run: () => navigate(route),
    })),
    ...projects.map((project): Entry => ({
      id: project.id,
      name: distinctName(project, projects),
      icon: projectIcon(project),
      run: () => navigate({ screen: "memories", project: project.id }),
    })),
  ];
  const memories = (found.data?.items ?? []).map(({ id, text, project }): Entry => ({
    id,
    name: reveal(firstLine(text)),
    icon: StickyNote,
    run: () => navigate({ screen: "memories", project, memory: id }),
  }));
  const groups: [string, Entry[]][] = search
    ? [
        [t("commands"), [...bestFirst([...places, ...commands], search), ...resets]],
        [t("group.memory"), memories],
      ]
    : [
        [t("goTo"), places],
        [t("commands"), commands],
      ];

  const entries = groups.flatMap(([, members]) => members);
  const [pointed, setPointed] = useState("");
  const current = entries.find(({ id }) => id === pointed) ?? entries[0];

  return (
    <Dialog title={actionName("app.palette")} size="palette">
      <Command
        className="palette"
        label={actionName("app.palette")}
        shouldFilter={false}
        vimBindings={false}
        loop
        value={current?.id ?? ""}
        onValueChange={setPointed}
      >
        <Command.Input
          placeholder={t("palettePrompt")}
          value={typed}
          onValueChange={(text) => {
            setTyped(text);
            setPointed("");
          }}
        />
        <Command.List label={t("commands")}>
          {groups
            .filter(([, members]) => members.length > 0)
            .map(([heading, members]) => (
              <Command.Group key={heading} heading={heading}>
                {members.map(({ id, name, icon: Icon, keys, run }) => (
                  <Command.Item
                    key={id}
                    value={id}
                    className="menu-item"
                    onSelect={() => {
                      close();
                      setTimeout(run, 10);
                    }}
                  >
                    {Icon && <Icon />}
                    <span className="grow truncate">{name}</span>
                    <Keys chord={keys} />
                  </Command.Item>
                ))}
              </Command.Group>
            ))}
        </Command.List>
        {entries.length === 0 && (
          <p className="palette-empty" role="status">
            {t("paletteEmpty")}
          </p>
        )}
      </Command>
    </Dialog>
  );
}
