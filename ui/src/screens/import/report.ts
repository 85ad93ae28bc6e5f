// What the reports of one or more imports add up to.
import { hasKey } from "../../api/errors";
import type { ImportProblem, ImportRow, Outcome, Reason } from "../../api/protocol";
import { fileName } from "../../lib/paths";
import { isSecret, type Row, withOpenings } from "./openings";
import type { Result, Source } from "./runImports";

type Count = Outcome | "withheld" | "procedures" | "suspicious" | "skipped";

export type Tally = Record<Count, number> & {
  rows: Row[];
  problems: ImportProblem[];
  /** What a move leaves as it is. The records themselves arrive. */
  remarks: ImportProblem[];
  /** The first of what was `skipped`. */
  skips: ImportProblem[];
  formats: string[];
};

/** Several sources can each have a `MEMORY.md`, so their files get a prefix. */
function placed<T extends { file: string }>(item: T, { home, path }: Source, several: boolean): T {
  const own = path && fileName(path);
  const prefix = several && (home?.name ?? (own && !item.file.startsWith(own) && own));
  return prefix ? { ...item, file: `${prefix}/${item.file}` } : item;
}

export function tally(results: Result[]): Tally {
  const read = results.flatMap(({ source, report }) => (report ? [{ source, report }] : []));
  const sum = (field: Count) => read.reduce((all, { report }) => all + report[field], 0);
  const several = results.length > 1;
  const errors = read.flatMap(({ source, report }) => report.errors.map((problem) => placed(problem, source, several)));
  return {
    stored: sum("stored"),
    duplicate: sum("duplicate"),
    held: sum("held"),
    refused: sum("refused"),
    withheld: sum("withheld"),
    procedures: sum("procedures"),
    suspicious: sum("suspicious"),
    skipped: sum("skipped"),
    skips: read.flatMap(({ source, report }) => report.skips.map((skip) => placed(skip, source, several))),
    rows: read.flatMap(({ source, report }) =>
      withOpenings(report.rows, source.text).map((row) => placed(row, source, several)),
    ),
    problems: errors.filter((problem) => !isRemark(problem)),
    remarks: errors.filter(isRemark),
    formats: [...new Set(read.map(({ report }) => report.format))].filter((format) => format !== "unknown"),
  };
}

export interface ReasonGroup {
  reason: Reason;
  count: number;
  lines: Map<string, number[]>;
}

/** Secrets, and what waited before, have words of their own. For the rest, the reason's code says enough. */
const groupKey = (reason: Reason) =>
  ((isSecret(reason) || reason.rule === "held_before") && reason.rule) || reason.code;

/** A row counts once in each group that it has a reason for. */
export function groupReasons(rows: ImportRow[]): ReasonGroup[] {
  const groups = new Map<string, ReasonGroup>();
  for (const { file, line, reasons } of rows) {
    for (const [key, reason] of new Map(reasons.map((reason) => [groupKey(reason), reason]))) {
      const group = groups.get(key) ?? { reason, count: 0, lines: new Map<string, number[]>() };
      group.count++;
      group.lines.set(
        file,
        [...new Set([...(group.lines.get(file) ?? []), line])].toSorted((a, b) => a - b),
      );
      groups.set(key, group);
    }
  }
  return [...groups.values()];
}

/** What the switch beside the preview approves. One that is already there has waited since an earlier import. */
export const waitsAsInstruction = ({ outcome, reasons }: ImportRow) =>
  (outcome === "held" || outcome === "duplicate") &&
  reasons.length > 0 &&
  reasons.every(({ rule }) => rule === "instruction" || rule === "procedure");

const isRemark = ({ error }: ImportProblem) => hasKey(error, "project_keeps_rules", "revision_left_out");
export const isAmbiguousDate = ({ error }: ImportProblem) => hasKey(error, "date_ambiguous", "date_order_unknown");
