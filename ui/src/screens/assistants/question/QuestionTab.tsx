import "./question.css";
import { EyeOff, MessageCircleQuestion, Pause, SearchX } from "lucide-react";
import { useRef, useState } from "react";
import { useActions } from "../../../actions/bindings";
import { useRpc } from "../../../api/hooks";
import type { Previewed } from "../../../api/protocol";
import { common } from "../../../i18n/common";
import { wordingOf } from "../../../i18n/errors/errorText";
import { dotted } from "../../../i18n/format";
import { useDebounced } from "../../../lib/useDebounced";
import { rowText, sourceLabel } from "../../../memory/describe";
import { t as withholding } from "../../../memory/withheldText";
import { ToggleChip } from "../../../parts/chips";
import { EmptyState, LoadFailed } from "../../../parts/EmptyState";
import { TextField } from "../../../parts/fields";
import { DetailPane, MainPane } from "../../../parts/layout";
import { Notice } from "../../../parts/Notice";
import { Row, RowList } from "../../../parts/RowList";
import { SafeText } from "../../../parts/SafeText";
import { useSelection } from "../../../parts/useSelection";
import { wordsIn } from "../describe";
import { type Match, MatchDetail, matchesOf } from "./MatchDetail";
import { t } from "./text";
import { evidenceOf } from "./why";

interface Props {
  agent: string;
  project: string;
  typed: string;
  onType: (typed: string) => void;
}

/** Answers a question as the assistant would be answered. */
export function QuestionTab({ agent, project, typed, onType }: Props) {
  const query = useDebounced(typed.trim(), 200);
  const asked = query ? { agent, project, query } : undefined;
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
          <TextField
            ref={field}
            autoFocus
            label={t("question")}
            placeholder={t("questionExample")}
            value={typed}
            onChange={onType}
            onKeyDown={(event) => {
              if (event.nativeEvent.isComposing || (event.key !== "Enter" && event.key !== "ArrowDown")) return;
              event.preventDefault();
              document.querySelector<HTMLElement>("main [role=listbox]")?.focus();
            }}
          />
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
      {!(exact && matches.length > 0) && (
        <DetailPane key={selection.id}>
          {selection.item && asked && <MatchDetail match={selection.item} first={matches[0]} asked={asked} />}
        </DetailPane>
      )}
    </>
  );
}

function summaryOf({ recalled, withheld }: Previewed): string {
  return dotted(
    common("memories", { count: recalled.items.length }),
    t("size", { count: wordsIn(recalled.block.length) }),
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
