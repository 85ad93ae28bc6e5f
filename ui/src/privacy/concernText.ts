import { catalogue } from "../i18n/catalogue";

/** The names of an audit's findings, which a status report counts too. */
export const t = catalogue("concern", {
  "concern.no_purpose": ["No purpose or legal basis", "Zweck oder Rechtsgrundlage fehlt"],
  "concern.no_retention": ["No retention period", "Aufbewahrungsfrist fehlt"],
  "concern.overdue": ["Review overdue", "Prüfung überfällig"],
  "concern.unconfirmed_inference": ["Unconfirmed guesses about people", "Unbestätigte Vermutungen über Personen"],
  "concern.sensitive": ["Sensitive categories", "Sensible Kategorien"],
  "concern.long_retention": ["Kept for more than two years", "Länger als zwei Jahre gespeichert"],
});
