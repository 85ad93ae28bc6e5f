import type { OfficeRequest } from "../api/protocol";
import { t } from "./text";

/** Those that are out of use and did not answer are not waited for. */
export function answeredText({ answered, silent }: OfficeRequest): string {
  const count = answered + silent;
  if (answered === 0) return t("noneAnswered");
  return answered === 1 && count > 1 ? t("oneAnswered", { count }) : t("answered", { answered, count });
}

/** How many computers stand between the request and its being fulfilled. */
export const countUnfinished = ({ computers }: OfficeRequest) =>
  computers.filter(({ standing }) => standing !== "fulfilled" && standing !== "retired").length;

export const isComplete = (asked: OfficeRequest) => asked.answered > 0 && countUnfinished(asked) === 0;

/** The computers sent reports, and their answers to an erasure have taken all of those with them. */
export const reportsDropped = ({ type, has_report, computers }: OfficeRequest) =>
  type === "access" &&
  !has_report &&
  computers.some(({ answered_at, standing }) => answered_at && standing !== "declined");

/** The collected report that an erasure of this person takes with it. */
export const reportAbout = (requests: OfficeRequest[], person: string | undefined) =>
  person ? requests.find(({ has_report, subject }) => has_report && subject?.id === person) : undefined;
