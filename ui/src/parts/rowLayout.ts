// How high each row of a list is, and which ones begin a group.
export const ROW_HEIGHT = 64;
export const HEADING_HEIGHT = 36;

/** What a run of rows has in common. */
export interface RowGroup {
  key: string;
  name: string;
  note?: string;
}

export interface RowShape<T> {
  /** Like `heightOf`, only for a list that is loaded in full. The rows of a group must follow each other. */
  groupOf?: (item: T) => RowGroup;
  heightOf?: (item: T) => number;
}

export function beginsGroup<T>(items: T[], index: number, groupOf: RowShape<T>["groupOf"]): boolean {
  const [before, item] = [items[index - 1], items[index]];
  return !!groupOf && item !== undefined && (before === undefined || groupOf(before).key !== groupOf(item).key);
}

/** Each row's height with its heading. Empty for a list of plain rows. */
export function sizesOf<T>(items: T[], { groupOf, heightOf }: RowShape<T>): number[] {
  if (!groupOf && !heightOf) return [];
  return items.map(
    (item, index) => (heightOf?.(item) ?? ROW_HEIGHT) + (beginsGroup(items, index, groupOf) ? HEADING_HEIGHT : 0),
  );
}

export function topOf(index: number, sizes: number[]): number {
  return sizes.length === 0 ? index * ROW_HEIGHT : sizes.slice(0, index).reduce((sum, size) => sum + size, 0);
}

export function indexAt(top: number, sizes: number[]): number {
  if (sizes.length === 0) return Math.floor(top / ROW_HEIGHT);
  let end = 0;
  return sizes.findIndex((size) => (end += size) > top);
}
