import { catalogue } from "../i18n/catalogue";

export const t = catalogue("retention", {
  lifetimes: ["How long assistants are given a memory", "Wie lange Assistenten eine Erinnerung erhalten"],
  lifetimesText: [
    "A memory that goes unused for this long expires, and assistants no longer get it. Nothing is erased: it stays in the list, and you can bring it back.",
    "Bleibt eine Erinnerung so lange ungenutzt, läuft sie ab, und Assistenten erhalten sie nicht mehr. Gelöscht wird nichts: Sie bleibt in der Liste und lässt sich zurückholen.",
  ],
  lifetimesHint: [
    "Each use starts the count again, except for outside content. What you confirmed does not expire this way. A change applies to stored memories too.",
    "Jede Nutzung startet die Frist neu, außer bei Fremdinhalten. Was Sie bestätigt haben, läuft so nicht ab. Eine Änderung gilt auch für Gespeichertes.",
  ],
  "lifetime.event": ["Event, at most", "Ereignis, höchstens"],
  reviews: ["When a memory is due for review", "Wann eine Erinnerung zur Prüfung ansteht"],
  reviewsText: [
    "Counted from writing or confirming it, and at most {{count}} days. Assistants still get it while it is due.",
    "Gezählt ab dem Speichern oder Bestätigen, höchstens {{count}} Tage. Assistenten erhalten sie auch dann weiter.",
  ],
  "lifetime.review": ["Fact or event", "Fakt oder Ereignis"],
  "lifetime.procedure_review": ["How-to", "Anleitung"],

  retention: ["When memories are erased", "Wann Erinnerungen gelöscht werden"],
  retentionText: [
    "A retention period erases for good. It counts from the day a memory was written, even if that is in use, pinned or confirmed.",
    "Eine Aufbewahrungsfrist löscht endgültig. Sie zählt ab dem Speichern einer Erinnerung, auch wenn diese genutzt wird, angeheftet oder bestätigt ist.",
  ],
  none: ["This project has no retention period.", "Dieses Projekt hat keine Aufbewahrungsfrist."],
  onlyFirms: [
    "This project can have a shorter period of its own.",
    "Dieses Projekt kann eine eigene, kürzere Frist haben.",
  ],
  ownIsLonger: [
    "The project’s own period of {{count, number}} days is not shorter, so your firm’s holds.",
    "Die eigene Frist des Projekts von {{count, number}} Tagen ist nicht kürzer, daher gilt die Ihrer Firma.",
  ],
  period_one: [
    "Every memory is erased {{count, number}} day after it was written.",
    "Jede Erinnerung wird {{count, number}} Tag nach dem Speichern gelöscht.",
  ],
  period_other: [
    "Every memory is erased {{count, number}} days after it was written.",
    "Jede Erinnerung wird {{count, number}} Tage nach dem Speichern gelöscht.",
  ],
  set: ["Set a retention period…", "Aufbewahrungsfrist festlegen …"],
  change: ["Change the period…", "Frist ändern …"],
  lift: ["Remove the period", "Frist aufheben"],
  lifted: ["Removed the retention period", "Aufbewahrungsfrist aufgehoben"],
  saved: ["Saved the retention period", "Aufbewahrungsfrist gespeichert"],
  proposal: [
    "Data about people should be kept only as long as its purpose needs. A suggestion: erase each memory after {{count, number}} days.",
    "Daten über Personen sollen nur so lange bleiben, wie ihr Zweck es erfordert. Ein Vorschlag: jede Erinnerung nach {{count, number}} Tagen löschen.",
  ],

  title: ["Retention period of {{name}}", "Aufbewahrungsfrist für {{name}}"],
  field: ["Erase each memory after", "Jede Erinnerung löschen nach"],
  confirm: ["Set the period", "Frist festlegen"],
  nothingPast: ["No memory is that old yet.", "Noch ist keine Erinnerung so alt."],
  notShorter: [
    "This is not shorter than the present period, so nothing goes sooner.",
    "Das ist nicht kürzer als die bisherige Frist, daher wird nichts früher gelöscht.",
  ],
  past_one: ["{{count, number}} memory is already older", "{{count, number}} Erinnerung ist schon älter"],
  past_other: ["{{count, number}} memories are already older", "{{count, number}} Erinnerungen sind schon älter"],
  pastText_one: [
    "Assistants stop getting it at once. It is erased for good on {{day}}, unless you remove the period or make it longer before then.",
    "Assistenten erhalten sie ab sofort nicht mehr. Am {{day}} wird sie endgültig gelöscht, wenn Sie die Frist nicht vorher aufheben oder verlängern.",
  ],
  pastText_other: [
    "Assistants stop getting them at once. They are erased for good on {{day}}, unless you remove the period or make it longer before then.",
    "Assistenten erhalten sie ab sofort nicht mehr. Am {{day}} werden sie endgültig gelöscht, wenn Sie die Frist nicht vorher aufheben oder verlängern.",
  ],
  exceptions: [
    "Days on which Mempane does not run put erasing off. Memories of a restricted person, and backups that you made, are kept.",
    "Tage, an denen Mempane nicht läuft, schieben das Löschen auf. Erinnerungen über eingeschränkte Personen und von Ihnen angelegte Sicherungen bleiben erhalten.",
  ],
  waiting_one: ["{{count, number}} memory is past the period", "{{count, number}} Erinnerung ist über der Frist"],
  waiting_other: [
    "{{count, number}} memories are past the period",
    "{{count, number}} Erinnerungen sind über der Frist",
  ],
  waitingText: [
    "Erasing starts on {{day}}, unless you change the retention period.",
    "Das Löschen beginnt am {{day}}, wenn Sie die Frist nicht ändern.",
  ],
  waitingFixed: ["Erasing starts on {{day}}.", "Das Löschen beginnt am {{day}}."],
  waitingUndated: ["Assistants no longer get what is past it.", "Assistenten erhalten nichts mehr davon."],
  showWaiting: ["Show", "Anzeigen"],
  pastPeriod: ["Past the retention period", "Aufbewahrungsfrist überschritten"],
});
