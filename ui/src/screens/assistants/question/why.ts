// A score in plain words.
import type { Score } from "../../../api/protocol";

export type Evidence = "words" | "meaning" | "context";
export type Factor = Exclude<keyof Score, Evidence>;

const EVIDENCE: Evidence[] = ["words", "meaning", "context"];
const FACTORS: Factor[] = ["person", "date", "trust", "recency", "importance", "use"];
/** A smaller change hardly ever moves a memory, and would only be noise. */
const NOTICEABLE = 0.02;

const match = (score: Score) => score.words + score.meaning + score.context;

export const totalOf = (score: Score) => FACTORS.reduce((total, factor) => total * score[factor], match(score));

/** What made it a match, as shares of the whole, the largest first. */
export function evidenceOf(score: Score): { name: Evidence; share: number }[] {
  return EVIDENCE.filter((name) => score[name] > 0)
    .map((name) => ({ name, share: score[name] / match(score) }))
    .toSorted((a, b) => b.share - a.share);
}

/** What then moved it up or down, the strongest first. */
export function factorsOf(score: Score): { name: Factor; change: number }[] {
  return FACTORS.map((name) => ({ name, change: score[name] - 1 }))
    .filter(({ change }) => Math.abs(change) >= NOTICEABLE)
    .toSorted((a, b) => Math.abs(b.change) - Math.abs(a.change));
}
