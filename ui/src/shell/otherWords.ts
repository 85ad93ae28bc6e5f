/**
 * What else people call a place or an action, on the command line or in everyday speech. The palette finds it by
 * these words too, in either language. None is ever shown.
 */
const OTHER_WORDS: Record<string, string> = {
  about: "profile overview übersicht",
  memories: "all overview charts kind category übersicht diagramme kategorie",
  review: "held pending inbox zurückgehalten",
  assistants: "agents agenten tokens grants revoke clients mcp hooks inspect widerrufen",
  activity: "log protokoll",
  desk: "gdpr dsgvo govern",
  settings: "backups key passphrase model socket language sicherungen schlüssel modell sprache",
  import: "chatgpt paste einfügen",
  question: "recall preview abruf vorschau",
  sessions: "sessions sitzungen checkpoints",
  files: "managed verwaltete",
  office: "office officer fleet datenschutzbeauftragter",
  checks: "recall checks abruf",
  firm: "controller verantwortlicher",
  "agent.create": "agent token mcp auditor revision",
  "agent.edit": "agent grant",
  "agent.revoke": "agent token revoke widerrufen",
  "memory.export": "json csv markdown",
  "memory.charts": "overview übersicht",
  "project.settings": "gate legal basis rechtsgrundlage categories kategorien retention housekeeping",
  "project.reset":
    "delete erase remove forget wipe clear everything all memories data alles erinnerungen daten löschen entfernen vergessen zurücksetzen",
  "project.tidy": "housekeeping aufräumen",
  "check.add": "recall check",
};

export function isAlsoCalled(id: string, search: string): boolean {
  const known = OTHER_WORDS[id]?.split(" ") ?? [];
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((typed) => typed.length > 2 && known.some((word) => word.startsWith(typed)));
}
