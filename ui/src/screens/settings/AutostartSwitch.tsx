import { useQuery } from "@tanstack/react-query";
import { shell } from "../../api/bridge";
import { errorText } from "../../i18n/errors/errorText";
import { SwitchField } from "../../parts/fields";
import { t } from "./custodyText";

export function AutostartSwitch() {
  const { data, error, refetch } = useQuery({ queryKey: ["autostart"], queryFn: () => shell.autostart() });
  return (
    <SwitchField
      label={t("autostart")}
      hint={error ? errorText(error) : t("autostartHint")}
      value={data ?? false}
      onChange={(enabled) => shell.autostart(enabled).finally(refetch)}
    />
  );
}
