import { catalogue } from "../../../i18n/catalogue";

/** A request from the firm's privacy officer. */
export const t = catalogue("firm-request", {
  from: ["From your firm", "Von Ihrer Firma"],
  "title.access": ["What is stored about {{name}}?", "Was ist über {{name}} gespeichert?"],
  "title.erasure": ["Erase {{name}}", "{{name}} löschen"],
  titleErased: [
    "A person is erased, and the answer is not saved yet",
    "Eine Person ist gelöscht, die Antwort noch nicht gespeichert",
  ],
  due: ["Answer by {{day}}", "Antwort bis {{day}}"],
  "asks.access": [
    "Your firm’s privacy officer asks what this computer has stored about this person. Nothing leaves it until you answer and hand on the file.",
    "Der Datenschutzbeauftragte Ihrer Firma fragt, was dieser Computer über diese Person gespeichert hat. Nichts verlässt ihn, bevor Sie antworten und die Datei weitergeben.",
  ],
  "asks.erasure": [
    "Your firm’s privacy officer asks you to erase this person from this computer. Nothing is erased until you answer.",
    "Der Datenschutzbeauftragte Ihrer Firma bittet Sie, diese Person von diesem Computer zu löschen. Ohne Ihre Antwort wird nichts gelöscht.",
  ],
  erasedAlready: [
    "The erasure that your firm’s privacy officer asked for is done. Save the answer, and hand it on.",
    "Die Löschung, um die der Datenschutzbeauftragte Ihrer Firma gebeten hat, ist erledigt. Speichern Sie die Antwort und geben Sie sie weiter.",
  ],
  identifiers: ["Also searched for", "Auch gesucht nach"],
  issued: ["Asked on", "Gefragt am"],
  personalIncluded: ["Included, as you chose", "Einbezogen, wie von Ihnen gewählt"],
  "personalLeftOut.access": ["Left out: nothing from there is sent", "Ausgenommen: Daraus wird nichts gesendet"],
  "personalLeftOut.erasure": ["Left out: nothing is erased there", "Ausgenommen: Dort wird nichts gelöscht"],
  whichPerson: ["Which person is meant?", "Welche Person ist gemeint?"],
  noneOfThem: ["None of these", "Keine davon"],
  allFound: ["Check whose each match is ({{count, number}})", "Zuordnung der Treffer prüfen ({{count, number}})"],
  sent: ["What the officer gets", "Was der Datenschutzbeauftragte erhält"],
  nothingToSend: [
    "Nothing here is known to be about this person. The answer says so.",
    "Hier ist nichts dieser Person zugeordnet. Das steht in der Antwort.",
  ],
  goes: ["What is erased", "Was gelöscht wird"],
  receipt: [
    "The officer gets a receipt with numbers and your reasons for keeping anything, but no memory’s text.",
    "Der Datenschutzbeauftragte erhält einen Nachweis mit Zahlen und Ihren Gründen fürs Behalten, aber keinen Text einer Erinnerung.",
  ],
  status: ["What else the answer tells the officer", "Was die Antwort außerdem mitteilt"],
  undecided_one: [
    "{{count, number}} match is undecided. It is neither sent nor erased, and the answer counts as partial.",
    "{{count, number}} Treffer ist unentschieden. Er wird weder gesendet noch gelöscht, und die Antwort gilt als unvollständig.",
  ],
  undecided_other: [
    "{{count, number}} matches are undecided. They are neither sent nor erased, and the answer counts as partial.",
    "{{count, number}} Treffer sind unentschieden. Sie werden weder gesendet noch gelöscht, und die Antwort gilt als unvollständig.",
  ],
  reportFirst: [
    "A request for what is stored about this person waits too. Answer it first: afterwards nothing is left to report.",
    "Es wartet auch eine Anfrage, was über diese Person gespeichert ist. Beantworten Sie sie zuerst: Danach gibt es nichts mehr mitzuteilen.",
  ],
  changed: [
    "What is stored has changed, so nothing was sent or erased. Look through it again, then answer.",
    "Das Gespeicherte hat sich geändert, deshalb wurde nichts gesendet oder gelöscht. Sehen Sie es noch einmal durch und antworten Sie dann.",
  ],
  answer: ["Answer…", "Antworten …"],
  eraseAndAnswer: ["Erase and answer…", "Löschen und antworten …"],
  decline: ["Decline…", "Ablehnen …"],
  declineTitle: ["Decline this request?", "Diese Anfrage ablehnen?"],
  declineText: [
    "Nothing about the person is sent or erased. You save an answer that says that you declined, with this computer’s status.",
    "Über die Person wird nichts gesendet und nichts gelöscht. Sie speichern eine Antwort, die Ihre Ablehnung und den Status dieses Computers mitteilt.",
  ],
  confirmDecline: ["Decline", "Ablehnen"],
  save: ["Save the answer…", "Antwort speichern …"],
  saved: [
    "Saved to {{path}}. Hand it to your privacy officer: nobody else can read it.",
    "Gespeichert unter {{path}}. Geben Sie die Datei Ihrem Datenschutzbeauftragten: Niemand sonst kann sie lesen.",
  ],
  unsaved: ["Your answer is not saved yet", "Ihre Antwort ist noch nicht gespeichert"],
  unsavedText: [
    "It answers the request of {{day}}. If you close Mempane first, open the request’s file again.",
    "Sie gehört zur Anfrage vom {{day}}. Schließen Sie Mempane vorher, öffnen Sie die Datei der Anfrage erneut.",
  ],
  againTitle: ["Answer it again?", "Erneut antworten?"],
  againText: ["Nothing is erased a second time.", "Ein zweites Mal gelöscht wird nichts."],
  again: ["Answer again", "Erneut antworten"],
});
