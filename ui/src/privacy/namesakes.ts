import { useRpc } from "../api/hooks";
import type { Person, PersonRecord } from "../api/protocol";
import { BATCH } from "../lib/collections";
import { reveal } from "../lib/text";
import { personName } from "../memory/describe";

type Told = Pick<PersonRecord, "told_apart_by">;

/** Nothing, unless somebody else has the same name. */
export const toldApart = (person: Told | undefined) => person?.told_apart_by && reveal(person.told_apart_by);

export const distinctName = (person: Person & Told) =>
  person.told_apart_by ? `${personName(person)} (${toldApart(person)})` : personName(person);

export function useRecordOf(person: Person | undefined): PersonRecord | undefined {
  const query = person?.id && (person.name ?? person.external_id);
  const alike = useRpc("person.list", query ? { query, limit: BATCH } : undefined).data;
  return alike?.items.find(({ id }) => id === person?.id);
}

/** A request names its person, but only their record tells them from a namesake. */
export const useToldApart = (person: Person | undefined) => toldApart(useRecordOf(person));
