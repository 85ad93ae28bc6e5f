import { catalogue } from "../i18n/catalogue";

/** Connecting an agent, and what it is granted. */
export const t = catalogue("agent", {
  access: ["Access", "Zugriff"],
  "access.write": ["Read and write", "Lesen und schreiben"],
  "access.read": ["Read only", "Nur lesen"],
  "access.audit": ["Auditor", "Revision"],
  "accessHint.write": [
    "It is given memories and can store new ones, through the gate.",
    "Er erhält Erinnerungen und kann neue speichern, soweit die Regeln es zulassen.",
  ],
  "accessHint.read": ["It is given memories and can store none.", "Er erhält Erinnerungen und kann keine speichern."],
  "accessHint.audit": [
    "For a person who checks: sees everything in its projects, and changes nothing.",
    "Für eine prüfende Person: sieht alles in den Projekten und ändert nichts.",
  ],
  projects: ["Projects", "Projekte"],
  folder: ["The project of the folder that it runs in", "Das Projekt des Ordners, in dem er läuft"],
  folderHint: [
    "Suits coding agents. The project is created on first use.",
    "Passt zu Programmieragenten. Das Projekt entsteht bei der ersten Nutzung.",
  ],
  grantsNothing: [
    "Choose at least one project, or it can see nothing.",
    "Wählen Sie mindestens ein Projekt, sonst sieht er nichts.",
  ],
  moreFields: ["Limits and trust", "Grenzen und Vertrauen"],
  categories: ["Only these categories", "Nur diese Kategorien"],
  categoriesHint: [
    "With none here or below, there is no limit.",
    "Ohne Auswahl hier und darunter gibt es keine Einschränkung.",
  ],
  noCategories: [
    "The categories of the projects that you choose appear here.",
    "Hier erscheinen die Kategorien der gewählten Projekte.",
  ],
  otherCategories: ["Categories that do not exist yet", "Kategorien, die es noch nicht gibt"],
  otherCategoriesHint: [
    "Such a name gives it nothing until a memory has that category.",
    "Unter einem solchen Namen erhält er erst etwas, wenn eine Erinnerung diese Kategorie hat.",
  ],
  purposes: ["Only these purposes", "Nur diese Zwecke"],
  noLimit: ["Leave empty for no limit.", "Leer lassen für keine Einschränkung."],
  review_all: ["Review everything that it writes", "Alles prüfen, was er schreibt"],
  trust_procedures: [
    "Store orders that it says you gave, without asking",
    "Anweisungen, die laut Agent von Ihnen stammen, ohne Nachfrage speichern",
  ],
  trustHint: [
    "This takes its word for it. Suspicious text is always held.",
    "Dabei wird seiner Angabe geglaubt. Verdächtiges wird immer zurückgehalten.",
  ],
  may_claim_record: ["May name a system of record as its source", "Darf ein führendes System als Quelle nennen"],
  recordHint: [
    "Such memories are trusted more than what a user said.",
    "Solchen Erinnerungen wird mehr vertraut als Aussagen von Nutzern.",
  ],
  nameExample: ["For example: claude-code", "Zum Beispiel: claude-code"],
  create: ["Create token", "Token erstellen"],
  tokenTitle: ["The token for {{name}}", "Das Token für {{name}}"],
  tokenOnce: [
    "Copy it now. It is shown only this once, because Mempane keeps no copy.",
    "Kopieren Sie es jetzt. Es wird nur dieses eine Mal angezeigt, denn Mempane behält keine Kopie.",
  ],
  tokenUse: [
    "Set the agent up with this MCP server. Every other mempane command acts as this agent too, with the token in MEMPANE_TOKEN:",
    "Richten Sie im Agenten diesen MCP-Server ein. Mit dem Token in MEMPANE_TOKEN handelt auch jeder andere mempane-Befehl als dieser Agent:",
  ],
  tokenAudit: ["This opens a read-only window:", "So öffnet sich ein Fenster nur zum Lesen:"],
  chooseClient: [
    "Mempane sets these up for you. You see the change before it is made.",
    "Diese richtet Mempane für Sie ein. Sie sehen die Änderung, bevor sie erfolgt.",
  ],
  "client.connected": ["Configured", "Eingerichtet"],
  "client.lacksHooks": ["Without hooks", "Ohne Hooks"],
  "client.revoked": ["Token revoked", "Token widerrufen"],
  "client.found": ["On this computer", "Auf diesem Computer"],
  "client.missing": ["Not found", "Nicht gefunden"],
  otherProgram: ["Another program, or an auditor", "Anderes Programm oder Revision"],
  withToken: ["With a token", "Mit Token"],
  connectName: ["Connect {{name}}", "{{name}} verbinden"],
  connect: ["Connect", "Verbinden"],
  connectAgain: ["Connect again", "Neu verbinden"],
  notInstalled: [
    "{{name}} was not found on this computer. This takes effect once you install it.",
    "{{name}} wurde auf diesem Computer nicht gefunden. Dies wirkt, sobald Sie es installieren.",
  ],
  keepsAgent: [
    "It is set up already. Connecting again keeps its agent and its sessions, and lifts no pause.",
    "Es ist schon eingerichtet. Beim Neuverbinden bleiben sein Agent, seine Sitzungen und eine Pause erhalten.",
  ],
  options: ["How it uses Mempane", "Wie es Mempane nutzt"],
  "option.hooks": ["Give it memories without its asking", "Erinnerungen ungefragt mitgeben"],
  "option.hooks.hint": [
    "Hooks bring it your rules when a session starts, and memories that bear on your work.",
    "Hooks liefern zu Beginn jeder Sitzung Ihre Regeln, dazu Erinnerungen, die zu Ihrer Arbeit passen.",
  ],
  hook_sensitive: ["Give it sensitive memories unasked, too", "Auch Sensibles ungefragt mitgeben"],
  sensitiveHint: [
    "Such as health or religion. Otherwise it gets those only by asking.",
    "Etwa Gesundheit oder Religion. Sonst gibt es solche Erinnerungen nur auf Nachfrage.",
  ],
  "option.allow_tools": ["Let it use Mempane without asking you", "Mempane ohne Rückfrage nutzen lassen"],
  "option.allow_tools.hint": [
    "{{name}} runs Mempane’s tools without a prompt. What needs your review still waits for it.",
    "{{name}} führt die Werkzeuge von Mempane ohne Nachfrage aus. Was Ihre Prüfung braucht, wartet weiterhin darauf.",
  ],
  "option.deny_rules": ["Keep it out of Mempane’s data folder", "Vom Datenordner von Mempane fernhalten"],
  "option.deny_rules.hint": [
    "{{name}} refuses its own file tools there.",
    "{{name}} verweigert dort seine eigenen Dateiwerkzeuge.",
  ],
  "option.files": ["Manage its own notes and instruction files", "Seine Notizen und Anweisungsdateien verwalten"],
  "option.files.hint": [
    "What you correct, pause or delete then changes in the files that {{name}} reads, in later projects too.",
    "Was Sie korrigieren, pausieren oder löschen, ändert sich dann auch in den Dateien, die {{name}} liest, auch in späteren Projekten.",
  ],
  managedFiles_one: ["This file becomes managed", "Diese Datei wird künftig verwaltet"],
  managedFiles_other: [
    "These {{count, number}} files become managed",
    "Diese {{count, number}} Dateien werden künftig verwaltet",
  ],
  managedHint: ["Connecting changes none of their lines.", "Das Verbinden ändert keine ihrer Zeilen."],
  releasedFiles_one: ["This file is released", "Diese Datei wird nicht mehr verwaltet"],
  releasedFiles_other: [
    "These {{count, number}} files are released",
    "Diese {{count, number}} Dateien werden nicht mehr verwaltet",
  ],
  releasedHint: ["Paused lines go back into their files.", "Pausierte Zeilen kommen in ihre Dateien zurück."],
  releasesFiles: [
    "The files that are managed for it alone are released, and their paused lines go back into them.",
    "Dateien, die nur für dieses Programm verwaltet werden, werden es nicht mehr, und ihre pausierten Zeilen kommen zurück.",
  ],
  addHooks: ["Add hooks…", "Hooks hinzufügen …"],
  lacksHooks: [
    "{{name}} gets memories only when it thinks of asking. With hooks, your rules reach it in every session.",
    "{{name}} erhält Erinnerungen nur, wenn es danach fragt. Mit Hooks erreichen Ihre Regeln es in jeder Sitzung.",
  ],
  changedFiles_one: ["This file changes", "Diese Datei ändert sich"],
  changedFiles_other: ["These files change", "Diese Dateien ändern sich"],
  changedLines: ["+{{added}} −{{removed}} lines", "+{{added}} −{{removed}} Zeilen"],
  noChange: ["None of its files needs a change.", "Keine seiner Dateien muss geändert werden."],
  restKept: ["All other lines stay as they are.", "Alle anderen Zeilen bleiben unverändert."],
  backupAt: ["A copy is kept as {{path}}.", "Eine Kopie bleibt als {{path}} erhalten."],
  tokenApart: [
    "The token stays in Mempane’s own folder, so it cannot be committed with these files.",
    "Das Token bleibt im Ordner von Mempane und kann daher nicht mit diesen Dateien eingecheckt werden.",
  ],
  connectedTitle: ["{{name}} is set up", "{{name}} ist eingerichtet"],
  stepsLeft: ["What is left to do", "Was noch zu tun ist"],
  "step.restart": ["Restart {{name}}.", "Starten Sie {{name}} neu."],
  "step.trustHooks": [
    "{{name}} asks you to trust Mempane’s hooks. Do that under /hooks.",
    "{{name}} fragt, ob Sie den Hooks von Mempane vertrauen. Bestätigen Sie das unter /hooks.",
  ],
  "step.trustFolder": [
    "Trust the folder that you work in when {{name}} asks. It uses Mempane only in trusted folders.",
    "Vertrauen Sie Ihrem Arbeitsordner, wenn {{name}} danach fragt. Es nutzt Mempane nur in solchen Ordnern.",
  ],
  connectedText: [
    "Then ask it to remember something, which shows up here at once. If it does not, “What it gets” or “mempane doctor” in a terminal says why.",
    "Bitten Sie es dann, sich etwas zu merken. Das erscheint sofort hier. Falls nicht, nennt „Was er erhält“ oder „mempane doctor“ im Terminal den Grund.",
  ],
  disconnect: ["Disconnect", "Trennen"],
  disconnectName: ["Disconnect {{name}}", "{{name}} trennen"],
  disconnectTitle: ["Disconnect {{name}}?", "{{name}} trennen?"],
  disconnectText: [
    "Mempane is taken out of its configuration and its token is revoked. The memories that it wrote stay.",
    "Mempane wird aus seiner Konfiguration entfernt und sein Token widerrufen. Seine Erinnerungen bleiben erhalten.",
  ],
  disconnected: ["Disconnected {{name}}", "{{name}} getrennt"],
  tokenKept: ["I have copied it", "Ich habe es kopiert"],
});
