import "./policy.css";
import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import type { FirmRules } from "../api/protocol";
import { reasonNames } from "../memory/reasonText";
import { Capped } from "../parts/Capped";
import { SafeText } from "../parts/SafeText";
import { t } from "./text";

/** A setting that only the firm can change. */
export function Locked({ name, children }: { name: string; children: ReactNode }) {
  return (
    <div className="field locked" role="group" aria-label={name}>
      <span className="locked-name">
        <Lock role="img" aria-label={t("setByFirm")} />
        {name}
      </span>
      {children}
    </div>
  );
}

export type FirmRule = keyof FirmRules;

function entriesOf(rules: FirmRules, rule: FirmRule): string[] {
  switch (rule) {
    case "retention_days":
      return rules.retention_days ? [t("days", { count: rules.retention_days })] : [];
    case "blocked_sensitive":
      return rules.blocked_sensitive.map((category) => reasonNames.word("sensitive", category));
    case "purposes":
      return rules.purposes?.length === 0 ? [t("noPurpose")] : (rules.purposes ?? []);
    default:
      return rules[rule];
  }
}

/** Left out unless the firm has set it. */
export function LockedRule({ rules, rule }: { rules: FirmRules | undefined; rule: FirmRule }) {
  const entries = rules ? entriesOf(rules, rule) : [];
  if (entries.length === 0) return null;
  return (
    <Locked name={t(rule)}>
      <ul className="badges">
        <Capped items={[...entries.entries()]} first={30}>
          {([index, entry]) => (
            <li key={index} className="badge" title={entry}>
              <span className="truncate">
                <SafeText text={entry} oneLine />
              </span>
            </li>
          )}
        </Capped>
      </ul>
    </Locked>
  );
}
