import { catalogue } from "../../i18n/catalogue";

export const t = catalogue("evidence", {
  title: ["Verify a file", "Datei überprüfen"],
  unchanged: ["Unchanged since it was signed", "Seit dem Signieren unverändert"],
  faulty: ["This file does not hold up", "Diese Datei hält der Prüfung nicht stand"],
  unknownKey: ["Its key is not known here", "Der Schlüssel der Datei ist hier unbekannt"],
  unknownKeyText: [
    "Anybody can make a key. Ask whoever should have signed the file for their fingerprint, and compare it.",
    "Einen Schlüssel kann jeder erzeugen. Fragen Sie den, der die Datei signiert haben soll, nach seinem Fingerabdruck und vergleichen Sie.",
  ],
  file: ["File", "Datei"],
  kind: ["What it is", "Inhalt"],
  "kind.log": ["An activity log", "Ein Aktivitätsprotokoll"],
  "kind.status": ["A status report", "Ein Statusbericht"],
  "kind.receipt": ["A receipt of erasure", "Ein Löschnachweis"],
  "kind.firm_receipt": ["A receipt of erasure for all computers", "Ein Löschnachweis für alle Computer"],
  entries: ["Entries", "Einträge"],
  signer: ["Signed by", "Signiert von"],
  unknownSigner: ["An unknown key", "Einem unbekannten Schlüssel"],
  fingerprint: ["Fingerprint", "Fingerabdruck"],
  made: ["Made", "Erstellt"],
  earlier: ["Earlier reports", "Frühere Berichte"],
  compared_one: [
    "Its log agrees with them, at {{count, number}} entry that they vouch for.",
    "Das Protokoll stimmt mit ihnen überein, an {{count, number}} Eintrag, den sie belegen.",
  ],
  compared_other: [
    "Its log agrees with them, at {{count, number}} entries that they vouch for.",
    "Das Protokoll stimmt mit ihnen überein, an {{count, number}} Einträgen, die sie belegen.",
  ],
  notCompared: [
    "Not compared with any, so a log that was rewritten before it was signed would go unnoticed.",
    "Mit keinem verglichen. Ein Protokoll, das vor dem Signieren umgeschrieben wurde, fiele also nicht auf.",
  ],
  compare: ["Compare with an earlier report…", "Mit früherem Bericht vergleichen …"],
  recordTitle: ["Record of processing", "Verzeichnis der Verarbeitungstätigkeiten"],
  recordText: [
    "A page to print, for Art. 30 GDPR: the controller, and for each purpose its legal basis, categories, recipients and retention. On the officer’s computer it also covers the last report of each computer.",
    "Eine Seite zum Drucken, nach Art. 30 DSGVO: der Verantwortliche und je Zweck Rechtsgrundlage, Kategorien, Empfänger und Aufbewahrung. Auf dem Datenschutz-Computer umfasst sie auch den letzten Bericht jedes Computers.",
  ],
  pageLanguage: ["Language of the page", "Sprache der Seite"],
});
