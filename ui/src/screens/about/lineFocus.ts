// Moves the focus between the lines that are on show, in the order of the page.
import type { Bindings } from "../../actions/bindings";

const lines = () => [...document.querySelectorAll<HTMLElement>(".about-line-text")];
const position = () => lines().findIndex((line) => line.closest("[data-current]"));
const focusAt = (index: number) => lines()[Math.max(0, Math.min(index, lines().length - 1))]?.focus();

export const lineMoves: Bindings = {
  "list.next": () => focusAt(position() + 1),
  "list.previous": () => focusAt(position() - 1),
  "list.pageDown": () => focusAt(position() + 10),
  "list.pageUp": () => focusAt(position() - 10),
  "list.first": () => focusAt(0),
  "list.last": () => focusAt(Infinity),
};

/** Where the focus goes on when the current line leaves. */
export const neighbour = () => lines()[position() + 1] ?? lines()[position() - 1];
