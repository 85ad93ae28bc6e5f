import { CheckCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ActionButton } from "../../actions/ActionButton";
import { usePagedRpc, useProjects, useRpc } from "../../api/hooks";
import type { Decision, ReviewGroup, ReviewItem, ReviewList } from "../../api/protocol";
import { common } from "../../i18n/common";
import { dotted, formatAgo, formatNumber } from "../../i18n/format";
import { actorName } from "../../memory/describe";
import { navigate, type ScreenProps } from "../../navigation/route";
import { Badge } from "../../parts/Badge";
import { Button } from "../../parts/Button";
import { FilterChip, ToggleChip } from "../../parts/chips";
import { EmptyState, LoadFailed } from "../../parts/EmptyState";
import { DetailPane, MainPane, PaneHead } from "../../parts/layout";
import { Row, RowList } from "../../parts/RowList";
import { SafeText } from "../../parts/SafeText";
import { type Selection, useSelection } from "../../parts/useSelection";
import { projectNameIn, projectOptions } from "../../project/names";
import { BatchDetail } from "./BatchDetail";
import { decide, everyItem, ItemExcerpts } from "./decide";
import { allDue, batchTitle, questionOf, reviewLabel, sizeOf } from "./describe";
import { DueDetail } from "./DueDetail";
import { LikeItems } from "./LikeItems";
import { NewRules } from "./NewRules";
import { ReviewDetail } from "./ReviewDetail";
import { RulesDetail } from "./RulesDetail";
import { t } from "./text";

export function ReviewCount() {
  const total = useRpc("review.list", { limit: 1 }).data?.total;
  return total ? <Badge text={formatNumber(total)} tone="attention" /> : null;
}

export function ReviewScreen({ route }: ScreenProps) {
  const projects = useProjects();
  const [group, setGroup] = useState<ReviewGroup>();
  const [project, setProject] = useState(route.reviewOf);
  const { first, items, error, loadMore } = usePagedRpc("review.list", { project, group, limit: 100 });
  const rows = { key: `${project}/${group}`, total: first?.total ?? 0, offset: 0, items, loading: !first };
  const selection = useSelection(rows, route.review);
  const groups = useRpc("review.list", { project, limit: 1 }, { keepPrevious: true }).data;

  function body() {
    if (!first) return error && <LoadFailed error={error} />;
    if (rows.total === 0 && (group ?? project)) {
      return (
        <EmptyState icon={CheckCheck} title={t("noneHereTitle")}>
          <Button
            onClick={() => {
              setGroup(undefined);
              setProject(undefined);
            }}
          >
            {t("showAll")}
          </Button>
        </EmptyState>
      );
    }
    if (rows.total === 0) {
      return (
        <EmptyState icon={CheckCheck} title={t("emptyTitle")} text={t("emptyText")} tip={t("tidyTip")}>
          <Button onClick={() => navigate({ screen: "activity" })}>{t("seeActivity")}</Button>
        </EmptyState>
      );
    }
    return (
      <RowList
        label={t("title")}
        rows={rows}
        selection={selection}
        multiple
        onView={(_, last) => {
          if (last > items.length - 20) loadMore();
        }}
      >
        {(item) => <ItemRow item={item} project={projectNameIn(projects, item.project)} />}
      </RowList>
    );
  }

  const anyWaiting = !!(groups?.total || project);
  return (
    <>
      <MainPane>
        <div className="pane-top">
          <PaneHead title={t("title")} note={t("note")}>
            {rows.total > 1 && <ActionButton action="list.selectAll" hideKeys run={selection.selectAll} />}
          </PaneHead>
          {anyWaiting && (
            <div className="chips">
              <ToggleChip label={common("all")} count={groups?.total} on={!group} onClick={() => setGroup(undefined)} />
              {groups?.groups
                .filter(({ count }) => count > 0)
                .map((counted) => (
                  <ToggleChip
                    key={counted.group}
                    label={t.word("group", counted.group)}
                    count={counted.count}
                    on={group === counted.group}
                    onClick={() => setGroup(counted.group)}
                  />
                ))}
              <FilterChip
                name={common("project")}
                options={projectOptions(projects)}
                value={project}
                onChange={setProject}
              />
            </div>
          )}
        </div>
        <NewRules project={project} />
        {body()}
      </MainPane>
      {anyWaiting && (
        <DetailPane key={selection.bulk > 0 ? "bulk" : selection.id}>
          {selection.bulk > 0 ? (
            <BulkPane selection={selection} loaded={items} filter={{ project, group }} />
          ) : (
            selection.item && (
              <ItemDetail item={selection.item}>
                <LikeItems item={selection.item} loaded={items} partial={items.length < rows.total} />
              </ItemDetail>
            )
          )}
        </DetailPane>
      )}
    </>
  );
}

function ItemDetail({ item, children }: { item: ReviewItem; children: ReactNode }) {
  if (item.type === "batch") return <BatchDetail item={item} />;
  if (item.type === "due") return <DueDetail item={item} />;
  return item.type === "rules" ? <RulesDetail item={item} /> : <ReviewDetail item={item}>{children}</ReviewDetail>;
}

function ItemRow({ item, project }: { item: ReviewItem; project: string | undefined }) {
  const count = sizeOf(item);
  return (
    <Row
      title={
        item.type === "batch" ? (
          batchTitle(item)
        ) : (
          <>
            {count > 1 && <strong>{common("memories", { count })}: </strong>}
            <SafeText text={item.proposed.text} oneLine />
          </>
        )
      }
      badge={reviewLabel(item)}
      facts={dotted(
        questionOf(item) === "about_others" ? common("allProjects") : project,
        actorName(item.actor, item.actor_name),
        formatAgo(item.created_at),
      )}
    />
  );
}

function BulkPane({
  selection,
  loaded,
  filter,
}: {
  selection: Selection<ReviewItem>;
  loaded: ReviewItem[];
  filter: ReviewList;
}) {
  const chosen = loaded.filter(({ id }) => selection.includes(id));
  const digest = chosen.length === selection.bulk && allDue(chosen);
  const run = (decision: Decision) => async () =>
    decide(selection.marked === "all" ? await everyItem(filter) : chosen, decision);
  return (
    <>
      <h2 className="detail-text" aria-live="polite">
        {common("selected", { count: selection.bulk })}
      </h2>
      <ItemExcerpts items={chosen} total={selection.bulk} />
      <div className="buttons">
        {digest ? (
          <>
            <ActionButton action="review.keep" run={run("approve")} />
            <ActionButton action="review.archive" run={run("archive")} />
            <ActionButton action="review.delete" run={run("reject")} />
          </>
        ) : (
          <>
            <ActionButton action="review.reject" run={run("reject")} />
            <ActionButton action="review.approve" run={run("approve")} />
          </>
        )}
        <ActionButton action="list.clear" run={selection.clear} />
      </div>
    </>
  );
}
