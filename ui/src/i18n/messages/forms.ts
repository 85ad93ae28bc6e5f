import type { Template } from "./template";

/** Why the service does not accept what was entered. */
export const forms: Template[] = [
  // Any field
  ["`{field}` is over the limit of {limit}.", "„{field}“ überschreitet die Grenze von {limit}."],
  ["`{field}` cannot be stored. {problem}", "„{field}“ kann nicht gespeichert werden. {problem}"],
  ["`{field}` must be from 0 to 1.", "„{field}“ muss zwischen 0 und 1 liegen."],
  ["`{field}` must be an absolute path.", "„{field}“ muss ein absoluter Pfad sein."],
  ["`name` is empty.", "Der Name fehlt."],
  ["`text` is empty.", "Der Text fehlt."],
  ["`query` is empty.", "Der Suchtext fehlt."],
  ["No such {_}.", "Das gibt es nicht mehr."],

  // Memories and review
  [
    "`source.ref` is required for a `record`: it says where to check.",
    "Ein Datensatz braucht einen Verweis, der sagt, wo er sich nachprüfen lässt.",
  ],
  [
    "`observed_at` and `valid_until` must be within the years 1 to 9998.",
    "„Beobachtet“ und „Gültig bis“ müssen in den Jahren 1 bis 9998 liegen.",
  ],
  [
    "`supersedes` must be an active memory of the same project.",
    "Ersetzen lässt sich nur eine aktive Erinnerung desselben Projekts.",
  ],
  [
    "The memory has changed: it is at revision {count}. Read it again, then correct it.",
    "Die Erinnerung wurde inzwischen geändert und liegt in Fassung {count} vor. Lesen Sie sie erneut und korrigieren Sie sie dann.",
  ],
  [
    "Another memory already says this. Reject this one.",
    "Eine andere Erinnerung sagt das bereits. Lehnen Sie diese ab.",
  ],
  [
    "An item of type `{type}` cannot be decided with `{decision}`.",
    "Für einen Prüfeintrag der Art `{type}` ist die Entscheidung `{decision}` nicht möglich.",
  ],
  [
    "What would be erased has changed since the preview. Preview it again.",
    "Was gelöscht würde, hat sich seit der Vorschau geändert. Öffnen Sie die Vorschau erneut.",
  ],
  [
    "It has been changed again since, so this cannot be undone.",
    "Das hat sich inzwischen erneut geändert und lässt sich nicht mehr rückgängig machen.",
  ],
  [
    "The memory has been replaced since. Reject this one.",
    "Die Erinnerung wurde inzwischen ersetzt. Lehnen Sie diesen Vorschlag ab.",
  ],
  [
    "A key has one value in force. Keep one of the two, or give one another key.",
    "Zu einem Schlüssel gilt nur ein Wert. Behalten Sie einen der beiden oder geben Sie einem einen anderen Schlüssel.",
  ],
  [
    "`text` goes with one memory. Name it in `memories`.",
    "Ein neuer Text gilt für eine einzelne Erinnerung. Wählen Sie diese aus.",
  ],

  // Projects, agents and settings
  ["There is already a project with that name.", "Ein Projekt mit diesem Namen gibt es schon."],
  ["That folder already belongs to the project {project}.", "Dieser Ordner gehört schon zum Projekt {project}."],
  ["`project` fits several. Give its id: {ids}.", "Der Name passt zu mehreren Projekten. Geben Sie die ID an: {ids}."],
  ["`path` is not a folder.", "Unter diesem Pfad liegt kein Ordner."],
  ["Personal has no folder.", "„Persönlich“ hat keinen Ordner."],
  [
    "Personal cannot be deleted. Reset it to erase its memories.",
    "„Persönlich“ lässt sich nicht löschen. Leeren Sie das Projekt, um seine Erinnerungen zu löschen.",
  ],
  ["Each of `lifetimes` must be from 1 to {count} days.", "Jede Dauer muss zwischen 1 und {count} Tagen liegen."],
  [
    "That would change what {name} may read. Give its grant both categories or neither, and try again.",
    "Das würde ändern, was {name} lesen darf. Geben Sie diesem Agenten beide Kategorien oder keine, und versuchen Sie es erneut.",
  ],
  [
    "One of `categories` is not there, and is one letter off {name}. Correct it, or add it to the project first.",
    "Eine der Kategorien gibt es nicht, und sie weicht um einen Buchstaben von „{name}“ ab. Korrigieren Sie sie oder legen Sie sie zuerst im Projekt an.",
  ],
  ["`retention_days` must be from 1 to {count}.", "Die Aufbewahrungsfrist muss zwischen 1 und {count} Tagen liegen."],
  ["A category needs a name.", "Eine Kategorie braucht einen Namen."],
  ["Each of `categories` needs a `name`.", "Jede Kategorie braucht einen Namen."],
  [
    "`forgetting[{_}].days` must be from 1 to 36500.",
    "Die Frist einer Regel zum Vergessen muss zwischen 1 und 36.500 Tagen liegen.",
  ],
  ["`source` is empty.", "Die Quelle fehlt."],
  [
    "`audit_retention_days` must be from {least} to {count}.",
    "Das Aktivitätsprotokoll lässt sich {least} bis {count} Tage aufbewahren.",
  ],
  ["That agent is revoked, so it gets nothing.", "Das Token dieses Agenten ist widerrufen, daher erhält er nichts."],

  // People, their requests and receipts
  ["A person needs a `name` or an `external_id`.", "Eine Person braucht einen Namen oder eine externe ID."],
  [
    "A person needs an id, a name or an `external_id` that is not empty.",
    "Eine Person braucht eine ID, einen Namen oder eine externe ID.",
  ],
  [
    "That name fits several people. Give one's id: {ids}.",
    "Der Name passt zu mehreren Personen. Geben Sie eine dieser IDs an: {ids}.",
  ],
  [
    "That name fits several people. Give their `external_id`.",
    "Der Name passt zu mehreren Personen. Geben Sie die externe ID an.",
  ],
  [
    "The person {person} already has that `external_id`. Merge the two.",
    "Die Person {person} hat diese externe ID bereits. Führen Sie beide zusammen.",
  ],
  ["Each of `memories` must be about that person.", "Jede gewählte Erinnerung muss dieser Person zugeordnet sein."],
  ["`request` is another person's.", "Diese Anfrage gehört zu einer anderen Person."],
  ["It is not a Mempane receipt.", "Das ist kein Nachweis von Mempane."],
  ["It was changed, or another store issued it.", "Er wurde verändert oder stammt aus einem anderen Gedächtnis."],
  [
    "The receipt is unchanged, but the audit chain is broken.",
    "Der Nachweis ist unverändert, aber das Aktivitätsprotokoll ist nicht mehr unversehrt.",
  ],
  [
    "The receipt is unchanged, but the audit chain has no entry for it, as when an older backup has replaced the store.",
    "Der Nachweis ist unverändert, aber das Aktivitätsprotokoll hat keinen Eintrag dazu, etwa weil eine ältere Sicherung das Gedächtnis ersetzt hat.",
  ],
];
