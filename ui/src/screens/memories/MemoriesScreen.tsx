import "./memories.css";
import { useState } from "react";
import { hasCode } from "../../api/errors";
import { useProjects, useRpc } from "../../api/hooks";
import type { Memory, Sort } from "../../api/protocol";
import { BATCH } from "../../lib/collections";
import { useStore } from "../../lib/store";
import { exportMemories } from "../../memory/ExportDialog";
import type { ScreenProps } from "../../navigation/route";
import { Button } from "../../parts/Button";
import { openDialog } from "../../parts/dialogs";
import { LoadFailed } from "../../parts/EmptyState";
import { DetailPane, MainPane } from "../../parts/layout";
import { RowList } from "../../parts/RowList";
import { projectNameIn } from "../../project/names";
import { AsOfButton } from "./AsOfButton";
import { BulkPane } from "./BulkPane";
import { Editor } from "../../memory/detail/Editor";
import { NoMatches, NoMemories } from "./emptyStates";
import { Filters } from "./Filters";
import { MemoryDetail } from "../../memory/detail/MemoryDetail";
import { Counts } from "./figures/Counts";
import { chosenGrouping } from "./grouping";
import { MemoryRow } from "./MemoryRow";
import { ProjectHead } from "./ProjectHead";
import { EVERYTHING, isMemoryId, type Narrowing, selectOf } from "./query";
import { SearchBar } from "./SearchBar";
import { t } from "./text";
import { useListSelection } from "./useListSelection";
import { useMatchesAnywhere } from "./useMatchesAnywhere";
import { useMemoryRows } from "./useMemoryRows";

export function MemoriesScreen({ route }: ScreenProps) {
  const projects = useProjects();
  const project = projects.find(({ id }) => id === route.project);
  const stored = (project ? [project] : projects).reduce((sum, { memories }) => sum + memories, 0);

  const [query, setQuery] = useState("");
  const [sort, setSort] = useState<Sort>();
  const [{ narrowing, at }, setNarrowed] = useState<{ narrowing: Narrowing; at: number }>(() => ({
    narrowing: {
      view: (route.filter ?? route.memory ?? route.preset) ? "all" : "active",
      filter: route.filter ?? {},
      days: {},
      preset: route.preset,
    },
    at: Date.now(),
  }));
  const narrow = (next: Narrowing) => setNarrowed({ narrowing: next, at: Date.now() });
  function search(typed: string) {
    setQuery(typed);
    // An id means that very memory, whatever its state.
    if (isMemoryId(typed)) narrow(EVERYTHING);
  }

  // Matches come best first, and another order was asked for: days would break either up.
  const chosen = useStore(chosenGrouping);
  const byDate = query.trim() === "" && (!sort || sort === "newest" || sort === "oldest");
  const grouping = chosen === "day" && !byDate ? "none" : chosen;
  const list = useMemoryRows(selectOf(route.project, narrowing, query, at), sort, grouping, stored);
  const { rows } = list;
  // Bulk actions and exports take ids or a filter, so a list that has both is turned into ids.
  const listed = useRpc("memory.list", list.select.ids && { ...list.select, limit: BATCH }).data?.items;
  const matching = list.select.ids ? { ids: listed?.map(({ id }) => id) ?? [] } : list.select;
  const selection = useListSelection(rows, list.select, route.memory);
  const details = useRpc("memory.details", selection.id ? { id: selection.id } : undefined);
  const erased = hasCode(details.error, "not_found");
  const asOf = list.select.filter?.as_of;
  // A row from the past has the text of that day. What can be done is done to the memory as it is now.
  const current = asOf ? details.data?.memory : newer(details.data?.memory, selection.item);
  const memory = erased ? undefined : current;
  const then =
    asOf && selection.item && selection.item.text !== memory?.text
      ? { at: asOf, text: selection.item.text }
      : undefined;

  const add = () => openDialog(<Editor project={route.project} />);
  const projectOf = (item: Memory) => (route.project ? undefined : projectNameIn(projects, item.project));
  const paused = new Set(projects.filter((one) => one.paused).map(({ id }) => id));
  const narrowed =
    list.select.query !== undefined ||
    narrowing.view === "all" ||
    narrowing.preset !== undefined ||
    Object.values(narrowing.filter).some(Boolean) ||
    Object.values(narrowing.days).some(Boolean);

  const anywhere = useMatchesAnywhere(route.project, narrowing === EVERYTHING ? undefined : list.select.query);
  const outside = anywhere && !rows.outdated ? anywhere.total - rows.total : 0;

  function body() {
    if (!list.loaded) return list.error && <LoadFailed error={list.error} />;
    if (rows.total > 0) {
      return (
        <RowList
          label={t("title")}
          rows={rows}
          selection={selection}
          multiple
          groupOf={list.groupOf}
          onView={list.onView}
        >
          {(item) => (
            <MemoryRow
              memory={item}
              project={projectOf(item)}
              projectPaused={paused.has(item.project)}
              past={!!asOf}
              grouping={list.grouping}
            />
          )}
        </RowList>
      );
    }
    if (stored === 0) return <NoMemories project={project} onAdd={add} />;
    return (
      <NoMatches
        query={list.select.query}
        asOf={asOf}
        outside={outside > 0 ? anywhere : undefined}
        onWiden={narrowing === EVERYTHING ? undefined : () => narrow(EVERYTHING)}
        onReset={() => {
          narrow(EVERYTHING);
          setQuery("");
        }}
      />
    );
  }

  return (
    <>
      <MainPane>
        <div className="pane-top">
          <ProjectHead project={project} onAdd={add} onExport={() => exportMemories(matching, narrowed)} />
          {stored > 0 && (
            <>
              <Counts project={route.project} />
              <SearchBar
                listed={list.loaded ? rows.total : stored}
                matches={narrowed ? rows.total : undefined}
                query={query}
                onQuery={search}
                sort={sort}
                onSort={setSort}
              >
                <AsOfButton
                  time={narrowing.filter.as_of}
                  onChange={(as_of) =>
                    narrow({ ...narrowing, view: as_of ? "all" : "active", filter: { ...narrowing.filter, as_of } })
                  }
                />
              </SearchBar>
              <Filters route={route} query={query} narrowing={narrowing} onChange={narrow} now={at} />
            </>
          )}
          {(grouping === "topic" || grouping === "source") && rows.total > BATCH && (
            <p className="hint">{t("tooManyToGroup")}</p>
          )}
          {list.corrections.length > 0 && (
            <p className="hint" role="status">
              {t("corrections", { words: list.corrections.join(" ") })}
            </p>
          )}
        </div>
        {body()}
        {outside > 0 && rows.total > 0 && (
          <div className="outside-filters">
            <Button tone="link" onClick={() => narrow(EVERYTHING)}>
              {t("moreOutside", { count: outside })}
            </Button>
          </div>
        )}
      </MainPane>
      {stored > 0 && (
        <DetailPane key={selection.bulk > 0 ? "bulk" : selection.id}>
          {selection.bulk > 0 ? (
            <BulkPane selection={selection} matching={matching} rows={rows.items} />
          ) : (
            memory && <MemoryDetail memory={memory} details={details.data} then={then} project={projectOf(memory)} />
          )}
        </DetailPane>
      )}
    </>
  );
}

/** The row fills the pane until the details arrive, so moving through the list never shows it blank. */
function newer(detailed: Memory | undefined, row: Memory | undefined) {
  return detailed && detailed.revision >= (row?.revision ?? 0) ? detailed : row;
}
