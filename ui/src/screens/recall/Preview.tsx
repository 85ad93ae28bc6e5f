import { Bot, EyeOff, MessageCircleQuestion, Pause, SearchX } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { ActionButton } from "../../actions/ActionButton";
import { useActions } from "../../actions/bindings";
import { connectAgent } from "../../agent/ConnectDialog";
import { useProjects, useRpc } from "../../api/hooks";
import type { Previewed } from "../../api/protocol";
import { common } from "../../i18n/common";
import { wordingOf } from "../../i18n/errors/errorText";
import { dotted } from "../../i18n/format";
import { reveal } from "../../lib/text";
import { useDebounced } from "../../lib/useDebounced";
import { rowText, sourceLabel } from "../../memory/describe";
import { t as withholding } from "../../memory/withheldText";
import { ToggleChip } from "../../parts/chips";
import { EmptyState, LoadFailed } from "../../parts/EmptyState";
import { SelectField, TextField } from "../../parts/fields";
import { DetailPane, MainPane } from "../../parts/layout";
import { Notice } from "../../parts/Notice";
import { Row, RowList } from "../../parts/RowList";
import { SafeText } from "../../parts/SafeText";
import { useSelection } from "../../parts/useSelection";
import { projectOptions } from "../../project/names";
import { type Match, MatchDetail, matchesOf } from "./MatchDetail";
import { t } from "./text";
import { evidenceOf } from "./why";

export interface Question {
  agent?: string;
  project?: string;
  query: string;
}

interface Props {
  head: ReactNode;
  question: Question;
  onChange: (question: Question) => void;
}

export function Preview({ head, question, onChange }: Props) {
  const projects = useProjects();
  const known = useRpc("agent.list", {}).data?.items;
  const agents = (known ?? []).filter(({ revoked_at, grant }) => !revoked_at && grant.access !== "audit");
  const agent =
    agents.find(({ id }) => id === question.agent) ??
    agents.find(({ grant }) => grant.projects.includes(question.project ?? "")) ??
    agents[0];
  const fullest = projects.toSorted((a, b) => b.memories - a.memories);
  const project = (
    projects.find(({ id }) => id === question.project) ??
    fullest.find(({ id, path }) => agent?.grant.projects.includes(id) || (agent?.grant.folder && path)) ??
    fullest[0]
  )?.id;

  const query = useDebounced(question.query.trim(), 200);
  const asked = agent && project && query ? { agent: agent.id, project, query } : undefined;
  const preview = useRpc("recall.preview", asked, { keepPrevious: true });
  const answer = asked && preview.data;
  const matches = answer ? matchesOf(answer) : [];
  const key = JSON.stringify([asked, preview.isPlaceholderData]);
  const rows = { key, total: matches.length, offset: 0, items: matches, outdated: preview.isPlaceholderData };
  const selection = useSelection(rows);
  const [exact, setExact] = useState(false);
  const field = useRef<HTMLInputElement>(null);
  useActions({ "recall.ask": () => field.current?.select() });

  function body() {
    if (!known) return null;
    if (!agent) {
      return (
        <EmptyState icon={Bot} title={t("noAgentTitle")} text={t("noAgentText")}>
          <ActionButton action="agent.create" tone="primary" run={connectAgent} />
        </EmptyState>
      );
    }
    if (!asked) return <EmptyState icon={MessageCircleQuestion} title={t("askTitle")} text={t("askText")} />;
    if (preview.error) return <LoadFailed error={preview.error} />;
    if (!answer) return null;
    if (matches.length === 0 && answer.recalled.paused) return <EmptyState icon={Pause} title={t("pausedTitle")} />;
    if (matches.length === 0) return <EmptyState icon={SearchX} title={t("nothingTitle")} text={t("nothingText")} />;
    if (exact) {
      return (
        <div className="page recall-block" role="group" aria-label={t("exact")} tabIndex={0}>
          {answer.recalled.block ? (
            <code>
              <SafeText text={answer.recalled.block} />
            </code>
          ) : (
            <p className="muted">{t("emptyBlock")}</p>
          )}
        </div>
      );
    }
    return (
      <RowList label={t("matches")} rows={rows} selection={selection}>
        {(match) => <MatchRow match={match} />}
      </RowList>
    );
  }

  return (
    <>
      <MainPane>
        <div className="pane-top">
          {head}
          {agent && (
            <>
              <div className="recall-as">
                <SelectField
                  label={common("agent")}
                  options={agents.map(({ id, name }) => ({ value: id, label: reveal(name) }))}
                  value={agent.id}
                  onChange={(id) => onChange({ ...question, project, agent: id })}
                />
                <SelectField
                  label={common("project")}
                  options={projectOptions(projects)}
                  value={project ?? ""}
                  onChange={(id) => onChange({ ...question, agent: agent.id, project: id })}
                />
              </div>
              <TextField
                ref={field}
                autoFocus
                label={t("question")}
                placeholder={t("questionExample")}
                value={question.query}
                onChange={(typed) => onChange({ ...question, query: typed })}
                onKeyDown={(event) => {
                  if (event.nativeEvent.isComposing || (event.key !== "Enter" && event.key !== "ArrowDown")) return;
                  event.preventDefault();
                  document.querySelector<HTMLElement>("main [role=listbox]")?.focus();
                }}
              />
            </>
          )}
          {answer?.recalled.notice && <Notice tone="attention">{wordingOf("model_failed")}</Notice>}
          {answer && matches.length > 0 && (
            <div className="recall-summary">
              <span className="hint" role="status">
                {summaryOf(answer)}
              </span>
              <ToggleChip label={t("exact")} on={exact} onClick={() => setExact(!exact)} />
            </div>
          )}
        </div>
        {body()}
      </MainPane>
      {agent && !(exact && matches.length > 0) && (
        <DetailPane key={selection.id}>
          {selection.item && asked && <MatchDetail match={selection.item} first={matches[0]} asked={asked} />}
        </DetailPane>
      )}
    </>
  );
}

function summaryOf({ recalled, tokens, withheld }: Previewed): string {
  return dotted(
    common("memories", { count: recalled.items.length }),
    t("tokens", { count: tokens }),
    recalled.omitted > 0 && t("omitted", { count: recalled.omitted }),
    withheld.some(({ reason }) => reason !== "budget") &&
      t("withheldCount", { count: withheld.filter(({ reason }) => reason !== "budget").length }),
  );
}

function MatchRow({ match }: { match: Match }) {
  const title = (
    <SafeText text={"memory" in match ? rowText({ ...match.memory, text: match.text }) : match.text} oneLine />
  );
  if ("reason" in match) {
    const badge = { text: t("withheld"), tone: "attention", icon: EyeOff } as const;
    return <Row title={title} dimmed badge={badge} facts={withholding.word("reason", match.reason)} />;
  }
  const by = match.score && evidenceOf(match.score).map(({ name }) => t(`by.${name}`));
  return (
    <Row
      title={title}
      badge={sourceLabel(match.memory)}
      facts={dotted(...(by ?? []))}
      end={{ text: t("place", { rank: match.rank }) }}
    />
  );
}
