import { CircleAlert, Info, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { retryFailed } from "../api/cache";
import { hasKey } from "../api/errors";
import { common } from "../i18n/common";
import { errorText } from "../i18n/errors/errorText";
import { Button } from "./Button";

interface Props {
  icon: LucideIcon;
  title: string;
  text?: string;
  tip?: string;
  children?: ReactNode;
}

/** Says why there is nothing, and takes the next steps as its children. */
export function EmptyState({ icon: Icon, title, text, tip, children }: Props) {
  return (
    <div className="empty">
      <span className="empty-icon">
        <Icon />
      </span>
      <h2>{title}</h2>
      {text && <p>{text}</p>}
      <div className="buttons">{children}</div>
      {tip && <p className="hint">{tip}</p>}
    </div>
  );
}

export function LoadFailed({ error }: { error: unknown }) {
  const said = hasKey(error, "cancelled")
    ? { icon: Info, title: common("cancelled") }
    : { icon: CircleAlert, title: common("loadFailed"), text: errorText(error) };
  return (
    <EmptyState {...said}>
      <Button onClick={retryFailed}>{common("retry")}</Button>
    </EmptyState>
  );
}
