import { catalogue } from "../../i18n/catalogue";

export const t = catalogue("activity", {
  title: ["Activity", "Aktivität"],
  note: ["Who saw what, and who changed it", "Wer was gesehen und wer was geändert hat"],
  export: ["Export", "Exportieren"],
  exported: ["Exported {{count, number}} entries to {{path}}", "{{count, number}} Einträge nach {{path}} exportiert"],
  action: ["Action", "Aktion"],
  who: ["Who", "Wer"],
  when: ["When", "Wann"],
  how: ["How", "Wie"],
  why: ["Why", "Warum"],
  concerns: ["Concerns", "Betrifft"],
  entry: ["Entry", "Eintrag"],
  oneMemory: ["One memory", "Eine Erinnerung"],
  otherSession: ["Another session…", "Andere Sitzung …"],
  filter: ["Filter", "Filtern"],
  sessionName: ["Session name", "Name der Sitzung"],
  intact: [
    "The log is intact: none of its {{count, number}} entries was changed, removed or reordered.",
    "Das Protokoll ist unversehrt: Keiner der {{count, number}} Einträge wurde geändert, entfernt oder umgestellt.",
  ],
  emptyTitle: ["Nothing has happened yet", "Noch ist nichts geschehen"],
  emptyText: [
    "Every read, write, refusal, approval and erasure is listed here as it happens.",
    "Jeder Abruf, jedes Speichern, Abweisen, Freigeben und Löschen erscheint sofort hier.",
  ],
  noMatchTitle: ["No activity fits these filters", "Keine Aktivität passt zu diesen Filtern"],
  served: ["Given, in this order", "Ausgegeben, in dieser Reihenfolge"],
  touched: ["Memories", "Erinnerungen"],
  refusedText: [
    "A refused text is kept nowhere, not even here.",
    "Ein abgewiesener Text wird nirgends aufbewahrt, auch hier nicht.",
  ],
  revision: ["Version {{revision}}", "Fassung {{revision}}"],
  changedSince: ["changed since", "seither geändert"],
});
