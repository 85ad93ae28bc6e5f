import { useRpc } from "../api/hooks";
import { languageInUse } from "../i18n/catalogue";

/** A project by topic, live. With a `batch`, the doubts are only those about that import. */
export function useAbout(project: string | undefined, batch?: string) {
  return useRpc("about.get", project ? { project, batch, language: languageInUse() } : undefined);
}
