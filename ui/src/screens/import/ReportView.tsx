import { useState } from "react";
import type { ImportRow, Outcome, Reason } from "../../api/protocol";
import { common } from "../../i18n/common";
import { errorText } from "../../i18n/errors/errorText";
import { dotted, formatNumber } from "../../i18n/format";
import { reveal } from "../../lib/text";
import { reasonNames, reasonText } from "../../memory/reasonText";
import { t as recall } from "../../memory/withheldText";
import { Button } from "../../parts/Button";
import { Capped } from "../../parts/Capped";
import { Notice } from "../../parts/Notice";
import { SafeText } from "../../parts/SafeText";
import { isSecret } from "./openings";
import { groupReasons, isAmbiguousDate, type ReasonGroup, type Tally } from "./report";
import type { Result } from "./runImports";
import { t } from "./text";

type Tab = Outcome | "unreadable" | "skipped";

const TONES = {
  stored: "good",
  duplicate: "neutral",
  held: "attention",
  refused: "danger",
  unreadable: "danger",
  skipped: "neutral",
};
const TABS = Object.keys(TONES) as Tab[];
const PAGE = 50;
const PLACES = 8;

/** What the service puts in place of a name that holds a secret. */
const UNNAMED = "(a file whose name cannot be stored)";

function fileLabel(file: string): string {
  return file === "pasted text" ? t("pasted") : reveal(file.replace(UNNAMED, t("unnamedFile")));
}

const place = (file: string, line: number) =>
  line > 0 ? t("lines", { file: fileLabel(file), lines: line, count: 1 }) : fileLabel(file);

/** What follows a secret's first sentence is advice for whoever writes a memory. */
const objection = (reason: Reason) =>
  isSecret(reason) ? reasonText(reason).replace(/\. .*/s, ".") : reasonText(reason);

/** All the ways of giving orders are one objection to a reader. */
function explain(reasons: Reason[]): string {
  const behaviour = reasons.find(({ code }) => code === "behaviour");
  const distinct = reasons.filter((reason) => reason.code !== "behaviour" || reason === behaviour);
  return [...new Set(distinct.map(objection))].join(" ");
}

export function Failures({ results }: { results: Result[] }) {
  return results
    .filter(({ failure }) => failure)
    .map(({ source, failure }, index) => (
      <Notice key={index} tone="danger" title={reveal(source.path ?? t("pasted"))} alert>
        {errorText(failure)}
      </Notice>
    ));
}

export function Remarks({ remarks }: Pick<Tally, "remarks">) {
  if (remarks.length === 0) return null;
  return (
    <Notice tone="attention">
      <ul>
        <Capped items={[...new Set(remarks.map(({ error }) => errorText(error)))]} first={3}>
          {(message) => (
            <li key={message}>
              <SafeText text={message} />
            </li>
          )}
        </Capped>
      </ul>
    </Notice>
  );
}

/** The counts of an import, each of which opens its rows. What needs a look comes first. */
export function ReportView({ tally }: { tally: Tally }) {
  const countOf = (tab: Tab) => (tab === "unreadable" ? tally.problems.length : tally[tab]);
  const [chosen, setChosen] = useState<Tab>();
  const urgent: Tab[] = ["refused", "unreadable", ...(tally.suspicious > 0 ? (["held"] as const) : [])];
  const tab = [chosen, ...urgent, ...TABS].find((candidate) => candidate && countOf(candidate) > 0);
  return (
    <>
      <div className="import-counts">
        {TABS.filter((name) => name !== "skipped" || tally.skipped > 0).map((name) => (
          <button
            key={name}
            type="button"
            data-tone={countOf(name) > 0 ? TONES[name] : "neutral"}
            aria-pressed={name === tab}
            disabled={countOf(name) === 0}
            onClick={() => setChosen(name)}
          >
            <strong className="count">{formatNumber(countOf(name))}</strong> <span>{t(`count.${name}`)}</span>
          </button>
        ))}
      </div>
      {tab ? <TabRows key={tab} tab={tab} tally={tally} total={countOf(tab)} /> : <Notice>{t("nothingInside")}</Notice>}
    </>
  );
}

function about(tab: Tab, { stored, withheld }: Tally): string {
  if (tab !== "stored" || withheld === 0) return t(`about.${tab}`);
  return withheld === stored
    ? t("about.allWithheld")
    : t("about.someWithheld", { given: stored - withheld, count: withheld });
}

function TabRows({ tab, tally, total }: { tab: Tab; tally: Tally; total: number }) {
  const [limit, setLimit] = useState(PAGE);
  const needsLook = ({ reasons, withheld }: ImportRow) =>
    Number(!!withheld || reasons.some(({ code }) => code === "suspicious"));
  const rows = tally.rows.filter(({ outcome }) => outcome === tab).toSorted((a, b) => needsLook(b) - needsLook(a));
  const lines =
    tab === "unreadable" || tab === "skipped"
      ? tally[tab === "skipped" ? "skips" : "problems"].map((problem) => ({
          text: isAmbiguousDate(problem) ? t("ambiguousRow") : errorText(problem.error),
          note: place(problem.file, problem.line),
        }))
      : rows.map(({ text, opening, file, line, reasons, withheld }) => ({
          text: text ?? opening ?? explain(reasons),
          note: dotted(
            place(file, line),
            (text ?? opening) !== undefined && explain(reasons),
            withheld && t("withheld", { why: recall.word("reason", withheld) }),
          ),
        }));
  const groups = groupReasons(rows);
  return (
    <div className="import-rows" role="group" aria-label={t(`count.${tab}`)} tabIndex={0}>
      <p className="hint">{about(tab, tally)}</p>
      {groups.length > 0 && (
        <ul className="import-reasons">
          {groups.map((group, index) => (
            <Group key={index} group={group} />
          ))}
        </ul>
      )}
      <ul className="import-lines">
        {lines.slice(0, limit).map(({ text, note }, index) => (
          <li key={index}>
            <SafeText text={text} oneLine />
            <p className="hint">{note}</p>
          </li>
        ))}
      </ul>
      {lines.length > limit ? (
        <Button onClick={() => setLimit(limit + 4 * PAGE)}>{t("showMore")}</Button>
      ) : (
        total > lines.length && <p className="hint">{t("firstOnly", { shown: lines.length, total })}</p>
      )}
    </div>
  );
}

function Group({ group: { reason, count, lines } }: { group: ReasonGroup }) {
  const byCode = t.or(`group.${reason.code}`, `${reasonNames.word("code", reason.code)} (${formatNumber(count)})`, {
    count,
  });
  const files = [...lines].slice(0, PLACES).map(([file, numbers]) => {
    const shown = numbers.slice(0, PLACES).join(", ") + (numbers.length > PLACES ? ", …" : "");
    return t("lines", { file: fileLabel(file), lines: shown, count: numbers.length });
  });
  if (lines.size > PLACES) files.push(common("andMore", { count: lines.size - PLACES }));
  return (
    <li>
      <strong>{t.or(`group.${reason.rule}`, byCode, { count })}:</strong> {files.join("; ")}
    </li>
  );
}
