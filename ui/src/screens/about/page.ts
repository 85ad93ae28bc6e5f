// What the lines of the page share.
import { createContext, useContext } from "react";
import type { About } from "../../api/protocol";

/** A memory can be on the page twice: under its topic, and under a person. */
export interface Cursor {
  id: string;
  under: "topic" | "person";
}

export interface Draft extends Cursor {
  /** The text when the correction began. */
  was: string;
  text: string;
}

export interface Page {
  about: About;
  /** Those that a line can be moved to, empty ones too. */
  topics: string[];
  /** The line that the keys act on. */
  cursor: Cursor | undefined;
  setCursor: (cursor: Cursor | undefined) => void;
  /** They are kept here, because a line is mounted anew when its topic changes. */
  drafts: Draft[];
  setDrafts: (change: (drafts: Draft[]) => Draft[]) => void;
}

export const PageContext = createContext<Page | undefined>(undefined);

export function usePage(): Page {
  const page = useContext(PageContext);
  if (!page) throw new Error("a line outside the page");
  return page;
}

export const isAt = (cursor: Cursor | undefined, { id, under }: Cursor) => cursor?.id === id && cursor.under === under;
