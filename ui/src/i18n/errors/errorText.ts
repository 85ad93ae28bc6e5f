import { type ErrorKey, isRpcError } from "../../api/errors";
import type { Arg, RpcError } from "../../api/protocol";
import { reveal } from "../../lib/text";
import { languageInUse, locale } from "../catalogue";
import { rules } from "../rules";
import { ENGLISH } from "./english";
import { GERMAN } from "./german";
import { FIELDS, SYSTEM_ERRORS } from "./germanArguments";

export const PLACEHOLDER = /\{(\w+)\}/g;

const AMOUNTS = ["count", "least", "most", "limit"];

/** Unless it is from a newer service. */
export const isKnown = (error: RpcError): error is RpcError & { key: ErrorKey } => Object.hasOwn(ENGLISH, error.key);

export const wordingOf = (key: ErrorKey) => (languageInUse() === "de" ? GERMAN : ENGLISH)[key];

/** Whatever was thrown, in the window's language. */
export function errorText(error: unknown): string {
  if (!isRpcError(error)) return error instanceof Error ? error.message : String(error);
  if (!isKnown(error)) return error.message;
  if (error.key === "gate_rule") return rules.or(String(error.args.rule), error.message);
  // One pass, so that braces in an argument are never taken for a placeholder.
  return wordingOf(error.key).replace(PLACEHOLDER, (_, name: string, at: number, wording: string) =>
    argumentText(name, error.args[name] ?? "…", wording[at - 1] === "„"),
  );
}

function argumentText(name: string, value: Arg, quoted: boolean): string {
  if (typeof value !== "string") return errorText(value);
  if (AMOUNTS.includes(name) && /^\d+$/.test(value)) return Number(value).toLocaleString(locale.get());
  if (name === "field" && quoted) return FIELDS.get(value.replace(/\[\d+\]$/, "")) ?? reveal(value);
  if (name === "reason" && languageInUse() === "de") return systemError(value) ?? reveal(value);
  return reveal(value);
}

/** A reason comes from the system or a library, in English. Only the system's have a number to go by. */
const systemError = (reason: string) => SYSTEM_ERRORS.get(/\(os error (\d+)\)$/.exec(reason)?.[1] ?? "");
