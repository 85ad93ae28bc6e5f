import type { ClientOptions, ClientStanding } from "../api/bridge";
import { Choice } from "../parts/fields";
import { t } from "./text";

interface Props {
  client: ClientStanding;
  options: ClientOptions;
  onChange: (options: ClientOptions) => void;
  /** This one is part of the grant, and changes no file. */
  sensitive: boolean;
  onSensitive: (sensitive: boolean) => void;
}

export function OptionFields({ client: { offers, label: name }, options, onChange, sensitive, onSensitive }: Props) {
  if (!Object.values(offers).includes(true)) return null;
  const choice = (option: keyof ClientOptions) =>
    offers[option] && (
      <Choice
        label={t(`option.${option}`)}
        hint={t(`option.${option}.hint`, { name })}
        checked={options[option]}
        onChange={(on) => onChange({ ...options, [option]: on })}
      />
    );
  return (
    <fieldset className="field">
      <legend>{t("options")}</legend>
      {choice("hooks")}
      {options.hooks && (
        <div className="sub-option">
          <Choice label={t("hook_sensitive")} hint={t("sensitiveHint")} checked={sensitive} onChange={onSensitive} />
        </div>
      )}
      {choice("files")}
      {choice("allow_tools")}
      {choice("deny_rules")}
    </fieldset>
  );
}
