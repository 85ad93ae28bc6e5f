import { DropdownMenu } from "radix-ui";
import { useState } from "react";
import type { AuditEntry } from "../../api/protocol";
import { common } from "../../i18n/common";
import { sessionName } from "../../memory/sessionName";
import { MenuChip } from "../../parts/chips";
import { openDialog } from "../../parts/dialogs";
import { TextField } from "../../parts/fields";
import { FormDialog } from "../../parts/FormDialog";
import { Menu, MenuChoices } from "../../parts/Menu";
import { t } from "./text";

interface Props {
  entries: AuditEntry[];
  value: string | undefined;
  onChange: (session: string | undefined) => void;
}

/** Offers the sessions among the loaded entries, and any other by its name. */
export function SessionChip({ entries, value, onChange }: Props) {
  const names = new Map(
    entries.flatMap(({ session, session_name }) =>
      session && session_name ? [[session, sessionName(session_name)]] : [],
    ),
  );
  const options = [{ value: "", label: common("any") }, ...[...names].map(([id, label]) => ({ value: id, label }))];
  const label = value ? `${common("session")}: ${names.get(value) ?? sessionName(value)}` : common("session");
  return (
    <Menu trigger={<MenuChip on={!!value} label={label} />}>
      <MenuChoices options={options} value={value ?? ""} onChange={(session) => onChange(session || undefined)} />
      <DropdownMenu.Item
        className="menu-item"
        onSelect={() => setTimeout(() => openDialog(<NameDialog onChange={onChange} />), 10)}
      >
        {t("otherSession")}
      </DropdownMenu.Item>
    </Menu>
  );
}

function NameDialog({ onChange }: Pick<Props, "onChange">) {
  const [name, setName] = useState("");
  return (
    <FormDialog
      title={common("session")}
      submitLabel={t("filter")}
      canSubmit={name.trim() !== ""}
      onSubmit={async () => onChange(name.trim())}
    >
      <TextField label={t("sessionName")} value={name} onChange={setName} />
    </FormDialog>
  );
}
