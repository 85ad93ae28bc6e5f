import { Check, OctagonAlert, TriangleAlert } from "lucide-react";
import type { AnswerStanding, Computer, OfficeRequest } from "../../api/protocol";
import { dotted } from "../../i18n/format";
import { personName } from "../../memory/describe";
import type { Label, Tone } from "../../parts/Badge";
import { t as requestWords } from "../../privacy/requestText";
import { t } from "./text";

export function policyLabel({ policy, retired }: Computer): Label {
  if (retired) return { text: t("retired") };
  const text = t.word("policy", policy);
  return policy === "follows" ? { text, tone: "good", icon: Check } : { text, tone: "attention", icon: TriangleAlert };
}

export function chainLabel({ chain, retired }: Computer): Label {
  const text = t.word("chain", chain);
  return chain === "intact" || retired ? { text } : { text, tone: "danger", icon: OctagonAlert };
}

export const countFindings = ({ status }: Computer) => status.findings.reduce((sum, { count }) => sum + count, 0);

export function summaryOf(computers: Computer[]): string {
  const inUse = computers.filter(({ retired }) => !retired);
  const following = inUse.filter(({ policy }) => policy === "follows").length;
  const doubtful = inUse.filter(({ chain }) => chain !== "intact").length;
  const retired = computers.length - inUse.length;
  return dotted(
    inUse.length > 0 && t("following", { count: following, all: inUse.length }),
    doubtful > 0 && t("doubtfulLogs", { count: doubtful }),
    retired > 0 && t("retiredCount", { count: retired }),
  );
}

export const askedAbout = ({ subject }: OfficeRequest) =>
  subject ? personName(subject) : requestWords("erasedPerson");

const TONES: Partial<Record<AnswerStanding, Tone>> = {
  silent: "attention",
  declined: "danger",
  partly: "attention",
  fulfilled: "good",
};

export const answerLabel = (standing: AnswerStanding): Label => ({
  text: t.word("answer", standing),
  tone: TONES[standing],
});
