import type { Template } from "./template";

/** What goes wrong with the store, its key and the service. */
export const store: Template[] = [
  // The disk and the database
  ["Cannot {verb} {path}: {cause}.", "{path} lässt sich nicht {verb}: {cause}."],
  [
    "The disk is full. Nothing was changed. Free some space and try again.",
    "Der Datenträger ist voll. Nichts wurde verändert. Schaffen Sie Platz und versuchen Sie es erneut.",
  ],
  [
    "The store cannot be read or written: the disk is full, over its quota or failing. Nothing was changed.",
    "Das Gedächtnis lässt sich nicht lesen oder schreiben: Der Datenträger ist voll oder defekt, oder sein Kontingent ist erschöpft. Nichts wurde verändert.",
  ],
  [
    "The store or its folder is read-only or cannot be opened. Nothing was changed.",
    "Das Gedächtnis oder sein Ordner ist schreibgeschützt oder lässt sich nicht öffnen. Nichts wurde verändert.",
  ],
  [
    "Another program has locked the store. Close it and try again.",
    "Ein anderes Programm blockiert das Gedächtnis. Schließen Sie es und versuchen Sie es erneut.",
  ],
  [
    "Another program is reading the store. Close it and try again.",
    "Ein anderes Programm liest gerade das Gedächtnis. Schließen Sie es und versuchen Sie es erneut.",
  ],
  [
    "The store is damaged. `mempane backup list` shows the backups, and `mempane backup restore` brings one back.",
    "Das Gedächtnis ist beschädigt. `mempane backup list` zeigt die Sicherungen, `mempane backup restore` stellt eine wieder her.",
  ],
  [
    "The data folder was removed, so nothing can be stored. Run `mempane stop`.",
    "Der Datenordner wurde entfernt, daher lässt sich nichts speichern. Führen Sie `mempane stop` aus.",
  ],
  ["The store failed: {cause}.", "Die Datenbank meldet einen Fehler: {cause}."],
  ["The store could not be opened.", "Das Gedächtnis ließ sich nicht öffnen."],
  ["There is no store in {path}.", "In {path} liegt kein Gedächtnis."],
  [
    "{path} is missing or empty. `mempane backup restore` brings back a backup; to start anew, remove the whole folder.",
    "{path} fehlt oder ist leer. `mempane backup restore` stellt eine Sicherung wieder her. Für einen Neuanfang entfernen Sie den ganzen Ordner.",
  ],
  [
    "The store was written by a newer version of Mempane (format {format}; this version reads up to {known}). Nothing was changed. Install the newer version.",
    "Das Gedächtnis stammt von einer neueren Mempane-Version (Format {format}; diese liest höchstens Format {known}). Nichts wurde verändert. Installieren Sie die neuere Version.",
  ],
  [
    "The store cannot be upgraded: {cause}. Nothing was changed.",
    "Das Gedächtnis lässt sich nicht auf das neue Format umstellen: {cause}. Nichts wurde verändert.",
  ],
  [
    "Mempane hit a fault of its own, and changed nothing. The log says where.",
    "In Mempane ist ein interner Fehler aufgetreten. Nichts wurde verändert. Näheres steht in der Logdatei.",
  ],

  // The key and the passphrase
  [
    "The key does not open {path}: it is the wrong key, or the start of the file is damaged. Nothing was changed. `mempane key recover` takes the recovery key; `mempane backup restore` brings back a backup.",
    "Der Schlüssel öffnet {path} nicht: Er ist falsch, oder der Anfang der Datei ist beschädigt. Nichts wurde verändert. `mempane key recover` nimmt den Wiederherstellungsschlüssel an, `mempane backup restore` stellt eine Sicherung wieder her.",
  ],
  [
    "The store's key cannot be found: {path}, which says where it is kept, is missing or damaged. {advice}",
    "Der Schlüssel ist nicht zu finden: Die Datei {path}, die seinen Ablageort nennt, fehlt oder ist beschädigt. {advice}",
  ],
  [
    "The store's key was kept in {place}, which is unreadable: {cause}. {advice}",
    "Der Schlüssel lag {place} und lässt sich dort nicht lesen: {cause}. {advice}",
  ],
  [
    "The store's key was kept in the system keyring, {problem}. {advice}",
    "Der Schlüssel lag im Schlüsselbund des Systems, {problem}. {advice}",
  ],
  ["The store's key in {place} is damaged. {advice}", "Der Schlüssel {place} ist beschädigt. {advice}"],
  [
    "The key that is kept for this store is not the one that opened it. Run `mempane key recover`.",
    "Das Gedächtnis wurde mit einem anderen als dem hinterlegten Schlüssel geöffnet. Führen Sie `mempane key recover` aus.",
  ],
  [
    "The wrapped key is damaged. Run `mempane key recover` with the recovery key.",
    "Der durch die Passphrase geschützte Schlüssel ist beschädigt. Führen Sie `mempane key recover` mit dem Wiederherstellungsschlüssel aus.",
  ],
  ["The system keyring did not keep the key.", "Der Schlüsselbund des Systems hat den Schlüssel nicht gespeichert."],
  [
    "The system keyring is locked or cannot be reached ({cause}).",
    "Der Schlüsselbund des Systems ist gesperrt oder nicht erreichbar ({cause}).",
  ],
  [
    "The key was not changed: the disk is full, or another program has the store open.",
    "Der Schlüssel wurde nicht erneuert: Der Datenträger ist voll, oder ein anderes Programm hat das Gedächtnis geöffnet.",
  ],
  [
    "The last rotation has yet to reach a backup. Free some space, and run `mempane stop`.",
    "Eine Sicherung ist noch nicht auf den zuletzt erneuerten Schlüssel umgestellt. Schaffen Sie Platz und führen Sie `mempane stop` aus.",
  ],
  [
    "That recovery key does not open this store. Nothing was changed.",
    "Dieser Wiederherstellungsschlüssel öffnet das Gedächtnis nicht. Nichts wurde verändert.",
  ],
  ["A passphrase needs at least {count} characters.", "Eine Passphrase braucht mindestens {count} Zeichen."],
  ["That is not the store's passphrase.", "Das ist nicht die Passphrase."],
  ["This store has no passphrase.", "Dieses Gedächtnis hat keine Passphrase."],
  [
    "The store is protected by a passphrase. Enter it in the app, or run `mempane unlock`.",
    "Das Gedächtnis ist durch eine Passphrase geschützt. Geben Sie sie in der App ein oder führen Sie `mempane unlock` aus.",
  ],
  [
    "The store is locked. The owner unlocks it in the app, or with `mempane unlock`.",
    "Das Gedächtnis ist gesperrt. Der Eigentümer entsperrt es in der App oder mit `mempane unlock`.",
  ],
  ["The store was locked. Connect again.", "Das Gedächtnis wurde gesperrt. Verbinden Sie sich neu."],
  [
    "Only a store with a passphrase can be locked. `mempane key move passphrase` sets one.",
    "Nur ein Gedächtnis mit Passphrase lässt sich sperren. `mempane key move passphrase` legt eine fest.",
  ],

  // Backups, and the check of the whole store
  [
    "That backup is damaged, or was made with another key. Nothing was changed.",
    "Diese Sicherung ist beschädigt oder wurde mit einem anderen Schlüssel angelegt. Nichts wurde verändert.",
  ],
  [
    "Another program is reading a backup. Close it.",
    "Ein anderes Programm liest gerade eine Sicherung. Schließen Sie es.",
  ],
  ["Cannot copy {path}: {cause}.", "{path} lässt sich nicht kopieren: {cause}."],
  ["{count} {problem}.", "{problem}: {count}."],
  [
    "The index of {project} was out of step, and has been rebuilt.",
    "Der Suchindex von {project} war nicht aktuell und wurde neu aufgebaut.",
  ],

  // Reaching the service
  ["The service cannot start: {cause}.", "Der Dienst kann nicht starten: {cause}."],
  ["Cannot start the service with {path}: {cause}.", "Der Dienst lässt sich mit {path} nicht starten: {cause}."],
  ["The service ended while starting. See {path}.", "Der Dienst wurde beim Start beendet. Näheres steht in {path}."],
  ["The Mempane service does not answer. See {path}.", "Der Dienst antwortet nicht. Näheres steht in {path}."],
  ["The Mempane service did not stop within a minute.", "Der Dienst hat sich nicht innerhalb einer Minute beendet."],
  ["The Mempane service is not connected.", "Es besteht keine Verbindung zum Dienst."],
  ["The connection to the Mempane service was closed.", "Die Verbindung zum Dienst wurde getrennt."],
  ["Cannot connect to {path}: {cause}.", "Die Verbindung zu {path} ist fehlgeschlagen: {cause}."],
  ["A service is already running for {path}.", "Für {path} läuft bereits ein Dienst."],
  [
    "The service has {count} connections, which is the limit.",
    "Der Dienst hat {count} Verbindungen, mehr sind nicht möglich.",
  ],
  [
    "The service's reply cannot be read ({cause}). Is it from a newer Mempane?",
    "Die Antwort des Dienstes ist nicht lesbar ({cause}). Stammt sie von einer neueren Mempane-Version?",
  ],
  [
    "`protocol` must be {version}, the version that this service speaks.",
    "Fenster und Dienst passen nicht zusammen: Der Dienst verlangt Protokollversion {version}.",
  ],
  [
    "This user has no home folder. Set MEMPANE_HOME.",
    "Dieses Benutzerkonto hat keinen persönlichen Ordner. Setzen Sie MEMPANE_HOME.",
  ],
  ["MEMPANE_KEYSTORE must be `keyring` or `file`.", "MEMPANE_KEYSTORE muss `keyring` oder `file` sein."],
  [
    "{path} must be a folder of your own, as it holds the socket.",
    "{path} muss ein Ordner sein, der Ihnen gehört, denn dort liegt der Socket.",
  ],
  ["Cannot change what starts at login: {cause}.", "Der Start bei der Anmeldung lässt sich nicht ändern: {cause}."],

  // An auditor's window
  [
    "MEMPANE_TOKEN is an agent's token. The window opens for the owner or an auditor.",
    "MEMPANE_TOKEN ist das Token eines Agenten. Das Fenster öffnet sich nur für den Eigentümer oder die Revision.",
  ],
  ["The token is unknown or was revoked.", "Das Token ist unbekannt oder wurde widerrufen."],
  ["The token was revoked.", "Das Token wurde widerrufen."],
  ["This auditor's token is paused.", "Dieses Token der Revision ist pausiert."],
  ["Only the owner may do this.", "Das darf nur der Eigentümer."],
];
