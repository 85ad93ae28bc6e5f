import { ChevronDown } from "lucide-react";
import type { Option } from "../parts/Menu";

interface Props<V extends string> {
  label: string;
  options: Option<V>[];
  value: V;
  onChange: (value: V) => void;
}

/** A choice at the end of a row, which the row's text labels. */
export function RowSelect<V extends string>({ label, options, value, onChange }: Props<V>) {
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
