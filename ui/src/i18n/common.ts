import { isRpcError } from "../api/bridge";
import type { Project } from "../api/protocol";
import { reveal } from "../lib/text";
import { catalogue } from "./catalogue";
import { inGerman } from "./messages/translate";

export const common = catalogue("common", {
  cancel: ["Cancel", "Abbrechen"],
  close: ["Close", "Schließen"],
  save: ["Save", "Speichern"],
  done: ["Done", "Fertig"],
  copy: ["Copy", "Kopieren"],
  copied: ["Copied", "Kopiert"],
  savedTo: ["Saved to {{path}}", "Gespeichert unter {{path}}"],
  more: ["More actions", "Weitere Aktionen"],
  any: ["Any", "Alle"],
  all: ["All", "Alle"],
  name: ["Name", "Name"],
  project: ["Project", "Projekt"],
  allProjects: ["All projects", "Alle Projekte"],
  personal: ["Personal", "Persönlich"],
  agent: ["Agent", "Agent"],
  session: ["Session", "Sitzung"],
  paused: ["Paused", "Pausiert"],
  details: ["Details", "Details"],
  loading: ["Loading…", "Wird geladen …"],
  days: ["days", "Tage"],
  you: ["You", "Sie"],
  owner: ["The owner", "Eigentümer"],
  unknownAgent: ["A former agent", "Ein früherer Agent"],
  justNow: ["just now", "gerade eben"],
  today: ["Today", "Heute"],
  yesterday: ["Yesterday", "Gestern"],
  lastDays: ["Last {{count}} days", "Letzte {{count}} Tage"],
  date: ["Date", "Datum"],
  from: ["From", "Von"],
  to: ["To", "Bis"],
  since: ["Since {{day}}", "Seit {{day}}"],
  until: ["Until {{day}}", "Bis {{day}}"],
  anyDate: ["Any date", "Jedes Datum"],
  remove: ["Remove {{name}}", "{{name}} entfernen"],
  enterAdds: ["Type, then press Enter", "Eingeben, dann Enter"],
  clearFilters: ["Clear filters", "Filter zurücksetzen"],
  andMore: ["and {{count, number}} more", "und {{count, number}} weitere"],
  selected: ["{{count, number}} selected", "{{count, number}} ausgewählt"],
  rangeTooLong: [
    "A range holds up to 1,000 rows. Narrow the list and select all instead.",
    "Ein Bereich umfasst höchstens 1.000 Zeilen. Grenzen Sie die Liste ein und wählen Sie alle aus.",
  ],
  memories_one: ["{{count, number}} memory", "{{count, number}} Erinnerung"],
  memories_other: ["{{count, number}} memories", "{{count, number}} Erinnerungen"],
  hiddenCharacter: ["Invisible character", "Unsichtbares Zeichen"],
  discardQuestion: ["Discard what you typed?", "Eingaben verwerfen?"],
  discard: ["Discard", "Verwerfen"],
  keepEditing: ["Keep editing", "Weiter bearbeiten"],
  draftKept: [
    "The service is not answering. What you typed is kept: save it once the service is back.",
    "Der Dienst antwortet nicht. Ihre Eingaben bleiben erhalten: Speichern Sie, sobald er wieder läuft.",
  ],
  loadFailed: ["This could not be read", "Das konnte nicht gelesen werden"],
  retry: ["Try again", "Erneut versuchen"],
  unchanged: ["Nothing needed to change", "Es war nichts zu ändern"],
  undone: ["Undone", "Rückgängig gemacht"],
  undoneBefore: ["Undone. Before that: {{text}}", "Rückgängig gemacht. Davor: {{text}}"],
  undoTooLate: [
    "That has changed since, so it can no longer be undone.",
    "Das hat sich inzwischen geändert und lässt sich nicht mehr rückgängig machen.",
  ],
  soon: ["soon", "demnächst"],
  "invalid.tooEarly": ["Choose {{day}} or a later day.", "Wählen Sie den {{day}} oder einen späteren Tag."],
  "invalid.tooLate": ["Choose {{day}} or an earlier day.", "Wählen Sie den {{day}} oder einen früheren Tag."],
  "invalid.date": ["Complete the date, or clear it.", "Vervollständigen oder leeren Sie das Datum."],
  "invalid.tooSmall": ["Enter {{min}} or more.", "Geben Sie mindestens {{min}} ein."],
  "invalid.tooLarge": ["Enter {{max}} or less.", "Geben Sie höchstens {{max}} ein."],
  "invalid.missing": ["Fill this in.", "Füllen Sie das aus."],
  "error.unavailable": ["The service is not answering.", "Der Dienst antwortet nicht."],
  "error.not_found": ["That no longer exists.", "Das gibt es nicht mehr."],
  "error.invalid": ["{{message}}", "Die Eingabe wurde nicht angenommen: {{message}}"],
  "error.conflict": ["{{message}}", "Das passt nicht zum aktuellen Stand: {{message}}"],
  "error.denied": ["{{message}}", "Das ist nicht erlaubt: {{message}}"],
  "error.too_large": ["{{message}}", "Das ist zu groß: {{message}}"],
  "error.storage": ["{{message}}", "Der Speicher meldet einen Fehler: {{message}}"],
  "erase.summary_one": [
    "{{count, number}} memory will be erased for good.",
    "{{count, number}} Erinnerung wird endgültig gelöscht.",
  ],
  "erase.summary_other": [
    "{{count, number}} memories will be erased for good.",
    "{{count, number}} Erinnerungen werden endgültig gelöscht.",
  ],
  "erase.nothing": ["There are no memories to erase.", "Es gibt keine Erinnerungen zu löschen."],
  "erase.sessions_one": [
    "{{count, number}} session will be erased for good, with its steps and notes.",
    "{{count, number}} Sitzung wird endgültig gelöscht, samt Schritten und Notizen.",
  ],
  "erase.sessions_other": [
    "{{count, number}} sessions will be erased for good, with their steps and notes.",
    "{{count, number}} Sitzungen werden endgültig gelöscht, samt Schritten und Notizen.",
  ],
  "erase.inBackups_one": [
    "{{count, number}} memory or session that only backups still have will be erased from them.",
    "{{count, number}} Erinnerung oder Sitzung, die nur noch in Sicherungen steht, wird dort gelöscht.",
  ],
  "erase.inBackups_other": [
    "{{count, number}} memories or sessions that only backups still have will be erased from them.",
    "{{count, number}} Erinnerungen oder Sitzungen, die nur noch in Sicherungen stehen, werden dort gelöscht.",
  ],
  "erase.kept_one": [
    "{{count, number}} memory stays, because you, an agent or another import also gave it.",
    "{{count, number}} Erinnerung bleibt, weil sie auch von Ihnen, einem Agenten oder einem anderen Import stammt.",
  ],
  "erase.kept_other": [
    "{{count, number}} memories stay, because you, an agent or another import also gave them.",
    "{{count, number}} Erinnerungen bleiben, weil sie auch von Ihnen, einem Agenten oder einem anderen Import stammen.",
  ],
  "erase.projects_one": [
    "The project that the import made goes too: {{names}}",
    "Das Projekt, das der Import angelegt hat, wird mit entfernt: {{names}}",
  ],
  "erase.projects_other": [
    "The projects that the import made go too: {{names}}",
    "Die Projekte, die der Import angelegt hat, werden mit entfernt: {{names}}",
  ],
  "erase.derived": ["Built on that, and erased with it", "Baut darauf auf und wird mitgelöscht"],
  "erase.replaced_one": [
    "Also delete the earlier value that was replaced",
    "Auch den früheren, ersetzten Wert löschen",
  ],
  "erase.replaced_other": [
    "Also delete the {{count, number}} earlier values that were replaced",
    "Auch die {{count, number}} früheren, ersetzten Werte löschen",
  ],
  "erase.traces": [
    "Also erased: stored revisions ({{revisions, number}}), review items ({{reviews, number}}) and every search entry. This cannot be undone.",
    "Ebenfalls gelöscht: gespeicherte Fassungen ({{revisions, number}}), Prüfeinträge ({{reviews, number}}) und alle Sucheinträge. Das lässt sich nicht rückgängig machen.",
  ],
  "erase.changed": [
    "The memories changed while you were looking, so nothing was erased. This is the new list.",
    "Die Erinnerungen haben sich inzwischen geändert, deshalb wurde nichts gelöscht. Dies ist die neue Liste.",
  ],
  "erase.confirm_one": ["Delete {{count, number}} memory", "{{count, number}} Erinnerung löschen"],
  "erase.confirm_other": ["Delete {{count, number}} memories", "{{count, number}} Erinnerungen löschen"],
  "erase.done_one": ["Deleted {{count, number}} memory", "{{count, number}} Erinnerung gelöscht"],
  "erase.done_other": ["Deleted {{count, number}} memories", "{{count, number}} Erinnerungen gelöscht"],
  "erase.confirmSessions_one": ["Delete {{count, number}} session", "{{count, number}} Sitzung löschen"],
  "erase.confirmSessions_other": ["Delete {{count, number}} sessions", "{{count, number}} Sitzungen löschen"],
  "erase.doneSessions_one": ["Deleted {{count, number}} session", "{{count, number}} Sitzung gelöscht"],
  "erase.doneSessions_other": ["Deleted {{count, number}} sessions", "{{count, number}} Sitzungen gelöscht"],
  "erase.goAhead": ["Go ahead", "Fortfahren"],
});

export function errorText(error: unknown): string {
  if (!isRpcError(error)) return error instanceof Error ? error.message : String(error);
  return inGerman(error.message) ?? common.or(`error.${error.code}`, error.message, { message: error.message });
}

export function projectName(project: Project): string {
  return project.personal && project.name === "Personal" ? common("personal") : reveal(project.name);
}
