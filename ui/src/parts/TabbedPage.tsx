import type { ReactNode } from "react";

export interface Tab<T extends string> {
  value: T;
  label: string;
  /** Such as a count. */
  note?: ReactNode;
}

interface Props<T extends string> {
  head: ReactNode;
  tabs: Tab<T>[];
  value: T;
  onChange: (value: T) => void;
  /** The panes of the chosen tab. */
  children: ReactNode;
}

/** The head stays while the panes change, so the tab that was pressed keeps the focus. */
export function TabbedPage<T extends string>({ head, tabs, value, onChange, children }: Props<T>) {
  return (
    <div className="main-pane">
      <div className="pane-top tabbed">
        {head}
        <div className="tabs">
          {tabs.map((tab) => (
            <button
              key={tab.value}
              type="button"
              aria-current={tab.value === value || undefined}
              onClick={() => onChange(tab.value)}
            >
              {tab.label}
              {tab.note}
            </button>
          ))}
        </div>
      </div>
      <div className="screen">{children}</div>
    </div>
  );
}
