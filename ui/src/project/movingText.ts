import { catalogue } from "../i18n/catalogue";

/** Moving memories, and making one project of two. */
export const t = catalogue("moving", {
  choose: ["Choose a project", "Projekt wählen"],
  toPersonal: [
    "Assistants that may see Personal get its memories in every project.",
    "Assistenten, die „Persönlich“ sehen dürfen, erhalten seine Erinnerungen in jedem Projekt.",
  ],
  quoted: ["“{{text}}”", "„{{text}}“"],
  notServed_one: [
    "Assistants do not get 1 memory there: it is a repeat, another value is in force, or the retention period is over.",
    "1 Erinnerung erhalten Assistenten dort nicht: Sie ist doppelt, ein anderer Wert gilt, oder die Aufbewahrungsfrist ist vorbei.",
  ],
  notServed_other: [
    "Assistants do not get {{count, number}} memories there: they are repeats, other values are in force, or the retention period is over.",
    "{{count, number}} Erinnerungen erhalten Assistenten dort nicht: Sie sind doppelt, andere Werte gelten, oder die Aufbewahrungsfrist ist vorbei.",
  ],
  moveTitle_one: ["Move this memory", "Diese Erinnerung verschieben"],
  moveTitle_other: ["Move {{count, number}} memories", "{{count, number}} Erinnerungen verschieben"],
  moveTo: ["Move to", "Verschieben nach"],
  moveText: [
    "The other project’s settings then apply, and its assistants get what you move. Earlier values that were replaced go along.",
    "Danach gelten die Einstellungen des anderen Projekts, und seine Assistenten erhalten das Verschobene. Frühere, ersetzte Werte kommen mit.",
  ],
  move: ["Move", "Verschieben"],
  moved_one: ["Moved 1 memory to {{name}}", "1 Erinnerung nach {{name}} verschoben"],
  moved_other: [
    "Moved {{count, number}} memories to {{name}}",
    "{{count, number}} Erinnerungen nach {{name}} verschoben",
  ],
  mergeTitle: ["Merge {{name}} into another project?", "{{name}} mit einem anderen Projekt zusammenführen?"],
  mergeInto: ["Merge into", "Zusammenführen mit"],
  mergeText: [
    "Sessions, folders, topics and blocked words and sources go along. Then {{name}} is removed, with its other settings. This cannot be undone.",
    "Sitzungen, Ordner, Themen sowie gesperrte Wörter und Quellen kommen mit. Danach wird {{name}} samt seinen übrigen Einstellungen entfernt. Das lässt sich nicht rückgängig machen.",
  ],
  folderTaken: [
    "That folder belongs to another project. Merging makes one of the two.",
    "Dieser Ordner gehört zu einem anderen Projekt. Zusammenführen macht aus beiden eines.",
  ],
  willMove_one: ["1 memory moves to {{name}}.", "1 Erinnerung kommt nach {{name}}."],
  willMove_other: [
    "{{count, number}} memories move to {{name}}.",
    "{{count, number}} Erinnerungen kommen nach {{name}}.",
  ],
  cutOff_one: [
    "{{names}} may see this project but not {{name}}, and would lose these memories.",
    "{{names}} darf dieses Projekt sehen, aber nicht {{name}}, und verlöre diese Erinnerungen.",
  ],
  cutOff_other: [
    "{{names}} may see this project but not {{name}}, and would lose these memories.",
    "{{names}} dürfen dieses Projekt sehen, aber nicht {{name}}, und verlören diese Erinnerungen.",
  ],
  extend_one: ["Let it see all of {{name}}", "Zugriff auf alles in {{name}} geben"],
  extend_other: ["Let them see all of {{name}}", "Zugriff auf alles in {{name}} geben"],
  merge: ["Merge", "Zusammenführen"],
  merged: ["Merged {{from}} into {{into}}", "{{from}} mit {{into}} zusammengeführt"],
  continues: ["This folder seems to continue {{name}}", "Dieser Ordner scheint {{name}} fortzusetzen"],
  continuesText: [
    "Both are {{remote}}, and the folder of {{name}} is gone. Joining makes them one project for good, so assistants here get its memories.",
    "Beide sind {{remote}}, und der Ordner von {{name}} fehlt. Verbinden macht daraus endgültig ein Projekt, sodass Assistenten hier seine Erinnerungen erhalten.",
  ],
  continue: ["Join them", "Verbinden"],
  continued: ["{{name}} continues in this folder", "{{name}} wird in diesem Ordner fortgesetzt"],
  continueAsk: ["Join them…", "Verbinden …"],
  continueTitle: ["Join this project with {{name}}?", "Dieses Projekt mit {{name}} verbinden?"],
});
