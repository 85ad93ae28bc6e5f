import { useId, useState } from "react";
import { useRpc } from "../api/hooks";
import type { PersonRecord } from "../api/protocol";
import { common } from "../i18n/common";
import { dotted } from "../i18n/format";
import { reveal } from "../lib/text";
import { personName } from "../memory/describe";
import { Choice, TextField } from "../parts/fields";
import { toldApart } from "./namesakes";
import { t } from "./personText";

/** Without an id, it is a name that no record has. */
export type Picked = Pick<PersonRecord, "id" | "name" | "told_apart_by">;

interface Props {
  label: string;
  /** Also offers the typed name itself. */
  anyName?: boolean;
  /** What is typed at first. */
  start?: string;
  except?: string;
  value: Picked | undefined;
  onChange: (person: Picked | undefined) => void;
}

const SHOWN = 6;

/** Namesakes are different people, so typing never picks anybody: a click or an arrow key does. */
export function PersonPicker({ label, anyName, start = "", except, value, onChange }: Props) {
  const group = useId();
  const [typed, setTyped] = useState(start);
  const name = typed.trim();
  const { data, isPlaceholderData } = useRpc(
    "person.list",
    { query: name || undefined, limit: SHOWN },
    { keepPrevious: true },
  );
  const matches = data?.items.filter(({ id }) => id !== except) ?? [];
  const offerName = anyName && name && data && !isPlaceholderData && !hasName(data.items, name);
  return (
    <>
      <TextField
        label={label}
        placeholder={t("search")}
        value={typed}
        onChange={(text) => {
          setTyped(text);
          onChange(undefined);
        }}
      />
      <div className="picker" role="radiogroup" aria-label={t("title")}>
        {matches.map((person) => (
          <Choice
            key={person.id}
            radio={group}
            label={dotted(
              personName(person),
              person.name && person.external_id && reveal(person.external_id),
              toldApart(person),
              common("memories", { count: person.memories }),
            )}
            checked={value?.id === person.id}
            onChange={() => onChange(person)}
          />
        ))}
        {offerName && (
          <Choice
            radio={group}
            label={t("newName", { name })}
            checked={value?.id === ""}
            onChange={() => onChange({ id: "", name })}
          />
        )}
        {data && data.total > SHOWN && <p className="hint">{common("andMore", { count: data.total - SHOWN })}</p>}
        {data && matches.length === 0 && !anyName && <p className="hint">{t("nobodyElse")}</p>}
      </div>
    </>
  );
}

export function hasName(people: PersonRecord[], name: string): boolean {
  return people.some((person) =>
    [person.name, ...person.aliases].some((own) => own?.toLowerCase() === name.toLowerCase()),
  );
}
