import { type ReactNode, useState } from "react";
import { common } from "../i18n/common";
import { Button } from "./Button";

/** The items of a list, of which a long one shows only the first until more are asked for. */
export function Capped<T>({
  items,
  first = 30,
  children,
}: {
  items: T[];
  first?: number;
  children: (item: T) => ReactNode;
}) {
  const [limit, setLimit] = useState(first);
  // A button in place of a single item would save no room.
  const shown = items.length === limit + 1 ? items.length : limit;
  return (
    <>
      {items.slice(0, shown).map(children)}
      {items.length > shown && (
        <li>
          <Button tone="link" onClick={() => setLimit(shown + 200)}>
            {common("andMore", { count: items.length - shown })}
          </Button>
        </li>
      )}
    </>
  );
}
