import "./overview.css";
import { ChevronRight, ClipboardList, Clock, Hourglass, Inbox, type LucideIcon, Pause, RotateCcw } from "lucide-react";
import { useState } from "react";
import { useProjects, useRpc } from "../../api/hooks";
import type { FigureName, Filter, Overview } from "../../api/protocol";
import { common } from "../../i18n/common";
import { formatMoment, formatNumber } from "../../i18n/format";
import { navigate } from "../../navigation/route";
import type { Tone } from "../../parts/Badge";
import { FilterChip } from "../../parts/chips";
import { LoadFailed } from "../../parts/EmptyState";
import { MainPane, PaneHead } from "../../parts/layout";
import { Notice } from "../../parts/Notice";
import { useOpenRequests } from "../../privacy/openRequests";
import { projectOptions } from "../../project/names";
import { type ShowRows, SourceBars, WeekChart } from "./charts";
import { t } from "./text";

export function OverviewScreen() {
  const [project, setProject] = useState<string>();
  const { data, error } = useRpc("overview.get", { project }, { keepPrevious: true });
  const show = (name: string, filter: Filter) => navigate({ screen: "memories", project, preset: { name, filter } });
  return (
    <MainPane>
      <div className="pane-top">
        <PaneHead
          title={t("title")}
          note={data?.last_review_at && t("lastReview", { when: formatMoment(data.last_review_at) })}
        >
          <FilterChip
            name={common("project")}
            options={projectOptions(useProjects())}
            value={project}
            onChange={setProject}
          />
        </PaneHead>
      </div>
      {!data && error && <LoadFailed error={error} />}
      {data && (
        <div className="page">
          <div className="overview">
            <Tiles overview={data} show={show} />
            <Attention overview={data} project={project} show={show} />
            <SourceBars sources={data.sources} show={show} />
            <WeekChart name="growth" weeks={data.growth} show={show} />
            <WeekChart name="expiries" weeks={data.expiries} show={show} />
          </div>
        </div>
      )}
    </MainPane>
  );
}

interface Props {
  overview: Overview;
  show: ShowRows;
}

function figure({ overview, show }: Props, name: FigureName) {
  const found = overview.figures.find((candidate) => candidate.name === name);
  const text = t(`figure.${name}`);
  return { text, count: found?.count ?? 0, open: () => found && show(text, found.filter) };
}

function Tiles(props: Props) {
  const tiles = [
    { text: t("total"), count: props.overview.total, open: () => props.show(t("total"), {}) },
    ...(["served", "learned_this_week", "read_this_week"] as const).map((name) => figure(props, name)),
  ];
  return (
    <div className="tiles">
      {tiles.map(({ text, count, open }) => (
        <button key={text} type="button" className="box tile" onClick={open}>
          <span className="muted">{text}</span> <strong className="count">{formatNumber(count)}</strong>
        </button>
      ))}
    </div>
  );
}

function Attention({ project, ...props }: Props & { project: string | undefined }) {
  const requests = useOpenRequests();
  const late = requests.filter(({ overdue }) => overdue).length;
  const toRequests = () => navigate({ screen: "requests" });
  const all: { text: string; count: number; open: () => unknown; icon: LucideIcon; tone?: Tone }[] = [
    { text: t("lateRequests"), count: late, open: toRequests, icon: ClipboardList, tone: "danger" },
    {
      text: t("toReview"),
      count: props.overview.to_review,
      open: () => navigate({ screen: "review", reviewOf: project }),
      icon: Inbox,
    },
    { text: t("openRequests"), count: requests.length - late, open: toRequests, icon: ClipboardList },
    { ...figure(props, "overdue"), icon: Clock },
    { ...figure(props, "expiring"), icon: Hourglass },
    { ...figure(props, "expired"), icon: RotateCcw, tone: "neutral" },
    { ...figure(props, "paused"), icon: Pause, tone: "neutral" },
  ];
  const waiting = all.filter(({ count }) => count > 0);
  return (
    <div className="box">
      <h2>{t("attention")}</h2>
      {waiting.length === 0 && <Notice tone="good">{t("allWell")}</Notice>}
      {waiting.map(({ text, count, open, icon: Icon, tone = "attention" }) => (
        <button key={text} type="button" className="overview-row" data-tone={tone} onClick={open}>
          <Icon />
          <span className="grow">{text}</span> <strong className="count">{formatNumber(count)}</strong>
          <ChevronRight />
        </button>
      ))}
    </div>
  );
}
