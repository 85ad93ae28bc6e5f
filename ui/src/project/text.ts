import { catalogue } from "../i18n/catalogue";

/** Creating, renaming, checking and deleting a project. */
export const t = catalogue("project-commands", {
  createTitle: ["New project", "Neues Projekt"],
  createText: [
    "A project keeps its memories apart from all others. With a folder, assistants that run in it find the project by themselves.",
    "Ein Projekt hält seine Erinnerungen von allen anderen getrennt. Mit einem Ordner finden Assistenten, die darin laufen, das Projekt von selbst.",
  ],
  create: ["Create project", "Projekt anlegen"],
  folder: ["Folder", "Ordner"],
  optionalFolder: ["Folder (optional)", "Ordner (optional)"],
  chooseFolder: ["Choose…", "Auswählen …"],
  renameTitle: ["Rename project", "Projekt umbenennen"],
  resetTitle: ["Reset {{name}}?", "{{name}} leeren?"],
  resetText: [
    "The project stays, with its settings and the assistants’ access to it.",
    "Das Projekt bleibt bestehen, mit seinen Einstellungen und den Zugriffsrechten der Assistenten.",
  ],
  deleteTitle: ["Delete {{name}}?", "{{name}} löschen?"],
  deleteText: [
    "The project goes, with its settings. The files in its folder are not touched unasked.",
    "Das Projekt wird samt Einstellungen entfernt. Die Dateien im Ordner werden nicht ungefragt geändert.",
  ],
  delete: ["Delete project", "Projekt löschen"],
  sampleRemoved: ["Removed the sample project", "Beispielprojekt entfernt"],
  linked: ["Linked the folder", "Ordner verknüpft"],
  detachText: [
    "The worktree becomes a project of its own, which starts empty.",
    "Der Worktree wird ein eigenes Projekt, das leer beginnt.",
  ],
  recheckTitle: ["Check stored memories", "Gespeichertes prüfen"],
  recheckClean: [
    "Checked: {{checked, number}}. All fit today’s rules.",
    "Geprüft: {{checked, number}}. Alle entsprechen den aktuellen Regeln.",
  ],
  recheckFound: [
    "Checked: {{checked, number}}. Against today’s rules: {{count, number}}.",
    "Geprüft: {{checked, number}}. Verstöße gegen die aktuellen Regeln: {{count, number}}.",
  ],
  recheckApply: ["Pause and send to Review", "Pausieren und zur Prüfung geben"],
  recheckApplied: [
    "Paused and sent to Review: {{count, number}}",
    "Pausiert und zur Prüfung gegeben: {{count, number}}",
  ],
});
