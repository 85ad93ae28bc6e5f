import { catalogue } from "../../i18n/catalogue";

/** Who answers for the data. */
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
});
