import { useState } from "react";

/**
 * The first `value` under this `key`, and a way to count a later one as seen. A preview is read again after any
 * erasure, and what someone confirms must still be what they looked at.
 */
export function useFirstSeen<T>(key: string, value: T | undefined) {
  const [seen, setSeen] = useState({ key, value });
  if (seen.key !== key || (seen.value === undefined && value !== undefined)) setSeen({ key, value });
  return [seen.value, (later: T | undefined) => setSeen({ key, value: later })] as const;
}
