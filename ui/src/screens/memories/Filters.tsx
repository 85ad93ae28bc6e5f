import { useState } from "react";
import { useRpc } from "../../api/hooks";
import type { Facet, Facets, Filter, Select, State } from "../../api/protocol";
import { common } from "../../i18n/common";
import { keysOf } from "../../lib/collections";
import { reveal } from "../../lib/text";
import { useDebounced } from "../../lib/useDebounced";
import { categoryName } from "../../memory/categories";
import { actorName } from "../../memory/describe";
import { words } from "../../memory/text";
import type { Route } from "../../navigation/route";
import { DayRangeChip, MenuChip, RemovableChip, ToggleChip } from "../../parts/chips";
import { Menu, MenuChoices, type Option } from "../../parts/Menu";
import { type Narrowing, selectOf, type View } from "./query";
import { t } from "./text";

interface FacetMenu {
  field: keyof Filter;
  name: string;
  of: (facets: Facets) => Facet[];
  label: (facet: Omit<Facet, "count">) => string;
  /** Offered only where some memory has one. */
  optional?: true;
}

const MENUS: FacetMenu[] = [
  {
    field: "source_type",
    name: "source",
    of: (facets) => facets.sources,
    label: ({ value }) => words.word("source", value),
  },
  { field: "kind", name: "kind", of: (facets) => facets.kinds, label: ({ value }) => words.word("kind", value) },
  {
    field: "agent",
    name: "agent",
    of: (facets) => facets.agents,
    label: ({ value, label }) => actorName(value, label),
  },
  {
    field: "subject",
    name: "subject",
    of: (facets) => facets.people,
    label: ({ label }) => reveal(label ?? words("unnamed")),
    optional: true,
  },
  {
    field: "category",
    name: "category",
    of: (facets) => facets.categories,
    label: ({ value }) => reveal(categoryName(value)),
    optional: true,
  },
];

const OF_TODAY: View[] = ["served", "expiring", "paused", "pinned", "rules"];

interface Props {
  route: Route;
  query: string;
  narrowing: Narrowing;
  onChange: (narrowing: Narrowing) => void;
  now: number;
}

export function Filters({ route, query, narrowing, onChange, now }: Props) {
  const { view, filter, preset } = narrowing;
  // Counting is slower than finding the first rows, so it waits for a pause in the typing.
  const settledQuery = useDebounced(query, 350);
  const select = (changes: Partial<Narrowing>) =>
    selectOf(route.project, { ...narrowing, ...changes }, settledQuery, now);
  const facets = useRpc("memory.facets", select({ view: "all" }), { keepPrevious: true }).data;
  const [chosenNames, setChosenNames] = useState<Partial<Record<keyof Filter, string>>>({});

  // A preset that names a state cannot hold together with another one.
  const presetHasState = preset?.filter?.state ?? preset?.filter?.served;
  const setView = (next: View) => onChange({ ...narrowing, view: next, preset: presetHasState ? undefined : preset });
  const setField = (field: keyof Filter, value?: string) =>
    onChange({ ...narrowing, filter: { ...filter, [field]: value } });
  const nameOf = (field: keyof Filter) => chosenNames[field] ?? reveal(route.filterName ?? String(filter[field]));

  const stateChip = (state: State): Option<View> => ({
    value: state,
    label: words.word("state", state),
    count: facets && (facets.states.find(({ value }) => value === state)?.count ?? 0),
  });
  // Only a memory's state is known for an earlier day. The other views would go by today.
  const offered = (views: Option<View>[]) => views.filter(({ value }) => !filter.as_of || !OF_TODAY.includes(value));
  const chips = offered([
    stateChip("active"),
    { value: "rules", label: t("rules"), count: facets?.rules },
    { value: "expiring", label: t("expiring"), count: facets?.expiring },
    stateChip("expired"),
    { value: "paused", label: common("paused"), count: facets?.paused },
  ]);
  const otherViews = offered([
    { value: "all", label: t("everyState"), count: facets?.total },
    { value: "served", label: t("served"), count: facets?.served },
    { value: "pinned", label: words("pinned"), count: facets?.pinned },
    ...(facets?.states ?? [])
      .filter(({ value }) => value !== "active" && value !== "expired")
      .map(({ value, count }) => ({ value: value as View, label: words.word("state", value), count })),
  ]);
  const inMenu = !chips.some(({ value }) => value === view);
  const menuLabel = inMenu
    ? (otherViews.find(({ value }) => value === view)?.label ?? words.word("state", view))
    : t("state");

  return (
    <div className="chips">
      {preset && <RemovableChip label={preset.name} onRemove={() => onChange({ ...narrowing, preset: undefined })} />}
      {chips
        .filter(({ value, count }) => value === "active" || value === view || count)
        .map(({ value, label, count }) => (
          <ToggleChip
            key={value}
            label={label}
            count={count}
            on={view === value}
            onClick={() => setView(view === value ? "all" : value)}
          />
        ))}
      <Menu trigger={<MenuChip on={inMenu} label={menuLabel} />}>
        <MenuChoices options={otherViews} value={view} onChange={setView} />
      </Menu>
      {MENUS.filter((menu) => !menu.optional || filter[menu.field] || (facets && menu.of(facets).length > 0)).map(
        (menu) => {
          const { field } = menu;
          const value = filter[field] as string | undefined;
          const name = words.word("field", menu.name);
          return (
            <Menu key={field} trigger={<MenuChip on={!!value} label={value ? `${name}: ${nameOf(field)}` : name} />}>
              <FacetChoices
                menu={menu}
                select={select({ filter: { ...filter, [field]: undefined } })}
                value={value}
                onChange={(option) => {
                  setChosenNames({ ...chosenNames, [field]: option?.label });
                  setField(field, option?.value);
                }}
              />
            </Menu>
          );
        },
      )}
      <DayRangeChip range={narrowing.days} onChange={(days) => onChange({ ...narrowing, days })} />
      {keysOf(filter)
        .filter(
          (field) => filter[field] !== undefined && field !== "as_of" && !MENUS.some((menu) => menu.field === field),
        )
        .map((field) => (
          <RemovableChip
            key={field}
            label={`${words.word("field", field)}: ${nameOf(field)}`}
            onRemove={() => setField(field)}
          />
        ))}
    </div>
  );
}

interface ChoicesProps {
  menu: FacetMenu;
  select: Select;
  value: string | undefined;
  onChange: (option: Option | undefined) => void;
}

/** Counted under all the other filters, so that each count is what choosing it shows. */
function FacetChoices({ menu, select, value, onChange }: ChoicesProps) {
  const facets = useRpc("memory.facets", select).data;
  const options = facets
    ? menu.of(facets).map((facet) => ({ value: facet.value, label: menu.label(facet), count: facet.count }))
    : [];
  return (
    <MenuChoices
      options={[{ value: "", label: common("any"), count: facets?.total }, ...options]}
      value={value ?? ""}
      onChange={(chosen) => onChange(options.find((option) => option.value === chosen))}
    />
  );
}
