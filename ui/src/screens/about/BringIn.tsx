import { ChevronDown } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { runAction } from "../../actions/bindings";
import { actionName, actions } from "../../actions/table";
import { Button } from "../../parts/Button";
import { Menu } from "../../parts/Menu";
import { t } from "./text";

const WAYS = ["import.paste", "import.discover", "import.file", "import.folder"] as const;

/** Not an `ActionMenu`, which would bind these actions. They are bound for the whole window already. */
export function BringIn() {
  const trigger = (
    <Button>
      {t("bringIn")} <ChevronDown />
    </Button>
  );
  return (
    <Menu align="end" trigger={trigger}>
      {WAYS.map((id) => {
        const Icon = actions[id].icon;
        return (
          // Runs once the menu has handed the focus back, so that a dialog can take it from there.
          <DropdownMenu.Item key={id} className="menu-item" onSelect={() => setTimeout(() => runAction(id), 10)}>
            {Icon && <Icon />}
            {actionName(id)}
          </DropdownMenu.Item>
        );
      })}
    </Menu>
  );
}
