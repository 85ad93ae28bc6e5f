import { ChevronDown, X } from "lucide-react";
import { Switch } from "radix-ui";
import { type ComponentProps, type ReactNode, useId, useState } from "react";
import { common } from "../i18n/common";
import { errorText } from "../i18n/errors/errorText";
import { toggled } from "../lib/collections";
import type { LocalDay } from "../lib/days";
import { Button } from "./Button";
import type { Option } from "./Menu";
import { SafeText } from "./SafeText";
import { attempt } from "./toasts";

interface Labelled {
  label: string;
  hint?: string;
  error?: string;
}
interface Control {
  id: string;
  "aria-describedby"?: string;
  "aria-invalid"?: true;
}
interface Value<V> {
  value: V;
  onChange: (value: V) => unknown;
}
type InputProps = Omit<ComponentProps<"input">, "value" | "onChange" | "children">;

export function Field({ label, hint, error, children }: Labelled & { children: (control: Control) => ReactNode }) {
  const id = useId();
  const note = error ?? hint;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, "aria-describedby": note && `${id}-note`, "aria-invalid": error ? true : undefined })}
      {note && (
        <p id={`${id}-note`} className={error ? "field-error" : "hint"} role={error && "alert"}>
          {note}
        </p>
      )}
    </div>
  );
}

export function TextField({
  label,
  hint,
  error,
  value,
  onChange,
  unit,
  ...rest
}: Labelled & Value<string> & InputProps & { unit?: string }) {
  return (
    <Field label={label} hint={hint} error={error}>
      {(control) => (
        <div className="input-row">
          <input
            className="input"
            autoComplete="off"
            spellCheck={false}
            value={value}
            onChange={(event) => onChange(event.target.value)}
            {...control}
            {...rest}
          />
          {unit && <span className="muted">{unit}</span>}
        </div>
      )}
    </Field>
  );
}

export function DayField({
  onChange,
  value,
  ...rest
}: Labelled & Value<LocalDay | undefined> & { min?: LocalDay; max?: LocalDay }) {
  return (
    <TextField
      type="date"
      data-empty={!value || undefined}
      {...rest}
      max={rest.max ?? "9998-12-31"}
      value={value ?? ""}
      onChange={(day) => onChange(/^\d{4}-/.test(day) ? day : undefined)}
    />
  );
}

type SavedProps = Labelled & InputProps & { value: string; unit?: string; save: (value: string) => Promise<unknown> };

/** A setting that is saved on Enter or on leaving it. If that fails, the typing stays, with the reason. */
export function SavedField({ value, save, ...rest }: SavedProps) {
  const [draft, setDraft] = useState<{ text: string; over: string; saved?: true }>();
  const [error, setError] = useState<string>();
  // A saved draft stays on show until the service's value has caught up.
  if (draft?.saved && draft.over !== value) setDraft(undefined);
  async function commit(input: HTMLInputElement) {
    if (!draft || draft.saved) return;
    if (!input.validity.valid) return setError(input.validationMessage);
    try {
      if (draft.text.trim() !== value) await save(draft.text.trim());
      setDraft((now) => (now === draft ? { ...draft, saved: true } : now));
      setError(undefined);
    } catch (failure) {
      setError(errorText(failure));
    }
  }
  return (
    <TextField
      {...rest}
      error={error}
      value={draft?.text ?? value}
      onChange={(text) => setDraft({ text, over: value })}
      onBlur={(event) => void commit(event.currentTarget)}
      onKeyDown={(event) => event.key === "Enter" && void commit(event.currentTarget)}
    />
  );
}

export function SelectField<V extends string>({
  options,
  value,
  onChange,
  autoFocus,
  ...labelled
}: Labelled & Value<V> & { options: Option<V>[]; autoFocus?: boolean }) {
  return (
    <Field {...labelled}>
      {(control) => (
        <div className="select">
          <select
            className="input"
            data-autofocus={autoFocus}
            value={value}
            onChange={(event) => void attempt(() => onChange(event.target.value as V))}
            {...control}
          >
            {options.map((option) => (
              <option key={option.value} value={option.value}>
                {option.label}
              </option>
            ))}
          </select>
          <ChevronDown />
        </div>
      )}
    </Field>
  );
}

export function SwitchField({ label, hint, value, onChange }: Labelled & Value<boolean>) {
  const id = useId();
  return (
    <div className="switch-field">
      <div className="grow">
        <label htmlFor={id}>{label}</label>
        {hint && (
          <p id={`${id}-note`} className="hint">
            {hint}
          </p>
        )}
      </div>
      <Switch.Root
        id={id}
        className="switch"
        aria-describedby={hint && `${id}-note`}
        checked={value}
        // The second half of a double click would take the first one back.
        onClick={(event) => event.detail > 1 && event.preventDefault()}
        onCheckedChange={(next) => void attempt(() => onChange(next))}
      >
        <Switch.Thumb className="switch-thumb" />
      </Switch.Root>
    </div>
  );
}

interface ChoiceProps extends Omit<Labelled, "error"> {
  checked: boolean;
  onChange: (checked: boolean) => unknown;
  radio?: string;
}

export function Choice({ label, hint, checked, onChange, radio }: ChoiceProps) {
  const hintId = useId();
  const choice = (
    <label className="choice">
      <input
        type={radio ? "radio" : "checkbox"}
        name={radio}
        aria-describedby={hint && hintId}
        checked={checked}
        onChange={(event) => void attempt(() => onChange(event.target.checked))}
      />
      <span>{label}</span>
    </label>
  );
  if (!hint) return choice;
  return (
    <div className="hinted-choice">
      {choice}
      <p id={hintId} className="hint">
        {hint}
      </p>
    </div>
  );
}

export function CheckGroup<V extends string>({
  label,
  hint,
  options,
  value,
  onChange,
}: Labelled & Value<V[]> & { options: Option<V>[] }) {
  return (
    <fieldset className="field">
      <legend>{label}</legend>
      <div className="choices">
        {options.map((option) => (
          <Choice
            key={option.value}
            label={option.label}
            checked={value.includes(option.value)}
            onChange={(on) => onChange(toggled(value, option.value, on))}
          />
        ))}
      </div>
      {hint && <p className="hint">{hint}</p>}
    </fieldset>
  );
}

/** Several short values, such as tags or blocked words. */
export function ListField({ value, onChange, ...labelled }: Labelled & Value<string[]>) {
  const [typed, setTyped] = useState("");
  const add = () =>
    attempt(async () => {
      const entry = typed.trim();
      if (entry && !value.includes(entry)) await onChange([...value, entry]);
      setTyped((now) => (now === typed ? "" : now));
    });
  return (
    <Field {...labelled}>
      {(control) => (
        <div className="input list-input">
          {value.map((entry, index) => (
            <span key={index} className="badge">
              <span className="truncate">
                <SafeText text={entry} oneLine />
              </span>
              <Button
                className="list-remove"
                icon={X}
                label={common("remove", { name: entry })}
                onClick={() => onChange(value.filter((_, other) => other !== index))}
              />
            </span>
          ))}
          <input
            autoComplete="off"
            spellCheck={false}
            placeholder={value.length === 0 ? common("enterAdds") : undefined}
            value={typed}
            onChange={(event) => setTyped(event.target.value)}
            onBlur={() => void add()}
            onKeyDown={(event) => {
              if (event.key !== "Enter" || !typed || event.nativeEvent.isComposing) return;
              event.preventDefault();
              void add();
            }}
            {...control}
          />
        </div>
      )}
    </Field>
  );
}
