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
  extendedHint: [
    "Tell the person why, within the first month.",
    "Teilen Sie der Person den Grund im ersten Monat mit.",
  ],
  outcome: ["Outcome", "Ergebnis"],
  open: ["Open", "Offen"],
  erasedButOpen: [
    "This person has been erased. If that was for this request, its receipt is still to be issued and will close it. Otherwise set the outcome yourself.",
    "Diese Person wurde gelöscht. Geschah das für diese Anfrage, steht der Nachweis noch aus und wird sie schließen. Sonst tragen Sie das Ergebnis selbst ein.",
  ],
  answer: ["Answering it", "Bearbeitung"],
});
