import { type KeyboardEvent, useState } from "react";
import type { Facet, SourceType, Week } from "../../../api/protocol";
import { common } from "../../../i18n/common";
import { formatDate, formatNumber } from "../../../i18n/format";
import { words } from "../../../memory/text";
import type { ShowRows } from "./showRows";
import { t } from "./text";

const share = (count: number, all: { count: number }[]) =>
  `${(100 * count) / Math.max(1, ...all.map((one) => one.count))}%`;

/** Each bar is a button. The chart is one tab stop, and the arrow keys move within it. */
export function WeekChart({ name, weeks, show }: { name: "growth" | "expiries"; weeks: Week[]; show: ShowRows }) {
  const [current, setCurrent] = useState(name === "growth" ? weeks.length - 1 : 0);
  function move(event: KeyboardEvent<HTMLElement>) {
    const target = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: weeks.length - 1 }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    event.currentTarget.querySelectorAll("button")[target]?.focus();
  }
  const [first, last] = [weeks[0], weeks.at(-1)].map((week) => week && formatDate(week.start));
  return (
    <div className="box">
      <h2>{t(name)}</h2>
      <div className="weeks" role="toolbar" aria-label={t(name)} data-chart={name} onKeyDown={move}>
        {weeks.map(({ start, count, filter }, index) => {
          const week = t(`${name}.week`, { day: formatDate(start) });
          const label = `${week}: ${common("memories", { count })}`;
          return (
            <button
              key={index}
              type="button"
              aria-label={label}
              title={label}
              tabIndex={index === current ? 0 : -1}
              onFocus={() => setCurrent(index)}
              onClick={() => show(week, filter)}
            >
              <span className="bar" data-none={count === 0 || undefined} style={{ height: share(count, weeks) }}>
                {count > 0 && <span className="count">{compact(count)}</span>}
              </span>
            </button>
          );
        })}
      </div>
      <p className="axis hint">
        <span>{name === "growth" ? first : t("thisWeek")}</span>
        <span>{name === "growth" ? t("thisWeek") : last}</span>
      </p>
    </div>
  );
}

/** A bar is too narrow for more than three digits. Its label has the exact number. */
const compact = (count: number) => (count < 1000 ? formatNumber(count) : `${formatNumber(Math.round(count / 1000))}k`);

export function SourceBars({ sources, show }: { sources: Facet[]; show: ShowRows }) {
  return (
    <div className="box">
      <h2>{t("sources")}</h2>
      {sources.length === 0 && <p className="muted">{t("nothingYet")}</p>}
      {sources
        .toSorted((a, b) => b.count - a.count)
        .map(({ value, count }) => {
          const name = words.word("source", value);
          return (
            <button
              key={value}
              type="button"
              className="source-bar"
              onClick={() => show(name, { source_type: value as SourceType })}
            >
              <span className="truncate">{name}</span>{" "}
              <span>
                <span className="bar" style={{ width: share(count, sources) }} />
              </span>
              <strong className="count">{formatNumber(count)}</strong>
            </button>
          );
        })}
    </div>
  );
}
