import { catalogue } from "../i18n/catalogue";

/** Why an agent does not get a memory. */
export const t = catalogue("withheld", {
  "reason.grant": ["Not granted", "Nicht erlaubt"],
  "reason.grant.text": [
    "Its project, category or purpose is outside what you granted this agent.",
    "Projekt, Kategorie oder Zweck liegen außerhalb dessen, was Sie diesem Agenten erlaubt haben.",
  ],
  "reason.all_paused": ["Memory is paused", "Gedächtnis pausiert"],
  "reason.all_paused.text": [
    "All memory, the project or the agent is paused.",
    "Alles, das Projekt oder der Agent ist pausiert.",
  ],
  "reason.paused": ["Paused", "Pausiert"],
  "reason.paused.text": ["This memory is paused.", "Diese Erinnerung ist pausiert."],
  "reason.pending": ["Waits for review", "Wartet auf Prüfung"],
  "reason.pending.text": ["It is held until you approve it.", "Sie wird zurückgehalten, bis Sie sie freigeben."],
  "reason.archived": ["Archived", "Archiviert"],
  "reason.archived.text": ["It is in the archive.", "Sie liegt im Archiv."],
  "reason.superseded": ["Replaced", "Ersetzt"],
  "reason.superseded.text": ["A newer memory has replaced it.", "Eine neuere Erinnerung hat sie ersetzt."],
  "reason.expired": ["Expired", "Abgelaufen"],
  "reason.expired.text": ["It has expired.", "Sie ist abgelaufen."],
  "reason.restricted": ["Restricted person", "Person eingeschränkt"],
  "reason.restricted.text": [
    "Processing is restricted for a person that it is about.",
    "Für eine betroffene Person ist die Verarbeitung eingeschränkt.",
  ],
  "reason.unapproved": ["Not confirmed yet", "Noch nicht bestätigt"],
  "reason.unapproved.text": [
    "It comes from a repository’s file. Agents that do not read that file get it once you confirm it.",
    "Sie stammt aus der Datei eines Repositorys. Agenten, die diese Datei nicht lesen, erhalten sie, sobald Sie sie bestätigen.",
  ],
  "reason.forgotten": ["Asked to forget", "Bitte um Vergessen"],
  "reason.forgotten.text": [
    "This agent asked to forget it, and that request waits for review.",
    "Dieser Agent hat gebeten, sie zu vergessen; die Bitte wartet auf Prüfung.",
  ],
  "reason.sensitive": ["Sensitive", "Sensibel"],
  "reason.sensitive.text": [
    "An agent gets a sensitive memory only by asking, unless you allow more for that agent.",
    "Sensibles erhält ein Agent nur auf Nachfrage, solange Sie ihm nicht mehr erlauben.",
  ],
  "reason.budget": ["Did not fit", "Kein Platz mehr"],
  "reason.budget.text": [
    "Better matches already fill the room that one answer has.",
    "Bessere Treffer füllen bereits den Platz einer Antwort.",
  ],
});
