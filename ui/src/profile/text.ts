import { catalogue } from "../i18n/catalogue";

/** What agents get at the start of a session. */
export const t = catalogue("profile", {
  title: ["The profile of {{name}}", "Das Profil von {{name}}"],
  about: [
    "Assistants get this at the start of every session: your rules, what is pinned, and who you are. It is shown for one that may see this project and Personal.",
    "Das erhalten Assistenten zu Beginn jeder Sitzung: Ihre Regeln, Angeheftetes und wer Sie sind. Gezeigt wird es für einen, der dieses Projekt und „Persönlich“ sehen darf.",
  ],
  used: ["It fills {{share}} of its room", "Es füllt {{share}} seines Platzes"],
  empty: [
    "It is empty. Make a memory a rule, or pin it, to put it here.",
    "Es ist leer. Machen Sie eine Erinnerung zur Regel oder heften Sie sie an, damit sie hier steht.",
  ],
  paused: ["While memory is paused, assistants get no profile.", "Während der Pause erhalten Assistenten kein Profil."],
  leftOut_one: ["1 memory is left out of the profile", "1 Erinnerung fehlt im Profil"],
  leftOut_other: [
    "{{count, number}} memories are left out of the profile",
    "{{count, number}} Erinnerungen fehlen im Profil",
  ],
  full: [
    "The profile is full. To make room, unpin or shorten a memory, or make a rule a note.",
    "Das Profil ist voll. Platz entsteht, wenn Sie eine Erinnerung lösen oder kürzen oder eine Regel zur Notiz machen.",
  ],
});
