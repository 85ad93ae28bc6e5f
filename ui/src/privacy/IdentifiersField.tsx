import { Field } from "../parts/fields";
import { t } from "./requestText";

export const identifiersIn = (lines: string) => lines.split("\n").flatMap((line) => line.trim() || []);

interface Props {
  /** They add to those of a request that is entered already. */
  more: boolean;
  value: string;
  onChange: (lines: string) => void;
}

export function IdentifiersField({ more, value, onChange }: Props) {
  return (
    <Field label={t(more ? "moreIdentifiers" : "identifiers")} hint={t("identifiersHint")}>
      {(control) => (
        <textarea
          className="input"
          rows={3}
          spellCheck={false}
          value={value}
          onChange={(event) => onChange(event.target.value)}
          {...control}
        />
      )}
    </Field>
  );
}
