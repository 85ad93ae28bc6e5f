import { catalogue } from "../i18n/catalogue";

/** Why an agent does not get a memory. */
export const t = catalogue("withheld", {
  "reason.grant": ["Outside its access", "Kein Zugriff"],
  "reason.grant.text": [
    "This assistant may not see its project, topic or purpose.",
    "Dieser Assistent hat keinen Zugriff auf ihr Projekt, ihr Thema oder ihren Zweck.",
  ],
  "reason.all_paused": ["Memory is paused", "Gedächtnis pausiert"],
  "reason.all_paused.text": [
    "All memory, the project or the assistant is paused.",
    "Alles, das Projekt oder der Assistent ist pausiert.",
  ],
  "reason.paused": ["Paused", "Pausiert"],
  "reason.paused.text": ["This memory is paused.", "Diese Erinnerung ist pausiert."],
  "reason.pending": ["Waiting for review", "Wartet auf Prüfung"],
  "reason.pending.text": ["It waits until you approve it.", "Sie wartet, bis Sie sie freigeben."],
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
  "reason.policy": ["Blocked by your firm", "Von Ihrer Firma gesperrt"],
  "reason.policy.text": [
    "Your firm’s policy blocks a word in it, its source or its sensitive subject.",
    "Die Richtlinie Ihrer Firma sperrt ein Wort darin, ihre Quelle oder ihr sensibles Thema.",
  ],
  "reason.unapproved": ["Not confirmed yet", "Noch nicht bestätigt"],
  "reason.unapproved.text": [
    "It comes from a repository’s file. Assistants that do not read that file get it once you confirm it.",
    "Sie stammt aus der Datei eines Repositorys. Assistenten, die diese Datei nicht lesen, erhalten sie, sobald Sie sie bestätigen.",
  ],
  "reason.forgotten": ["Asked to forget", "Bitte um Vergessen"],
  "reason.forgotten.text": [
    "This assistant asked to forget it, and that request waits for review.",
    "Dieser Assistent hat gebeten, sie zu vergessen; die Bitte wartet auf Prüfung.",
  ],
  "reason.sensitive": ["Sensitive", "Sensibel"],
  "reason.sensitive.text": [
    "An assistant gets a sensitive memory only by asking, unless you allow more for that assistant.",
    "Sensibles erhält ein Assistent nur auf Nachfrage, solange Sie ihm nicht mehr erlauben.",
  ],
  "reason.budget": ["Did not fit", "Kein Platz mehr"],
  "reason.budget.text": [
    "Better matches already fill the room that one answer has.",
    "Bessere Treffer füllen bereits den Platz einer Antwort.",
  ],
});
