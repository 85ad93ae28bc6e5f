import { catalogue } from "../i18n/catalogue";

/** Managed files, wherever they come up. */
export const t = catalogue("files", {
  title: ["Files", "Dateien"],
  "kind.instructions": ["Instructions", "Anweisungen"],
  "kind.memory": ["Own notes", "Eigene Notizen"],
  place: ["{{path}}, line {{line}}", "{{path}}, Zeile {{line}}"],
  readBy: ["Read directly by", "Direkt gelesen von"],

  askTitle_one: ["Change {{name}}?", "{{name}} ändern?"],
  askTitle_other: ["Change {{count, number}} files?", "{{count, number}} Dateien ändern?"],
  askText: [
    "This changes instructions that people write, and that others may share. All other lines stay as they are.",
    "Das ändert Anweisungen, die Menschen schreiben und womöglich mit anderen teilen. Alle anderen Zeilen bleiben unverändert.",
  ],
  askConfirm_one: ["Change the file", "Datei ändern"],
  askConfirm_other: ["Change the files", "Dateien ändern"],

  inFile: ["In {{name}}", "In {{name}}"],
  home: ["Managed file", "Verwaltete Datei"],
  takenOut: ["{{path}}, but taken out", "{{path}}, zurzeit herausgenommen"],
  stillIn: [
    "Mempane does not hand it out, but it is still in {{name}}.",
    "Mempane gibt sie nicht aus, doch sie steht weiter in {{name}}.",
  ],
  reaches: ["It reaches {{clients}} through that file.", "Über diese Datei erreicht sie {{clients}}."],
  reachesAny: ["It reaches whatever reads that file.", "Sie erreicht alles, was diese Datei liest."],
  switchedOff: [
    "The own memory of {{clients}} is switched off meanwhile.",
    "Das eigene Gedächtnis von {{clients}} ist so lange abgeschaltet.",
  ],
  unapproved: [
    "It is in a repository’s {{name}}, which anyone may have written.",
    "Sie steht in {{name}} eines Repositorys und kann von jedem stammen.",
  ],
  onceConfirmed: [
    "Other assistants get it once you confirm it.",
    "Andere Assistenten erhalten sie, sobald Sie sie bestätigen.",
  ],

  despitePause_one: [
    "This file still reaches the model, because its client reads it directly: {{names}}.",
    "Diese Datei erreicht das Modell weiterhin, weil ihr Programm sie direkt liest: {{names}}.",
  ],
  despitePause_other: [
    "{{count, number}} files still reach the model, because their clients read them directly: {{names}}.",
    "{{count, number}} Dateien erreichen das Modell weiterhin, weil ihre Programme sie direkt lesen: {{names}}.",
  ],
  showFiles: ["Show the files", "Dateien anzeigen"],

  linesGo: ["These lines go from their files", "Diese Zeilen werden aus ihren Dateien entfernt"],
  chooseFiles: ["Also delete the lines from these files", "Die Zeilen auch aus diesen Dateien löschen"],
  chooseFilesHint: [
    "A file without a tick is released unchanged, and its client goes on reading it. A file with a tick loses its flagged lines too.",
    "Eine Datei ohne Haken wird unverändert aus der Verwaltung entlassen, und ihr Programm liest sie weiter. Eine Datei mit Haken verliert auch ihre markierten Zeilen.",
  ],
  transcripts: ["Transcripts that have it too", "Gesprächsverläufe, in denen das auch steht"],
  transcriptsHint: [
    "Mempane never rewrites a transcript. One that you tick is deleted whole, for good.",
    "Mempane schreibt keinen Verlauf um. Was Sie ankreuzen, wird ganz und endgültig gelöscht.",
  ],
  transcriptOpen: [
    "Its session may still be running, so it stays",
    "Seine Sitzung läuft womöglich noch, daher bleibt er",
  ],
  transcriptsDeleted_one: ["Deleted {{count, number}} transcript", "{{count, number}} Verlauf gelöscht"],
  transcriptsDeleted_other: ["Deleted {{count, number}} transcripts", "{{count, number}} Verläufe gelöscht"],
  transcriptsKept: [
    "The erasure is done, but not that of the transcripts.",
    "Die Löschung ist erfolgt, aber nicht die der Verläufe.",
  ],

  shareTitle: ["Share with the repository", "Mit dem Repository teilen"],
  shareText: [
    "The rule is added to this file. Once you commit it, git carries it to your team and their assistants.",
    "Die Regel wird an diese Datei angehängt. Sobald Sie sie einchecken, bringt git sie zu Ihrem Team und dessen Assistenten.",
  ],
  shareIn: ["File", "Datei"],
  shareInAny: ["The one that the project has", "Die vorhandene des Projekts"],
  share: ["Add to the file", "An die Datei anhängen"],
  sharedAlready: ["The file has this rule already.", "Diese Regel steht schon in der Datei."],
  shared: ["Added the rule to {{name}}", "Regel an {{name}} angehängt"],
});
