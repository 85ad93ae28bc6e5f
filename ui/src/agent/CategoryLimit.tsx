import { useQueries } from "@tanstack/react-query";
import { useProjects } from "../api/hooks";
import type { Grant } from "../api/protocol";
import { rpc } from "../api/rpc";
import { reveal } from "../lib/text";
import { categoryName, storedCategory } from "../memory/categories";
import { CheckGroup, ListField } from "../parts/fields";
import { t } from "./text";

/** Grants match a category in any letter case. */
const same = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();
const distinct = (names: string[]) => names.filter((name, at) => names.findIndex((other) => same(other, name)) === at);

/** Those that the granted projects list, and those that only their memories have. */
function useCategories(grant: Grant): string[] {
  const projects = useProjects().filter(({ id, path }) => grant.projects.includes(id) || (grant.folder && path));
  const facets = useQueries({
    queries: projects.map(({ id: project }) => ({
      queryKey: ["memory.facets", { project }],
      queryFn: () => rpc("memory.facets", { project }),
    })),
  });
  return distinct([
    ...projects.flatMap(({ rules }) => rules.categories.map(({ name }) => name)),
    ...facets.flatMap(({ data }) => data?.categories.map(({ value }) => value) ?? []),
  ]).toSorted((a, b) => categoryName(a).localeCompare(categoryName(b)));
}

export function CategoryLimit({ grant, onChange }: { grant: Grant; onChange: (categories: string[]) => void }) {
  const known = useCategories(grant);
  const asKnown = (name: string) => known.find((real) => same(real, name) || same(categoryName(real), name)) ?? name;
  const chosen = (grant.categories ?? []).map((name) => known.find((real) => same(real, name)) ?? name);
  const ticked = chosen.filter((name) => known.includes(name));
  const others = chosen.filter((name) => !known.includes(name));
  return (
    <>
      <CheckGroup
        label={t("categories")}
        hint={t(known.length > 0 ? "categoriesHint" : "noCategories")}
        options={known.map((value) => ({ value, label: reveal(categoryName(value)) }))}
        value={ticked}
        onChange={(names) => onChange([...names, ...others])}
      />
      <ListField
        label={t("otherCategories")}
        hint={t("otherCategoriesHint")}
        value={others.map(categoryName)}
        onChange={(names) => onChange(distinct([...ticked, ...names.map(storedCategory).map(asKnown)]))}
      />
    </>
  );
}
