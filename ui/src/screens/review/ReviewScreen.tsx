import { CheckCheck } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ActionButton } from "../../actions/ActionButton";
import { usePagedRpc, useProjects, useRpc } from "../../api/hooks";
import type { Decision, FirmRequest, ReviewGroup, ReviewItem, ReviewList } from "../../api/protocol";
import { common } from "../../i18n/common";
import { dotted, formatAgo, formatNumber } from "../../i18n/format";
import { pausedLabel } from "../../memory/describe";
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
import { allDue, batchTitle, questionOf, reviewLabel, senderOf, sizeOf, staysPaused } from "./describe";
import { DueDetail } from "./DueDetail";
import { UnsavedAnswers, useUnsavedAnswers } from "./firm/answers";
import { OpenRequestButton } from "./firm/OpenRequest";
import { RequestDetail } from "./firm/RequestDetail";
import { dueLabel, fromFirm, isRequest, titleOf, useFirmRequests } from "./firm/requests";
import { LikeItems } from "./LikeItems";
import { NewRules } from "./NewRules";
import { ReviewDetail } from "./ReviewDetail";
import { RulesDetail } from "./RulesDetail";
import { t } from "./text";

export function ReviewCount() {
  const items = useRpc("review.list", { limit: 1 }).data?.total ?? 0;
  const total = items + (useFirmRequests()?.length ?? 0) + useUnsavedAnswers().length;
  return total ? <Badge text={formatNumber(total)} tone="attention" /> : null;
}

export function ReviewScreen({ route }: ScreenProps) {
  const projects = useProjects();
  const [group, setGroup] = useState<ReviewGroup>();
  const [project, setProject] = useState(route.reviewOf);
  const { first, items, error, loadMore } = usePagedRpc("review.list", { project, group, limit: 100 });
  const allRequests = useFirmRequests();
  // They belong to no project and no group.
  const ofEveryGroup = (!project && allRequests) || [];
  const requests = group ? [] : ofEveryGroup;
  const rows = {
    key: `${project}/${group}`,
    total: requests.length + (first?.total ?? 0),
    offset: 0,
    items: [...requests, ...items],
    loading: !first || !allRequests,
  };
  const selection = useSelection(rows, route.review);
  // A request is answered by itself, whatever is selected with it.
  const bulk = selection.bulk && selection.bulk - requests.filter(({ id }) => selection.includes(id)).length;
  const groups = useRpc("review.list", { project, limit: 1 }, { keepPrevious: true }).data;

  function body() {
    if (rows.loading) return error && <LoadFailed error={error} />;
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
          if (last > rows.items.length - 20) loadMore();
        }}
      >
        {(item) =>
          isRequest(item) ? (
            <Row title={titleOf(item)} badge={fromFirm()} facts={dueLabel(item).text} />
          ) : (
            <ItemRow item={item} project={projectNameIn(projects, item.project)} />
          )
        }
      </RowList>
    );
  }

  function detail() {
    const { item } = selection;
    if (bulk > 0) return <BulkPane selection={selection} count={bulk} loaded={items} filter={{ project, group }} />;
    if (!item) return null;
    // Once its person is erased, what was found is no longer the request's.
    if (isRequest(item)) return <RequestDetail key={titleOf(item)} request={item} />;
    return (
      <ItemDetail item={item}>
        <LikeItems item={item} loaded={items} partial={rows.items.length < rows.total} />
      </ItemDetail>
    );
  }

  const waiting = groups && groups.total + ofEveryGroup.length;
  const anyWaiting = !!(waiting || project);
  return (
    <>
      <MainPane>
        <div className="pane-top">
          <PaneHead title={t("title")} note={t("note")}>
            {rows.total - requests.length > 1 && (
              <ActionButton action="list.selectAll" hideKeys run={selection.selectAll} />
            )}
          </PaneHead>
          {anyWaiting && (
            <div className="chips">
              <ToggleChip label={common("all")} count={waiting} on={!group} onClick={() => setGroup(undefined)} />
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
          <OpenRequestButton />
          <UnsavedAnswers />
        </div>
        <NewRules project={project} />
        {body()}
      </MainPane>
      {anyWaiting && (
        <div className={requests.length > 0 ? "desk" : "review-detail"}>
          <DetailPane key={bulk > 0 ? "bulk" : selection.id}>{detail()}</DetailPane>
        </div>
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
      end={staysPaused(item) ? pausedLabel() : undefined}
      facts={dotted(
        questionOf(item) === "about_others" ? common("allProjects") : project,
        senderOf(item).name,
        formatAgo(item.created_at),
      )}
    />
  );
}

function BulkPane({
  selection,
  count,
  loaded,
  filter,
}: {
  selection: Selection<ReviewItem | FirmRequest>;
  count: number;
  loaded: ReviewItem[];
  filter: ReviewList;
}) {
  const chosen = loaded.filter(({ id }) => selection.includes(id));
  const digest = chosen.length === count && allDue(chosen);
  const run = (decision: Decision) => async () =>
    decide(selection.marked === "all" ? await everyItem(filter) : chosen, decision);
  return (
    <>
      <h2 className="detail-text" aria-live="polite">
        {common("selected", { count })}
      </h2>
      <ItemExcerpts items={chosen} total={count} />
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
