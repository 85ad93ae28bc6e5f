import { catalogue } from "../../i18n/catalogue";

/** Who answers for the data, and what they have set for this computer. */
export const t = catalogue("firm", {
  controller: ["Controller", "Verantwortlicher"],
  controllerText: [
    "Who is responsible for the data. Every access report repeats this in your words.",
    "Wer für die Daten verantwortlich ist. Jede Auskunft gibt das in Ihren Worten wieder.",
  ],
  editController: ["Edit the controller’s text…", "Angaben bearbeiten …"],
  "controller.name": ["Name", "Name"],
  "controller.contact": ["Contact", "Kontakt"],
  "controller.contact.hint": [
    "Your address, and how to reach your privacy officer.",
    "Ihre Anschrift und wie Ihr Datenschutzbeauftragter erreichbar ist.",
  ],
  "controller.transfers": ["Transfers", "Übermittlungen"],
  "controller.transfers.hint": [
    "Assistants send what they recall to their model’s provider. Say where that is, and under which safeguards.",
    "Assistenten senden Abgerufenes an den Anbieter ihres Modells. Nennen Sie dessen Sitz und die Garantien.",
  ],
  "controller.automated_decisions": ["Automated decisions", "Automatisierte Entscheidungen"],
  "controller.automated_decisions.hint": [
    "Whether anything is decided about people without a human, and how.",
    "Ob und wie ohne menschliches Zutun über Personen entschieden wird.",
  ],
  title: ["Your firm", "Ihre Firma"],

  policy: ["Your firm’s policy", "Richtlinie Ihrer Firma"],
  policyText: [
    "It holds besides each project’s own rules. Only an administrator can change it.",
    "Sie gilt zusätzlich zu den Regeln jedes Projekts. Nur ein Administrator kann sie ändern.",
  ],
  noPolicy: [
    "No firm has set a policy for this computer.",
    "Für diesen Computer hat keine Firma eine Richtlinie festgelegt.",
  ],
  lastReadable: [
    "This is what the policy said when it could last be read. Requests from your firm are hidden until it is mended.",
    "Das stand in der Richtlinie, als sie zuletzt lesbar war. Anfragen Ihrer Firma sind ausgeblendet, bis sie korrigiert ist.",
  ],
  officer: ["Privacy officer", "Datenschutzbeauftragter"],
  officerText: [
    "Can ask this computer what it has about a person, or to erase that. The request waits in Review, and nothing happens until you answer.",
    "Kann anfragen, was dieser Computer über eine Person gespeichert hat, oder um Löschung bitten. Die Anfrage wartet unter „Prüfung“, und ohne Ihre Antwort geschieht nichts.",
  ],
  details: ["Technical details", "Technische Angaben"],
  file: ["File", "Datei"],
  places: ["Looked for in", "Gesucht unter"],
  officeKey: ["Officer’s key", "Schlüssel des Beauftragten"],
  requestsFolder: ["Folder for requests", "Ordner für Anfragen"],
  digest: ["Checksum", "Prüfsumme"],
  unmanaged: [
    "This file is not in the place that administrators manage. Status reports say so.",
    "Diese Datei liegt nicht am Ort, den Administratoren verwalten. Das steht auch im Statusbericht.",
  ],
  blocked_one: ["{{count, number}} stored memory is blocked", "{{count, number}} gespeicherte Erinnerung ist gesperrt"],
  blocked_other: [
    "{{count, number}} stored memories are blocked",
    "{{count, number}} gespeicherte Erinnerungen sind gesperrt",
  ],
  blockedText: [
    "Assistants do not get what is blocked. It is not erased.",
    "Gesperrtes erhalten Assistenten nicht. Gelöscht wird es nicht.",
  ],
  past_one: [
    "{{count, number}} memory is past your firm’s retention period",
    "{{count, number}} Erinnerung ist über der Frist Ihrer Firma",
  ],
  past_other: [
    "{{count, number}} memories are past your firm’s retention period",
    "{{count, number}} Erinnerungen sind über der Frist Ihrer Firma",
  ],
  pastText: [
    "Assistants do not get what is past it. Erasing for good starts on {{day}}.",
    "Assistenten erhalten davon nichts. Das endgültige Löschen beginnt am {{day}}.",
  ],
  pastWaits: [
    "That period erases nothing while the policy cannot be read.",
    "Solange die Richtlinie nicht lesbar ist, löscht diese Frist nichts.",
  ],
  showOldest: ["Show the oldest", "Älteste anzeigen"],

  includePersonal: ["Include Personal", "„Persönlich“ einbeziehen"],
  includePersonalHint: [
    "Blocked words and sources hold there anyway. With this, so does the rest of the policy, and requests and status reports cover it.",
    "Gesperrte Wörter und Quellen gelten dort ohnehin. Hiermit gilt auch der Rest der Richtlinie, und Anfragen und Statusberichte erfassen es.",
  ],
  includeTitle: ["Include Personal?", "„Persönlich“ einbeziehen?"],
  include: ["Include it", "Einbeziehen"],
  wouldBlock_one: [
    "{{count, number}} memory in Personal would be blocked",
    "{{count, number}} Erinnerung in „Persönlich“ würde gesperrt",
  ],
  wouldBlock_other: [
    "{{count, number}} memories in Personal would be blocked",
    "{{count, number}} Erinnerungen in „Persönlich“ würden gesperrt",
  ],
  wouldErase_one: [
    "{{count, number}} memory in Personal would be erased",
    "{{count, number}} Erinnerung in „Persönlich“ würde gelöscht",
  ],
  wouldErase_other: [
    "{{count, number}} memories in Personal would be erased",
    "{{count, number}} Erinnerungen in „Persönlich“ würden gelöscht",
  ],
  wouldEraseText: [
    "Assistants at once stop getting what is older than your firm’s retention period. It is erased for good after 30 days’ grace, unless you leave Personal out again.",
    "Was älter ist als die Frist Ihrer Firma, erhalten Assistenten sofort nicht mehr. Nach 30 Tagen Aufschub wird es endgültig gelöscht, wenn Sie „Persönlich“ nicht wieder ausnehmen.",
  ],
  included: ["Personal is included", "„Persönlich“ ist einbezogen"],
  leftOut: ["Personal is left out", "„Persönlich“ ist ausgenommen"],

  computer: ["This computer", "Dieser Computer"],
  computerName: ["Name that the officer sees", "Name, den der Datenschutzbeauftragte sieht"],
  computerNameHint: ["Leave it empty to use the system’s name.", "Bleibt das Feld leer, gilt der Name aus dem System."],
  fingerprint: ["Key fingerprint", "Fingerabdruck des Schlüssels"],
  fingerprintHint: [
    "The officer may ask for it, to be sure that a file is from here.",
    "Damit kann der Datenschutzbeauftragte prüfen, dass eine Datei von hier stammt.",
  ],
  report: ["Status report…", "Statusbericht …"],
  reportTitle: ["Status report", "Statusbericht"],
  reportText: [
    "This is what it tells your privacy officer. It has no memory’s text. Handing the file on is up to you.",
    "Das erfährt Ihr Datenschutzbeauftragter daraus. Der Text von Erinnerungen steht nicht darin. Die Weitergabe der Datei liegt bei Ihnen.",
  ],
  saveReport: ["Save the report…", "Bericht speichern …"],
});
