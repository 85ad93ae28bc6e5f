import { catalogue } from "../i18n/catalogue";

export const t = catalogue("report", {
  title: ["Access report: {{name}}", "Auskunft: {{name}}"],
  language: ["Language of the report", "Sprache der Auskunft"],
  masked_one: [
    "{{count, number}} name of another person is masked",
    "{{count, number}} Name einer anderen Person ist unkenntlich gemacht",
  ],
  masked_other: [
    "{{count, number}} names of other people are masked",
    "{{count, number}} Namen anderer Personen sind unkenntlich gemacht",
  ],
  maskedText: [
    "Read it before you send it: a name that has no record may be missed, and so may other things that identify somebody.",
    "Lesen Sie die Auskunft vor dem Versand: Namen ohne Eintrag können übersehen werden, ebenso andere Angaben, die jemanden erkennbar machen.",
  ],
  noController: [
    "The report does not say who is responsible. Enter that in Settings, under Controller.",
    "Die Auskunft nennt keinen Verantwortlichen. Tragen Sie ihn in den Einstellungen unter „Verantwortlicher“ ein.",
  ],
  data: ["The data ({{count, number}})", "Die Daten ({{count, number}})"],
  inference: ["Inference", "Schlussfolgerung"],
  corrections: ["Earlier texts", "Frühere Texte"],
  corrected: ["Corrected on {{day}}. Given to: {{readers}}", "Korrigiert am {{day}}. Ausgegeben an: {{readers}}"],
  processing: ["How it is processed", "Wie sie verarbeitet werden"],
  purpose: ["Purpose, legal basis", "Zweck, Rechtsgrundlage"],
  categories: ["Categories", "Kategorien"],
  recipients: ["Recipients", "Empfänger"],
  exports: ["Exports", "Exporte"],
  retention: ["Kept until", "Gespeichert bis"],
  sources: ["Sources", "Herkunft"],
  controller: ["Controller", "Verantwortlicher"],
  transfers: ["Transfers", "Übermittlungen"],
  automated: ["Automated decisions", "Automatisierte Entscheidungen"],
  rights: [
    "The saved report also lists the person’s rights, including the right to complain.",
    "Die gespeicherte Auskunft nennt außerdem die Rechte der Person, auch das Beschwerderecht.",
  ],
  none: ["None", "Keine"],
  notStated: ["Not stated", "Nicht angegeben"],
  saveJson: ["Save as JSON…", "Als JSON speichern …"],
  saveHtml: ["Save as a page…", "Als Seite speichern …"],
  changed: [
    "The data changed while you were reading, so nothing was saved. This is the new report.",
    "Die Daten haben sich inzwischen geändert, deshalb wurde nichts gespeichert. Dies ist die neue Auskunft.",
  ],
  saved: ["Saved. Sending it to the person is up to you.", "Gespeichert. Der Versand an die Person liegt bei Ihnen."],
  markFulfilled: ["Mark as fulfilled", "Als erfüllt markieren"],
});
