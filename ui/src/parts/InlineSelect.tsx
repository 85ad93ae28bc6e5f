import { ChevronDown } from "lucide-react";
import type { Option } from "./Menu";

interface Props<V extends string> {
  label: string;
  options: Option<V>[];
  value: V;
  onChange: (value: V) => void;
}

/** A choice in a row or a sentence, which the text around it labels. */
export function InlineSelect<V extends string>({ label, options, value, onChange }: Props<V>) {
  return (
    <div className="select">
      <select
        className="input"
        aria-label={label}
        value={value}
        onChange={(event) => onChange(event.target.value as V)}
      >
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
      <ChevronDown />
    </div>
  );
}
