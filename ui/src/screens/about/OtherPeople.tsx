import { Users } from "lucide-react";
import { useState } from "react";
import { formatNumber } from "../../i18n/format";
import { Capped } from "../../parts/Capped";
import { SafeText } from "../../parts/SafeText";
import { Block } from "./Block";
import { linesOf } from "./describe";
import { Lines } from "./Lines";
import { usePage } from "./page";
import { t } from "./text";

/** The names in the lines. One opens all that names that person, whatever its topic. */
export function OtherPeople() {
  const { about } = usePage();
  const [chosen, setChosen] = useState<string>();
  const { people } = about;
  if (people.length === 0) return null;
  const ids = people.find(({ name }) => name === chosen)?.memories;
  return (
    <Block icon={<Users />} title={t("otherPeople")} note={t("people", { count: people.length })}>
      <ul className="chips about-people">
        <Capped items={people} first={16}>
          {({ name, memories }) => (
            <li key={name}>
              <button
                type="button"
                className="chip"
                aria-pressed={name === chosen}
                data-on={name === chosen || undefined}
                onClick={() => setChosen(name === chosen ? undefined : name)}
              >
                <span className="truncate">
                  <SafeText text={name} oneLine />
                </span>{" "}
                <span className="count muted">{formatNumber(memories.length)}</span>
              </button>
            </li>
          )}
        </Capped>
      </ul>
      {ids && <Lines memories={linesOf(about).filter(({ id }) => ids.includes(id))} under="person" />}
    </Block>
  );
}
