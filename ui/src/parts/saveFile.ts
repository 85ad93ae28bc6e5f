import { shell } from "../api/bridge";
import type { NamedFile } from "../api/protocol";
import { common } from "../i18n/common";
import { dayFromToday } from "../lib/days";
import { toast } from "./toasts";

/** Asks where to save a file, and says where it went. */
export async function saveNamed({ name, content }: NamedFile) {
  const path = await shell.saveFile(name, content);
  if (path) toast(common("savedTo", { path }));
  return path;
}

/** The name holds no personal data. */
export const saveDocument = (name: string, ending: "html" | "json", content: string) =>
  saveNamed({ name: `mempane-${name}-${dayFromToday(0)}.${ending}`, content });

export const saveJson = (name: string, value: object) =>
  saveDocument(name, "json", `${JSON.stringify(value, undefined, 2)}\n`);
