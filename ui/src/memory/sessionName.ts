import { formatInstant } from "../i18n/format";
import { reveal } from "../lib/text";
import { words } from "./text";

/** What a session is called whose assistant gave it no name: the local time at which it started. */
const UNNAMED = /^MCP, (\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d)$/;

export function sessionName(name: string): string {
  const started = UNNAMED.exec(name)?.slice(1).join("T");
  return started && !Number.isNaN(Date.parse(started))
    ? words("chatOf", { when: formatInstant(started) })
    : reveal(name);
}
