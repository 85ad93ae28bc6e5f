import { catalogue } from "../../../i18n/catalogue";

export const t = catalogue("figures", {
  title: ["Charts", "Diagramme"],
  lastReview: ["The forgetting rules last ran: {{when}}", "Die Regeln zum Vergessen liefen zuletzt: {{when}}"],
  "figure.served": ["Available", "Verfügbar"],
  "figure.learned_this_week": ["New this week", "Neu diese Woche"],
  "figure.read_this_week": ["Read this week", "Abgerufen diese Woche"],
  "figure.overdue": ["Review overdue", "Prüfung überfällig"],
  toReview: ["To review", "Zu prüfen"],
  sources: ["Where it came from", "Herkunft"],
  nothingYet: ["Nothing is stored yet.", "Noch ist nichts gespeichert."],
  growth: ["Written each week", "Neu pro Woche"],
  "growth.week": ["Written in the week from {{day}}", "Verfasst in der Woche ab {{day}}"],
  expiries: ["Expiring in the weeks ahead", "Ablauf in den nächsten Wochen"],
  "expiries.week": ["Expiring in the week from {{day}}", "Läuft in der Woche ab {{day}} ab"],
  thisWeek: ["This week", "Diese Woche"],
});
