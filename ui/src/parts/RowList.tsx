import { useVirtualizer } from "@tanstack/react-virtual";
import { Check } from "lucide-react";
import {
  Fragment,
  type MouseEvent,
  type ReactNode,
  useCallback,
  useEffect,
  useId,
  useLayoutEffect,
  useMemo,
  useRef,
} from "react";
import { useActions } from "../actions/bindings";
import { useIsOwner } from "../api/connection";
import { Badge, type Label } from "./Badge";
import { beginsGroup, HEADING_HEIGHT, indexAt, ROW_HEIGHT, type RowShape, sizesOf, topOf } from "./rowLayout";
import { attempt } from "./toasts";
import type { Rows, Selection } from "./useSelection";

interface Props<T> extends RowShape<T> {
  label: string;
  rows: Rows<T>;
  selection: Selection<T>;
  /** Several rows can be selected. */
  multiple?: boolean;
  /** Says which rows are on show, so that they can be loaded. */
  onView?: (first: number, last: number) => void;
  children: (item: T) => ReactNode;
}

/** A list of any length, with the keys and clicks that select in it. */
export function RowList<T extends { id: string }>({ label, rows, selection, onView, children, ...props }: Props<T>) {
  const multiple = useIsOwner() && props.multiple === true;
  const scroller = useRef<HTMLDivElement>(null);
  const listId = useId();
  const signature = sizesOf(rows.items, props).join();
  const sizes = useMemo(() => (signature ? signature.split(",").map(Number) : []), [signature]);
  const virtualizer = useVirtualizer({
    count: rows.total,
    getScrollElement: () => scroller.current,
    estimateSize: (position) => sizes[position] ?? ROW_HEIGHT,
    // A new function here is what makes it ask for the sizes again.
    getItemKey: useCallback((position: number) => `${position}/${sizes[position]}`, [sizes]),
    overscan: 6,
  });
  const shown = virtualizer.getVirtualItems();
  const [first, last] = [shown[0]?.index ?? 0, shown.at(-1)?.index ?? 0];
  useEffect(() => onView?.(first, last), [onView, first, last]);
  useSteadyScroll(scroller, rows, sizes);

  const go =
    (target: number, select: (index: number) => unknown = selection.moveTo) =>
    () => {
      virtualizer.scrollToIndex(Math.max(0, Math.min(rows.total - 1, target)));
      scroller.current?.focus({ preventScroll: true });
      return select(target);
    };
  const { index } = selection;
  // A screen can open on any row. Once that is on show, only the person scrolls.
  const arrived = useRef(false);
  const isLoaded = selection.item !== undefined;
  useEffect(() => {
    if (arrived.current) return;
    if (index > 0) virtualizer.scrollToIndex(index, { align: "center" });
    arrived.current = isLoaded;
  }, [virtualizer, index, isLoaded]);
  // When the selected row has left the list, the next one already has its index.
  const vacated = !selection.item && selection.id !== undefined && rows.items[index - rows.offset] !== undefined;
  useActions({
    "list.next": go(vacated ? index : index + 1),
    "list.previous": go(index - 1),
    "list.pageDown": go(index + 10),
    "list.pageUp": go(index - 10),
    "list.first": go(0),
    "list.last": go(rows.total - 1),
    "list.extendDown": multiple && go(index + 1, selection.extendTo),
    "list.extendUp": multiple && go(index - 1, selection.extendTo),
    "list.selectAll": multiple && selection.selectAll,
    "list.clear": selection.bulk > 0 && selection.clear,
  });

  function click(event: MouseEvent, target: number) {
    const onCheckBox = event.target instanceof Element && event.target.closest(".row-check");
    if (multiple && event.shiftKey) void attempt(() => selection.extendTo(target));
    else if (multiple && (event.ctrlKey || event.metaKey || onCheckBox)) selection.toggle(target);
    else selection.moveTo(target);
  }

  const currentShown = selection.item && index >= first && index <= last;
  return (
    <div
      ref={scroller}
      className="rows"
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-busy={rows.outdated}
      aria-multiselectable={multiple}
      aria-activedescendant={currentShown ? `${listId}-${index}` : undefined}
    >
      <div role="presentation" style={{ height: virtualizer.getTotalSize() }}>
        {shown.map(({ index: position, start, size }) => {
          const item = rows.items[position - rows.offset];
          const heading = beginsGroup(rows.items, position, props.groupOf) ? HEADING_HEIGHT : 0;
          const style = { height: size - heading, top: start + heading };
          if (!item) return <div key={position} className="row row-loading" style={style} aria-hidden />;
          const selected = selection.includes(item.id);
          const group = props.groupOf?.(item);
          return (
            <Fragment key={item.id}>
              {heading > 0 && (
                <div className="row-group" style={{ height: heading, top: start }} aria-hidden>
                  <strong className="truncate">{group?.name}</strong>
                  <span className="hint truncate">{group?.note}</span>
                </div>
              )}
              <div
                id={`${listId}-${position}`}
                className="row"
                style={style}
                role="option"
                aria-selected={selected}
                aria-description={group?.name}
                aria-posinset={position + 1}
                aria-setsize={rows.total}
                data-current={item.id === selection.id || undefined}
                onClick={(event) => click(event, position)}
              >
                {selection.bulk > 0 && <span className="row-check">{selected && <Check />}</span>}
                <Content item={item} render={children} />
              </div>
            </Fragment>
          );
        })}
      </div>
    </div>
  );
}

/** Scrolling renders only the rows that come into view. */
function Content<T>({ item, render }: { item: T; render: (item: T) => ReactNode }) {
  return useMemo(() => render(item), [item, render]);
}

/** Keeps the rows on show in place when others arrive or leave above them, and starts a new list at its top. */
function useSteadyScroll(scroller: { current: HTMLElement | null }, rows: Rows<{ id: string }>, sizes: number[]) {
  const previous = useRef({ rows, sizes });
  useLayoutEffect(() => {
    const element = scroller.current;
    const { rows: before, sizes: sizesBefore } = previous.current;
    previous.current = { rows, sizes };
    if (!element || element.scrollTop === 0 || before.items === rows.items) return;
    if (before.key !== rows.key) return element.scrollTo({ top: 0 });
    const top = indexAt(element.scrollTop, sizesBefore);
    const topId = before.items[top - before.offset]?.id;
    const found = rows.items.findIndex(({ id }) => id === topId);
    const shift = topOf(found + rows.offset + 1, sizes) - topOf(top + 1, sizesBefore);
    if (found >= 0 && shift !== 0) element.scrollTop += shift;
  }, [scroller, rows, sizes]);
}

interface RowProps {
  title: ReactNode;
  flag?: ReactNode;
  dimmed?: boolean;
  badge?: Label;
  facts: string;
  end?: Label;
  /** Lines between the title and the facts. The list must give the row their height. */
  children?: ReactNode;
}

/** What it is, where it came from and when it ends. */
export function Row({ title, flag, dimmed, badge, facts, end, children }: RowProps) {
  return (
    <div className="grow">
      <div className="row-title" data-dimmed={dimmed || undefined}>
        <span className="grow truncate">{title}</span>
        {flag}
      </div>
      {children}
      <div className="row-facts">
        {badge && <Badge {...badge} />}
        <span className="grow row-more">
          <span className="truncate">{facts}</span>
        </span>
        {end && <span className="row-end">{end.tone ? <Badge {...end} /> : end.text}</span>}
      </div>
    </div>
  );
}
