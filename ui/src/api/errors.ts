import type { ERRORS, RpcError } from "./protocol";

export type ErrorKey = keyof typeof ERRORS;

export function isRpcError(error: unknown): error is RpcError {
  return typeof error === "object" && error !== null && "code" in error && "message" in error;
}

export function hasCode(error: unknown, code: RpcError["code"]): boolean {
  return isRpcError(error) && error.code === code;
}

export function hasKey(error: unknown, ...keys: ErrorKey[]): boolean {
  return isRpcError(error) && keys.some((key) => key === error.key);
}

/** The field that an error is about, such as `tags[1]`. */
export function fieldOf(error: unknown): string | undefined {
  if (!isRpcError(error)) return undefined;
  if (hasKey(error, "record_needs_reference")) return "source.ref";
  if (hasKey(error, "person_ambiguous", "person_needs_external_id", "person_reference_empty")) return "subjects";
  const { field } = error.args;
  return typeof field === "string" ? field : undefined;
}
