import { catalogue } from "../i18n/catalogue";

/** Entering a request, and how it stands. */
export const t = catalogue("request", {
  addTitle: ["Enter a request", "Anfrage erfassen"],
  addTitleFor: ["Enter a request from {{name}}", "Anfrage von {{name}} erfassen"],
  editTitle: ["Edit this request", "Anfrage bearbeiten"],
  enter: ["Enter the request", "Anfrage erfassen"],
  who: ["Who is asking", "Wer fragt an"],
  identifiers: ["Other names and numbers", "Weitere Namen und Nummern"],
  moreIdentifiers: ["More names and numbers", "Zusätzliche Namen und Nummern"],
  identifiersHint: [
    "Names, e-mail addresses, phone and customer numbers that the request gives, one on each line. All are searched for.",
    "Namen, E-Mail-Adressen, Telefon- und Kundennummern aus der Anfrage, je Zeile eine Angabe. Nach allen wird gesucht.",
  ],
  asksFor: ["What they ask for", "Was verlangt wird"],
  bothHint: [
    "If they also want to know what is stored, save the access report before you erase.",
    "Will die Person auch wissen, was gespeichert ist, speichern Sie vor dem Löschen die Auskunft.",
  ],
  "type.access": ["Access", "Auskunft"],
  "type.access.asks": ["what do you know about me?", "Was wissen Sie über mich?"],
  "type.access.next": [
    "Check what was found, then save the access report.",
    "Prüfen Sie die Funde und speichern Sie dann die Auskunft.",
  ],
  "type.erasure": ["Erasure", "Löschung"],
  "type.erasure.asks": ["please forget me", "Bitte vergessen Sie mich"],
  "type.erasure.next": [
    "Save the report first if they asked for one. Erasing closes this request with a receipt.",
    "Speichern Sie zuerst die Auskunft, falls verlangt. Das Löschen schließt die Anfrage mit einem Nachweis.",
  ],
  "type.rectification": ["Correction", "Berichtigung"],
  "type.rectification.asks": ["this is wrong", "Das stimmt nicht"],
  "type.rectification.next": [
    "Open the memory below and correct it. It then lists the assistants that had the old text.",
    "Öffnen Sie unten die Erinnerung und korrigieren Sie sie. Sie zeigt dann, welche Assistenten den alten Text hatten.",
  ],
  "type.restriction": ["Restriction", "Einschränkung"],
  "type.restriction.asks": ["keep it, but do not use it", "Behalten, aber nicht verwenden"],
  "type.restriction.next": [
    "Restrict processing, then set the outcome.",
    "Schränken Sie die Verarbeitung ein und tragen Sie das Ergebnis ein.",
  ],
  "type.portability": ["Portability", "Übertragbarkeit"],
  "type.portability.asks": ["give me my data to take along", "Geben Sie mir meine Daten mit"],
  "type.portability.next": ["Save the access report as JSON.", "Speichern Sie die Auskunft als JSON."],
  "type.objection": ["Objection", "Widerspruch"],
  "type.objection.asks": ["stop using my data", "Verwenden Sie meine Daten nicht mehr"],
  "type.objection.next": [
    "Restrict processing while you decide, and erase if the objection stands.",
    "Schränken Sie die Verarbeitung bis zur Entscheidung ein und löschen Sie, wenn der Widerspruch greift.",
  ],
  received: ["Received", "Eingang"],
  inFuture: ["That day has not come yet.", "Dieser Tag liegt in der Zukunft."],
  identityChecked: ["Identity checked", "Identität geprüft"],
  identityWarning: [
    "The register does not say that this person’s identity was checked.",
    "Laut Verzeichnis wurde die Identität dieser Person nicht geprüft.",
  ],
  "outcome.fulfilled": ["Fulfilled", "Erfüllt"],
  "outcome.partly": ["Partly fulfilled", "Teilweise erfüllt"],
  "outcome.declined": ["Declined", "Abgelehnt"],
  "outcome.withdrawn": ["Withdrawn", "Zurückgezogen"],
  dueToday: ["Due today", "Heute fällig"],
  due: ["Due {{when}}", "Fällig {{when}}"],
  overdue: ["Overdue", "Überfällig"],
  erasedPerson: ["An erased person", "Eine gelöschte Person"],
});
