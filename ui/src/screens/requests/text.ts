import { catalogue } from "../../i18n/catalogue";

export const t = catalogue("requests", {
  title: ["Requests", "Anfragen"],
  register: ["Register", "Verzeichnis"],
  receipts: ["Receipts", "Nachweise"],
  receipt: ["Receipt of erasure", "Löschnachweis"],
  emptyTitle: ["Nobody has asked yet", "Noch hat niemand angefragt"],
  emptyText: [
    "When somebody asks what you know about them, or asks you to forget it, enter the request. Mempane tracks the deadline and finds their data.",
    "Fragt jemand, was Sie über ihn wissen, oder verlangt die Löschung, erfassen Sie die Anfrage. Mempane überwacht die Frist und findet die Daten.",
  ],
  noReceiptsTitle: ["No receipts yet", "Noch keine Nachweise"],
  noReceiptsText: [
    "Erasing a person leaves a receipt that holds no personal data.",
    "Das Löschen einer Person hinterlässt einen Nachweis ohne personenbezogene Daten.",
  ],
  deadline: ["Deadline", "Frist"],
  closed: ["Closed", "Erledigt"],
  extended: ["Deadline extended by two months", "Frist um zwei Monate verlängert"],
  "reminder.announce_extension": [
    "Tell the person about the extension, and why, by {{day}}.",
    "Teilen Sie der Person die Verlängerung und ihren Grund bis zum {{day}} mit.",
  ],
  "reminder.tell_recipients": [
    "Tell those who were given the data that it is corrected, erased or restricted. The access report lists the recipients.",
    "Teilen Sie den Empfängern der Daten die Berichtigung, Löschung oder Einschränkung mit. Die Auskunft nennt die Empfänger.",
  ],
  "reminder.tell_before_lifting": [
    "Tell the person before you lift the restriction.",
    "Unterrichten Sie die Person, bevor Sie die Einschränkung aufheben.",
  ],
  outcome: ["Outcome", "Ergebnis"],
  open: ["Open", "Offen"],
  erasedButOpen: [
    "This person has been erased. If that was for this request, its receipt is still to be issued and will close it. Otherwise set the outcome yourself.",
    "Diese Person wurde gelöscht. Geschah das für diese Anfrage, steht der Nachweis noch aus und wird sie schließen. Sonst tragen Sie das Ergebnis selbst ein.",
  ],
  erasedUnanswered: [
    "This person has been erased, which did not answer this request. Set its outcome yourself.",
    "Diese Person wurde gelöscht; diese Anfrage ist damit nicht beantwortet. Tragen Sie das Ergebnis selbst ein.",
  ],
  allComputers: ["On the firm’s computers", "Auf den Computern der Firma"],
  showAnswers: ["Show the answers", "Antworten anzeigen"],
  onlyHere: [
    "What follows covers only what is stored on this computer.",
    "Das Folgende betrifft nur, was auf diesem Computer gespeichert ist.",
  ],
  answer: ["Answering it", "Bearbeitung"],
});
