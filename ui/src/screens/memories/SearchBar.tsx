import { ArrowDownUp, ListTree } from "lucide-react";
import type { ReactNode } from "react";
import { Keys } from "../../actions/ActionButton";
import type { Sort } from "../../api/protocol";
import { useStore } from "../../lib/store";
import { Button } from "../../parts/Button";
import { Menu, MenuChoices } from "../../parts/Menu";
import { SearchField } from "../../parts/SearchField";
import { chosenGrouping, GROUPINGS } from "./grouping";
import { t } from "./text";

const SORTS = ["auto", "newest", "oldest", "ending_soonest", "recently_changed"] as const;

interface Props {
  /** How many the filters leave to search. */
  listed: number;
  matches: number | undefined;
  query: string;
  onQuery: (query: string) => void;
  sort: Sort | undefined;
  onSort: (sort: Sort | undefined) => void;
  children: ReactNode;
}

export function SearchBar({ listed, matches, query, onQuery, sort, onSort, children }: Props) {
  return (
    <div className="input-row">
      <SearchField
        action="memory.search"
        placeholder={t("search", { count: listed })}
        maxLength={2000}
        value={query}
        onChange={onQuery}
      >
        <span className="hint count" role="status">
          {matches !== undefined && t("matches", { count: matches })}
        </span>
        {matches === undefined && <Keys chord="/" />}
      </SearchField>
      {children}
      <Menu align="end" trigger={<Button icon={ListTree} label={t("grouping")} />}>
        <MenuChoices
          options={GROUPINGS.map((value) => ({ value, label: t(`grouping.${value}`) }))}
          value={useStore(chosenGrouping)}
          onChange={chosenGrouping.set}
        />
      </Menu>
      <Menu align="end" trigger={<Button icon={ArrowDownUp} label={t("sort")} />}>
        <MenuChoices<Sort | "auto">
          options={SORTS.map((value) => ({ value, label: t(`sort.${value}`) }))}
          value={sort ?? "auto"}
          onChange={(value) => onSort(value === "auto" ? undefined : value)}
        />
      </Menu>
    </div>
  );
}
