import { catalogue } from "../../i18n/catalogue";

export const t = catalogue("people", {
  person: ["Person", "Person"],
  firstOf: ["The first {{shown, number}} of {{total, number}}", "Die ersten {{shown, number}} von {{total, number}}"],
  emptyTitle: ["Nobody has a record yet", "Noch hat niemand einen Eintrag"],
  emptyText: [
    "People appear here when a memory is tagged with them. Type any name to search all texts for it.",
    "Personen erscheinen hier, sobald ihnen eine Erinnerung zugeordnet ist. Geben Sie einen beliebigen Namen ein, um alle Texte danach zu durchsuchen.",
  ],
  searchTexts: ["Search all texts", "Alle Texte durchsuchen"],
  noRecord: ["No record", "Kein Eintrag"],
  noRecordText: [
    "No record has this name, so all texts were searched for it.",
    "Zu diesem Namen gibt es keinen Eintrag, daher wurden alle Texte durchsucht.",
  ],
  createRecord: ["Create a record", "Eintrag anlegen"],
  restricted: ["Restricted", "Eingeschränkt"],
  untagged: ["To tag", "Zuzuordnen"],
  untaggedText: [
    "This seems to be about a person, but is tagged with nobody. A report or an erasure would miss it unless the text names them.",
    "Das scheint eine Person zu betreffen, ist aber niemandem zugeordnet. Auskunft und Löschung erfassen es nur, wenn der Text die Person nennt.",
  ],
  allTaggedTitle: ["Nothing to tag", "Nichts zuzuordnen"],
  allTaggedText: [
    "Memories that seem to be about a person but name none are listed here.",
    "Hier stehen Erinnerungen, die eine Person zu betreffen scheinen, aber keine nennen.",
  ],
  openMemory: ["Open the memory", "Erinnerung öffnen"],
  names: ["Names in these memories", "Namen in diesen Erinnerungen"],
  tagAll: ["Tag all that name {{name}}", "Alle zuordnen, die {{name}} nennen"],
  tagTitle: ["Whom is this about?", "Wen betrifft das?"],
  tag: ["Tag", "Zuordnen"],
});
