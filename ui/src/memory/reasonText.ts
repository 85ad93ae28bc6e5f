import type { Reason } from "../api/protocol";
import { catalogue } from "../i18n/catalogue";
import { errorText } from "../i18n/errors/errorText";
import { rules } from "../i18n/rules";

export function reasonText({ rule, error, message }: Reason): string {
  return rules.or(rule ?? "", error ? errorText(error) : message);
}

/** Short names for reason codes and sensitive categories. */
export const reasonNames = catalogue("reasons", {
  "code.paused": ["Paused", "Pausiert"],
  "code.secret": ["Secret", "Geheimnis"],
  "code.identifier": ["Card, account or ID number", "Karten-, Konto- oder Ausweisnummer"],
  "code.restricted": ["Never stored", "Wird nie gespeichert"],
  "code.blocked": ["Blocked", "Gesperrt"],
  "code.external": ["Outside content", "Fremdinhalt"],
  "code.rejected_before": ["Rejected before", "Schon abgelehnt"],
  "code.behaviour": ["Gives an order", "Gibt eine Anweisung"],
  "code.suspicious": ["Suspicious", "Verdächtig"],
  "code.sensitive": ["Sensitive", "Sensibel"],
  "code.third_party": ["About a person", "Betrifft eine Person"],
  "code.conflict": ["Conflicts with a memory", "Widerspricht Bestehendem"],
  "code.review_all": ["Routine review", "Routineprüfung"],
  "code.forget": ["Asked to forget", "Bitte um Vergessen"],
  "code.source_changed": ["Its basis changed", "Grundlage geändert"],
  "code.due": ["Due for review", "Prüfung fällig"],
  "code.invalid": ["Not valid", "Ungültig"],
  "code.denied": ["Not allowed", "Nicht erlaubt"],
  "code.not_found": ["Not found", "Nicht gefunden"],
  "sensitive.health": ["Health", "Gesundheit"],
  "sensitive.religion": ["Religion", "Religion"],
  "sensitive.politics": ["Politics", "Politik"],
  "sensitive.ethnicity": ["Ethnicity", "Ethnische Herkunft"],
  "sensitive.union": ["Union membership", "Gewerkschaft"],
  "sensitive.sexuality": ["Sexuality, gender identity", "Sexualität, Geschlechtsidentität"],
});
