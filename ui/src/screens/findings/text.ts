import { catalogue } from "../../i18n/catalogue";

export const t = catalogue("findings", {
  title: ["Audit", "Audit"],
  list: ["Findings", "Feststellungen"],
  export: ["Export", "Exportieren"],
  projectReport: ["Save this project’s report…", "Projektbericht speichern …"],
  emptyTitle: ["No findings", "Keine Feststellungen"],
  emptyText: [
    "Mempane looked for missing purposes and retention periods, overdue reviews, guesses about people, sensitive categories and long retention. That is no verdict on whether the processing is lawful.",
    "Mempane hat nach fehlenden Zwecken und Aufbewahrungsfristen, überfälligen Prüfungen, Vermutungen über Personen, sensiblen Kategorien und langer Speicherung gesucht. Ob die Verarbeitung rechtmäßig ist, sagt das nicht.",
  ],
  "concern.no_purpose": ["No purpose or legal basis", "Zweck oder Rechtsgrundlage fehlt"],
  "concern.no_purpose.text": [
    "These are about people, and it is not stated why or on what basis they are kept. State a purpose and a legal basis in the project’s settings.",
    "Sie betreffen Personen, ohne dass feststeht, wozu und auf welcher Grundlage sie gespeichert sind. Tragen Sie Zweck und Rechtsgrundlage in den Projekteinstellungen ein.",
  ],
  "concern.no_retention": ["No retention period", "Aufbewahrungsfrist fehlt"],
  "concern.no_retention.text": [
    "These are about people, and the project does not say when they are erased. Expiring erases nothing. Set a retention period that fits the purpose.",
    "Sie betreffen Personen, und das Projekt legt nicht fest, wann sie gelöscht werden. Das Ablaufen löscht nichts. Legen Sie eine Aufbewahrungsfrist fest, die zum Zweck passt.",
  ],
  "concern.overdue": ["Review overdue", "Prüfung überfällig"],
  "concern.overdue.text": [
    "Their review date has passed, and assistants are still given them. Confirm, archive or delete each.",
    "Ihr Prüftermin ist verstrichen, und Assistenten erhalten sie weiterhin. Bestätigen, archivieren oder löschen Sie sie.",
  ],
  "concern.unconfirmed_inference": ["Unconfirmed guesses about people", "Unbestätigte Vermutungen über Personen"],
  "concern.unconfirmed_inference.text": [
    "An assistant concluded these about a person, and nobody has checked them. Confirm, correct or delete each.",
    "Ein Assistent hat das über eine Person gefolgert, und niemand hat es geprüft. Bestätigen, korrigieren oder löschen Sie es.",
  ],
  "concern.sensitive": ["Sensitive categories", "Sensible Kategorien"],
  "concern.sensitive.text": [
    "These touch on health, religion, politics, ethnicity, union membership or sexuality. Check that you may keep them.",
    "Sie berühren Gesundheit, Religion, Politik, ethnische Herkunft, Gewerkschaft oder Sexualität. Prüfen Sie, ob Sie sie speichern dürfen.",
  ],
  "concern.long_retention": ["Kept for more than two years", "Länger als zwei Jahre gespeichert"],
  "concern.long_retention.text": [
    "These are about a person and are kept for more than two years. Set a shorter retention period, unless the purpose needs that long.",
    "Sie betreffen eine Person und bleiben länger als zwei Jahre gespeichert. Legen Sie eine kürzere Aufbewahrungsfrist fest, wenn der Zweck das nicht erfordert.",
  ],
  show_one: ["Show the memory", "Erinnerung anzeigen"],
  show_other: ["Show all {{count, number}}", "Alle {{count, number}} anzeigen"],
  showFirst: ["Show the first {{count, number}}", "Die ersten {{count, number}} anzeigen"],
  examples: ["For example", "Zum Beispiel"],
});
