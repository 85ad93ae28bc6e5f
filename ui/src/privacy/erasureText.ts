import { catalogue } from "../i18n/catalogue";

export const t = catalogue("erasure", {
  title: ["Erase {{name}}?", "{{name}} löschen?"],
  confirm: ["Erase for good", "Endgültig löschen"],
  reach: [
    "The person’s record and all that is listed here go, from Mempane’s backups too. This cannot be undone.",
    "Der Eintrag der Person und alles hier Aufgeführte verschwinden, auch aus den Sicherungen von Mempane. Das lässt sich nicht rückgängig machen.",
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
  weakHint: ["These stay unless you tick them.", "Diese bleiben, wenn Sie sie nicht ankreuzen."],
  fateOf: ["Erase or keep: {{text}}", "Löschen oder behalten: {{text}}"],
  erase: ["Erase", "Löschen"],
  stays: ["Stays", "Bleibt"],
  keep: ["Keep: {{ground}}", "Bleibt: {{ground}}"],
  "keep.other_person": ["somebody else", "andere Person"],
  "keep.legal_obligation": ["legal duty", "Rechtspflicht"],
  "keep.legal_claims": ["legal claims", "Rechtsansprüche"],
  "keep.public_interest": ["public interest", "öffentliches Interesse"],
  "keep.expression": ["free expression", "Meinungsfreiheit"],
});
