import { catalogue } from "../i18n/catalogue";

/** Asking all of the firm's computers, which the register offers too. */
export const t = catalogue("office", {
  title: ["Computers", "Computer"],
  askTitle: ["Ask all computers", "Alle Computer fragen"],
  askTitleFor: ["Ask all computers about {{name}}", "Alle Computer zu {{name}} fragen"],
  ask: ["Issue and save the request…", "Anfrage ausstellen und speichern …"],
  handOut: [
    "The request is one signed file, and it names the person. Put it in the policy’s requests folder, or send it to everybody. Each employee sees what was found before anything leaves or is erased.",
    "Die Anfrage ist eine signierte Datei und nennt die Person. Legen Sie sie in den Anfragenordner der Richtlinie oder senden Sie sie an alle. Jeder sieht die Funde, bevor etwas herausgeht oder gelöscht wird.",
  ],
  carries: [
    "The request carries these names and numbers to every computer",
    "Diese Namen und Nummern gehen mit der Anfrage an jeden Computer",
  ],
  namesake: ["It is somebody else of this name", "Es ist jemand anderes mit diesem Namen"],
  namesakeHint: [
    "They get a record of their own, without this one’s other names and numbers.",
    "Die Person erhält einen eigenen Eintrag, ohne die weiteren Namen und Nummern des vorhandenen.",
  ],
  namesakeEntryHint: [
    "They get a record of their own, and this request moves to it. Enter their other names and numbers below.",
    "Die Person erhält einen eigenen Eintrag, und diese Anfrage wechselt dorthin. Geben Sie ihre weiteren Namen und Nummern unten ein.",
  ],
  keepDays: ["Take and keep answers for", "Antworten annehmen und aufbewahren"],
  reportGoes: [
    "The computers have sent an access report about this person. It goes with the erasure, so save it first.",
    "Die Computer haben eine Auskunft über diese Person geschickt. Sie wird mitgelöscht; speichern Sie sie also zuerst.",
  ],
  askedBefore: [
    "The computers were asked this on {{day}}. A second request needs new answers from all of them.",
    "Das wurden die Computer schon am {{day}} gefragt. Eine zweite Anfrage braucht von allen neue Antworten.",
  ],
  answered_one: [
    "{{answered, number}} of {{count, number}} computer has answered",
    "{{answered, number}} von {{count, number}} Computer hat geantwortet",
  ],
  answered_other: [
    "{{answered, number}} of {{count, number}} computers have answered",
    "{{answered, number}} von {{count, number}} Computern haben geantwortet",
  ],
  oneAnswered: ["1 of {{count, number}} computers has answered", "1 von {{count, number}} Computern hat geantwortet"],
  noneAnswered: ["No computer has answered yet", "Noch kein Computer hat geantwortet"],
  report: ["Merged access report…", "Gemeinsame Auskunft …"],
  missing_one: [
    "{{count, number}} computer is missing from this report",
    "{{count, number}} Computer fehlt in dieser Auskunft",
  ],
  missing_other: [
    "{{count, number}} computers are missing from this report",
    "{{count, number}} Computer fehlen in dieser Auskunft",
  ],
  missingText: [
    "Silent or declined: {{names}}. The report says that it is incomplete.",
    "Ohne Antwort oder abgelehnt: {{names}}. Die Auskunft sagt, dass sie unvollständig ist.",
  ],
  leftOut: ["Left out", "Ausgelassen"],
  leftOutHint: [
    "The report gives only the reason. This choice lasts until you close it.",
    "Die Auskunft nennt nur den Grund. Diese Auswahl gilt, bis Sie sie schließen.",
  ],
});
