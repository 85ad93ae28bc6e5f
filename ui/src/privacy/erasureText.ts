import { catalogue } from "../i18n/catalogue";

export const t = catalogue("erasure", {
  title: ["Erase {{name}}?", "{{name}} löschen?"],
  collectedReports_one: [
    "What {{count, number}} computer sent for their access report goes too. Save that report first.",
    "Was {{count, number}} Computer für die Auskunft gesendet hat, wird mit gelöscht. Speichern Sie die Auskunft zuvor.",
  ],
  collectedReports_other: [
    "What {{count, number}} computers sent for their access report goes too. Save that report first.",
    "Was {{count, number}} Computer für die Auskunft gesendet haben, wird mit gelöscht. Speichern Sie die Auskunft zuvor.",
  ],
  confirm: ["Erase for good", "Endgültig löschen"],
  reach: [
    "The person’s record and all that is marked for erasure here go, from Mempane’s backups too. This cannot be undone.",
    "Der Eintrag der Person und alles hier zum Löschen Vorgesehene verschwinden, auch aus den Sicherungen von Mempane. Das lässt sich nicht rückgängig machen.",
  ],
  ground: ["Ground", "Grund"],
  "ground.request": ["The person asked for it", "Die Person hat es verlangt"],
  "ground.no_longer_needed": ["No longer needed for its purpose", "Für den Zweck nicht mehr nötig"],
  "ground.consent_withdrawn": ["Consent was withdrawn", "Einwilligung widerrufen"],
  "ground.objection": ["The person objected", "Die Person hat widersprochen"],
  "ground.unlawful": ["It was processed unlawfully", "Unrechtmäßig verarbeitet"],
  "ground.legal_obligation": ["The law requires erasure", "Löschung ist gesetzlich vorgeschrieben"],
  "ground.child": ["Collected from a child", "Bei einem Kind erhoben"],
  cascade: ["What is erased, and what goes with it", "Was gelöscht wird und was mitgeht"],
  shared_one: [
    "{{count, number}} memory is also about somebody else. It is erased whole unless you keep it.",
    "{{count, number}} Erinnerung betrifft auch jemand anderen. Sie wird ganz gelöscht, wenn Sie sie nicht behalten.",
  ],
  shared_other: [
    "{{count, number}} memories are also about other people. They are erased whole unless you keep them.",
    "{{count, number}} Erinnerungen betreffen auch andere. Sie werden ganz gelöscht, wenn Sie sie nicht behalten.",
  ],
  fromSessions_one: [
    "{{count, number}} session loses what names them.",
    "Aus {{count, number}} Sitzung wird gelöscht, was die Person nennt.",
  ],
  fromSessions_other: [
    "{{count, number}} sessions lose what names them.",
    "Aus {{count, number}} Sitzungen wird gelöscht, was die Person nennt.",
  ],
  closes: ["It closes their request of {{day}}.", "Die Anfrage vom {{day}} wird damit geschlossen."],
  reportFirst: [
    "Their request for a copy of their data is open, and erasing does not answer it. Save the access report first.",
    "Die Anfrage nach einer Kopie der Daten ist offen, und das Löschen beantwortet sie nicht. Speichern Sie zuerst die Auskunft.",
  ],
  undecided_one: ["{{count, number}} undecided match stays", "{{count, number}} unentschiedener Treffer bleibt"],
  undecided_other: ["{{count, number}} undecided matches stay", "{{count, number}} unentschiedene Treffer bleiben"],
  undecidedText: [
    "Cancel and rule on each first, or the receipt will say so.",
    "Brechen Sie ab und entscheiden Sie zuerst, sonst steht das im Nachweis.",
  ],
  undecidedLeavesPartly: [
    "Cancel and rule on each first, or the request is closed as only partly fulfilled.",
    "Brechen Sie ab und entscheiden Sie zuerst, sonst wird die Anfrage als nur teilweise erfüllt geschlossen.",
  ],
  undecidedList: ["Undecided, and not erased", "Unentschieden und nicht gelöscht"],
  keptIsPaused: [
    "What is kept of theirs is paused, so no assistant gets it.",
    "Was von der Person behalten wird, ist pausiert, sodass kein Assistent es erhält.",
  ],
  fateOf: ["Erase or keep: {{text}}", "Löschen oder behalten: {{text}}"],
  erase: ["Erase", "Löschen"],
  keep: ["Keep: {{ground}}", "Bleibt: {{ground}}"],
  "keep.other_person": ["somebody else", "andere Person"],
  "keep.legal_obligation": ["legal duty", "Rechtspflicht"],
  "keep.legal_claims": ["legal claims", "Rechtsansprüche"],
  "keep.public_interest": ["public interest", "öffentliches Interesse"],
  "keep.expression": ["free expression", "Meinungsfreiheit"],
});
