// Lets a person recognise a refused line of their paste, of which the report has only the number.
import type { ImportRow, Reason, Span } from "../../api/protocol";

const MOST_WORDS = 4;
/** What the import takes off a line: a bullet or a number, and a date in brackets. */
const LEAD = /^\s*(?:[-*+•]\s+|\d+[.)]\s+)?(?:\[[^\]]*\][\s.:–-]*)?/;
const PLAIN_WORD = /^[\p{L}’'-]+[,.:]?$/u;
const IN_WORD = /[\p{L}\p{N}]/u;

export const isSecret = ({ code }: Reason) => code === "secret" || code === "identifier";

/** A span counts in the memory's text, which an import may have put together from more than this line. */
function fits(characters: string[], { start, end }: Span): boolean {
  const [before = " ", first = " ", after = " "] = [characters[start - 1], characters[start], characters[end]];
  return end <= characters.length && first !== " " && !IN_WORD.test(before) && !IN_WORD.test(after);
}

/** Its first words, which end before any secret. There are none if a secret's place in the line is not certain. */
export function openingOf(line: string, reasons: Reason[]): string | undefined {
  const characters = Array.from(line.replace(LEAD, "").trimEnd());
  const starts = reasons
    .filter(isSecret)
    .map(({ span, field = "text" }) => (span && field === "text" && fits(characters, span) ? span.start : 0));
  const words = characters
    .slice(0, Math.min(characters.length, ...starts))
    .join("")
    .split(/\s+/);
  const odd = words.findIndex((word) => !PLAIN_WORD.test(word));
  const shown = words.slice(0, odd < 0 ? MOST_WORDS : Math.min(odd, MOST_WORDS)).join(" ");
  if (shown === "") return undefined;
  return shown === characters.join("") ? shown : `${shown} …`;
}

export type Row = ImportRow & { opening?: string };

export function withOpenings(rows: ImportRow[], pasted: string | undefined): Row[] {
  if (pasted === undefined) return rows;
  const lines = pasted.split("\n");
  // One line can hold several memories.
  const reasonsAt = (line: number) => rows.flatMap((row) => (row.line === line ? row.reasons : []));
  return rows.map((row) =>
    row.outcome === "refused" ? { ...row, opening: openingOf(lines[row.line - 1] ?? "", reasonsAt(row.line)) } : row,
  );
}
