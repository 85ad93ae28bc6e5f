import "./policy.css";
import type { PolicyInForce, Processing, StatusReport } from "../api/protocol";
import { common } from "../i18n/common";
import { dotted, formatNumber } from "../i18n/format";
import { reveal } from "../lib/text";
import { reasonNames } from "../memory/reasonText";
import { Fact, Facts } from "../parts/layout";
import { t } from "./statusText";
import { t as policyWords } from "./text";

function standingOf(policy: PolicyInForce | undefined) {
  if (!policy) return "none";
  if (!policy.readable) return "unreadable";
  return policy.managed ? "managed" : "unmanaged";
}

function figuresOf({
  projects,
  memories,
  about_people,
  categories,
  sensitive,
  retention_days,
  recipients,
}: Processing) {
  return dotted(
    t("projects", { count: projects }),
    common("memories", { count: memories }),
    t("aboutPeople", { count: about_people }),
    reveal([...categories, ...sensitive.map((category) => reasonNames.word("sensitive", category))].join(", ")),
    !!retention_days && t("kept", { period: policyWords("days", { count: retention_days }) }),
    recipients.length > 0 && t("givenTo", { names: recipients.join(", ") }),
  );
}

/** All that a status report tells the officer. */
export function Status({ status }: { status: StatusReport }) {
  const { findings, processing, chain } = status;
  return (
    <div className="status-report">
      <Facts>
        <Fact name={t("computer")}>{reveal(status.computer)}</Fact>
        <Fact name={t("version")}>{status.version}</Fact>
        <Fact name={t("policy")}>{t(`policy.${standingOf(status.policy)}`)}</Fact>
        <Fact name={common("personal")}>{t(status.includes_personal ? "included" : "leftOut")}</Fact>
        <Fact name={t("assistants")}>{reveal(status.assistants.join(", ")) || t("none")}</Fact>
        <Fact name={t("blocked")}>{formatNumber(status.blocked)}</Fact>
        <Fact name={t("findings")}>
          {findings.length === 0 && t("none")}
          {findings.map(({ concern, count }) => (
            <p key={concern}>
              {t.word("concern", concern)}: {formatNumber(count)}
            </p>
          ))}
        </Fact>
        <Fact name={t("processing")}>
          {processing.length > 0 && (
            <ul>
              {processing.map((group, index) => (
                <li key={index}>
                  {reveal(dotted(group.purpose ?? t("noPurpose"), group.legal_basis))}
                  <p className="hint">{figuresOf(group)}</p>
                </li>
              ))}
            </ul>
          )}
        </Fact>
        <Fact name={t("log")}>{chain.intact ? t("logIntact", { count: chain.head.seq }) : t("logBroken")}</Fact>
      </Facts>
    </div>
  );
}
