import { catalogue } from "../../i18n/catalogue";

export const t = catalogue("agents", {
  title: ["Agents", "Agenten"],
  note: [
    "Each has its own token and sees only what you grant",
    "Jeder hat ein eigenes Token und sieht nur, was Sie erlauben",
  ],
  connected: ["{{count, number}} online", "{{count, number}} online"],
  "status.connected": ["Connected", "Verbunden"],
  "status.idle": ["Not connected", "Nicht verbunden"],
  "status.revoked": ["Revoked", "Widerrufen"],
  seen: ["Seen {{when}}", "Zuletzt: {{when}}"],
  neverSeen: ["Never connected", "Noch nie verbunden"],
  noProject: ["No project", "Kein Projekt"],
  folderShort: ["its working folder", "sein Arbeitsordner"],
  unknownCategories_one: [
    "None of its projects has the category {{names}}, so it gets nothing from that one.",
    "Keines seiner Projekte hat die Kategorie {{names}}, daher erhält er daraus nichts.",
  ],
  unknownCategories_other: [
    "None of its projects has the categories {{names}}, so it gets nothing from those.",
    "Keines seiner Projekte hat die Kategorien {{names}}, daher erhält er daraus nichts.",
  ],
  nothing: ["None", "Keine"],
  setUpIn: ["Set up in", "Eingerichtet in"],
  grant: ["What it may do", "Was er darf"],
  record: ["What it did", "Was er getan hat"],
  wrote: ["Wrote", "Geschrieben"],
  lastSeen: ["Last seen", "Zuletzt gesehen"],
  created: ["Created", "Angelegt"],
  showActivity: ["Show its activity", "Aktivität anzeigen"],
  isPaused: [
    "It is given nothing and stores nothing until you resume it.",
    "Er erhält und speichert nichts, bis Sie ihn fortsetzen.",
  ],
  revokeTitle: ["Revoke {{name}}?", "{{name}} widerrufen?"],
  revokeText: [
    "Its token stops working for good and its connections are cut. To stop it only for a while, pause it.",
    "Sein Token wird endgültig ungültig und seine Verbindungen werden getrennt. Für eine Unterbrechung genügt Pausieren.",
  ],
  alsoErase_one: ["Then preview erasing the memory that it wrote", "Danach das Löschen seiner Erinnerung vorbereiten"],
  alsoErase_other: [
    "Then preview erasing the {{count, number}} memories that it wrote",
    "Danach das Löschen seiner {{count, number}} Erinnerungen vorbereiten",
  ],
  eraseWritten: ["Delete what it wrote…", "Seine Erinnerungen löschen …"],
  revoked: ["Revoked {{name}}", "{{name}} widerrufen"],
  emptyTitle: ["No agent is connected yet", "Noch kein Agent verbunden"],
  emptyText: [
    "Give each agent its own token. Then you can see what each one stores and reads, and pause or revoke it on its own.",
    "Geben Sie jedem Agenten ein eigenes Token. So sehen Sie, was er speichert und liest, und können ihn einzeln pausieren oder widerrufen.",
  ],
});
