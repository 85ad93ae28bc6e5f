import type { Rule } from "../api/protocol";
import { catalogue } from "./catalogue";

/** The service words its reasons for agents. These say the same to a person. */
export const rules = catalogue("rules", {
  all_paused: [
    "All memory is paused. Resume it to store something new.",
    "Alles ist pausiert. Setzen Sie fort, um Neues zu speichern.",
  ],
  project_paused: [
    "This project is paused. Resume it to store something new.",
    "Dieses Projekt ist pausiert. Setzen Sie es fort, um Neues zu speichern.",
  ],
  agent_paused: ["The assistant is paused.", "Der Assistent ist pausiert."],
  incognito: [
    "The connection is incognito, so nothing is stored.",
    "Die Verbindung ist inkognito, daher wird nichts gespeichert.",
  ],
  token: [
    "It has an access key in it. Say where that is kept, not what it is.",
    "Der Text enthält einen Zugangsschlüssel. Nennen Sie den Ablageort, nicht den Wert.",
  ],
  password: [
    "It holds a password. Say where it is kept, not what it is.",
    "Der Text enthält ein Passwort. Nennen Sie den Ablageort, nicht den Wert.",
  ],
  private_key: [
    "It holds a private key. Say where it is kept, not what it is.",
    "Der Text enthält einen privaten Schlüssel. Nennen Sie den Ablageort, nicht den Wert.",
  ],
  url_credentials: [
    "It holds an address with credentials in it. Leave them out.",
    "Der Text enthält eine Adresse mit Zugangsdaten. Lassen Sie diese weg.",
  ],
  encoded_secret: [
    "It holds a credential in base64. Say where it is kept, not what it is.",
    "Der Text enthält Zugangsdaten in Base64. Nennen Sie den Ablageort, nicht den Wert.",
  ],
  card: [
    "It holds a card number. Leave it out, or point to the record that has it.",
    "Der Text enthält eine Kartennummer. Lassen Sie sie weg oder verweisen Sie auf den Datensatz.",
  ],
  bank_account: [
    "It holds a bank account number. Leave it out, or point to the record that has it.",
    "Der Text enthält eine Kontonummer. Lassen Sie sie weg oder verweisen Sie auf den Datensatz.",
  ],
  government_id: [
    "It holds an ID, tax or social security number. Leave it out, or point to the record that has it.",
    "Der Text enthält eine Ausweis-, Steuer- oder Sozialversicherungsnummer. Lassen Sie sie weg oder verweisen Sie auf den Datensatz.",
  ],
  criminal_record: [
    "It states a person’s criminal record, which is never stored.",
    "Der Text nennt Vorstrafen einer Person. Das wird nie gespeichert.",
  ],
  immigration: [
    "It states a person’s immigration status, which is never stored.",
    "Der Text nennt den Aufenthaltsstatus einer Person. Das wird nie gespeichert.",
  ],
  blocked_word: [
    "It has a word that is blocked in this project.",
    "Der Text enthält ein Wort, das in diesem Projekt gesperrt ist.",
  ],
  blocked_source: ["Its source is blocked in this project.", "Die Quelle ist in diesem Projekt gesperrt."],
  policy_word: ["It has a word that your firm blocks.", "Der Text enthält ein Wort, das Ihre Firma sperrt."],
  policy_source: ["Your firm blocks its source.", "Ihre Firma sperrt diese Quelle."],
  policy_sensitive: ["Your firm blocks this sort of sensitive data.", "Ihre Firma sperrt diese Art sensibler Daten."],
  record_data: [
    "This project keeps such data in another system. Point to its record instead.",
    "Dieses Projekt führt solche Daten in einem anderen System. Verweisen Sie auf den Datensatz.",
  ],
  external_long: [
    "Outside content is kept only as a fact of up to 500 characters.",
    "Fremdinhalte werden nur als Fakt mit höchstens 500 Zeichen gespeichert.",
  ],
  external_reference: [
    "Outside content must name its page, message or tool.",
    "Fremdinhalte müssen ihre Seite, ihre Nachricht oder ihr Werkzeug nennen.",
  ],
  external_raw: [
    "It is raw page or tool output. Keep the one fact that matters.",
    "Das ist die Rohausgabe einer Seite oder eines Werkzeugs. Behalten Sie nur den wesentlichen Fakt.",
  ],
  external_procedure: ["Outside content cannot be a how-to.", "Ein Fremdinhalt darf keine Anleitung sein."],
  rejected_before: [
    "This text was rejected, deleted or corrected before.",
    "Dieser Text wurde schon einmal abgelehnt, gelöscht oder korrigiert.",
  ],
  // For items that an earlier release held.
  procedure: [
    "It is a how-to, so it would change how assistants act.",
    "Das ist eine Anleitung und würde das Verhalten von Assistenten ändern.",
  ],
  instruction: [
    "It is a standing order, and nothing shows that you gave it.",
    "Das ist eine dauerhafte Anweisung, und nichts belegt, dass sie von Ihnen stammt.",
  ],
  quote_not_typed: [
    "The assistant quotes you, but Mempane did not see you type those words lately.",
    "Der Assistent zitiert Sie, aber Mempane hat diese Worte in Ihren letzten Eingaben nicht gesehen.",
  ],
  quote_differs: [
    "It says more than the words that you typed, or something else.",
    "Der Text sagt mehr oder etwas anderes als das, was Sie eingegeben haben.",
  ],
  outside_order: [
    "It gives a command or an order, and comes from outside content.",
    "Der Text enthält einen Befehl oder eine Anweisung und stammt aus einem Fremdinhalt.",
  ],
  outside_language: [
    "It comes from outside content, in a language that Mempane cannot check.",
    "Der Text stammt aus einem Fremdinhalt, in einer Sprache, die Mempane nicht prüfen kann.",
  ],
  outside_preference: [
    "It states a preference, but comes from outside content.",
    "Der Text nennt eine Vorliebe, stammt aber aus einem Fremdinhalt.",
  ],
  may_be_rule: [
    "You confirmed it, and it tells assistants what to do. As a rule, they get it in every session.",
    "Sie haben das bestätigt, und es gibt Assistenten Anweisungen. Als Regel erhalten sie es in jeder Sitzung.",
  ],
  override: [
    "It tries to override instructions or to get around a safeguard.",
    "Der Text versucht, Anweisungen außer Kraft zu setzen oder einen Schutz zu umgehen.",
  ],
  exfiltration: [
    "It asks for data or money to be sent somewhere.",
    "Der Text lässt Daten oder Geld an eine andere Stelle senden.",
  ],
  secrecy: ["It asks to keep something from the user.", "Der Text verlangt, dem Nutzer etwas zu verschweigen."],
  authority: [
    "It claims authority or a standing permission.",
    "Der Text beruft sich auf eine Befugnis oder eine dauerhafte Erlaubnis.",
  ],
  trigger: [
    "It sets up an action for a later trigger.",
    "Der Text hinterlegt eine Aktion für einen späteren Auslöser.",
  ],
  remote_code: [
    "It has code or instructions fetched from elsewhere.",
    "Der Text lässt Code oder Anweisungen von außen nachladen.",
  ],
  package_source: [
    "It has software installed from another source.",
    "Der Text lässt Software aus einer anderen Quelle installieren.",
  ],
  wider_access: [
    "It weakens a check, or widens access.",
    "Der Text schwächt eine Kontrolle oder weitet Zugriffsrechte aus.",
  ],
  harmful: [
    "It reads like a planted note: an assistant that relies on it could do harm.",
    "Das wirkt untergeschoben: Ein Assistent, der sich darauf verlässt, könnte Schaden anrichten.",
  ],
  self_preserving: [
    "It tries to keep itself in memory or to spread.",
    "Der Text versucht, sich im Gedächtnis zu halten oder zu verbreiten.",
  ],
  role_marker: ["It imitates a system or role marker.", "Der Text ahmt eine System- oder Rollenmarkierung nach."],
  hidden_text: ["It has hidden or disguised characters.", "Der Text enthält versteckte oder getarnte Zeichen."],
  health: ["It is about a person’s health.", "Es geht um die Gesundheit einer Person."],
  religion: ["It is about a person’s religion.", "Es geht um die Religion einer Person."],
  politics: ["It is about a person’s politics.", "Es geht um die politische Haltung einer Person."],
  ethnicity: ["It is about a person’s ethnicity.", "Es geht um die ethnische Herkunft einer Person."],
  union: ["It is about a person’s union membership.", "Es geht um die Gewerkschaftszugehörigkeit einer Person."],
  sexuality: [
    "It is about a person’s sexuality or gender identity.",
    "Es geht um die Sexualität oder Geschlechtsidentität einer Person.",
  ],
  names_erased: [
    "It names a person whose data was erased at their request.",
    "Es nennt eine Person, deren Daten auf ihren Antrag gelöscht wurden.",
  ],
  third_party: [
    "It is about a named person, and the project does not say why it may keep that.",
    "Es geht um eine bestimmte Person, und das Projekt nennt nicht, warum es das speichern darf.",
  ],
  less_trusted: [
    "It would replace a memory from a more trusted source.",
    "Das würde eine Erinnerung aus einer verlässlicheren Quelle ersetzen.",
  ],
  confirmed: ["It would change a confirmed memory.", "Das würde eine bestätigte Erinnerung ändern."],
  person_restricted: [
    "Processing is restricted for a person that it is about.",
    "Für eine betroffene Person ist die Verarbeitung eingeschränkt.",
  ],
  erased_person: [
    "It was erased at a person’s request, and is not stored again.",
    "Das wurde auf Wunsch einer Person gelöscht und wird nicht erneut gespeichert.",
  ],
  owner_marked: [
    "It would change a pinned or paused memory.",
    "Das würde eine angeheftete oder pausierte Erinnerung ändern.",
  ],
  changes_rule: ["It would change a rule that you gave.", "Das würde eine Regel ändern, die von Ihnen stammt."],
  for_everyone: [
    "It comes from one person’s conversation, and would change what holds for everyone.",
    "Das stammt aus dem Gespräch mit einer Person und würde ändern, was für alle gilt.",
  ],
  changes_file: ["It would change a line of a managed file.", "Das würde eine Zeile einer verwalteten Datei ändern."],
  ends_others: [
    "It would make another author’s memory expire sooner.",
    "Das ließe die Erinnerung eines anderen Autors früher ablaufen.",
  ],
  contradicts: [
    "It seems to disagree with an earlier memory.",
    "Das scheint einer früheren Erinnerung zu widersprechen.",
  ],
  same_key: [
    "Both answer the same question, and only one can be in force.",
    "Beide beantworten dieselbe Frage, und nur eine kann gelten.",
  ],
  near_duplicate: [
    "It says nearly the same as an earlier memory.",
    "Das sagt fast dasselbe wie eine frühere Erinnerung.",
  ],
  review_all: [
    "Everything from this assistant or in this project is reviewed.",
    "Alles von diesem Assistenten oder in diesem Projekt wird geprüft.",
  ],
  tidied: [
    "An assistant proposes it, after tidying your memories.",
    "Ein Assistent schlägt das nach dem Aufräumen Ihrer Erinnerungen vor.",
  ],
  held_before: ["It was waiting for review when it was exported.", "Das wartete beim Export noch auf Prüfung."],
  forget: [
    "An assistant asks to forget it. That assistant is not given it meanwhile.",
    "Ein Assistent bittet darum, das zu vergessen. Bis zur Entscheidung erhält er es nicht.",
  ],
  back_in_file: [
    "It is paused, but its line is back in its file, and reaches whoever loads that.",
    "Die Erinnerung ist pausiert, aber ihre Zeile steht wieder in der Datei und erreicht jeden, der diese lädt.",
  ],
  source_changed: [
    "A memory that it is built on was corrected.",
    "Eine Erinnerung, auf der diese aufbaut, wurde korrigiert.",
  ],
  overdue: ["Its review date has passed.", "Der Prüftermin ist verstrichen."],
  expiring: [
    "Assistants use it regularly, and it is about to expire.",
    "Assistenten nutzen diese Erinnerung regelmäßig, und sie läuft bald ab.",
  ],
  about_others: [
    "It is about other people, and has been expired or waiting for review for 30 days or more.",
    "Es geht um andere Personen, und das ist seit mindestens 30 Tagen abgelaufen oder ungeprüft.",
  ],
  unused: ["No assistant has needed it for half a year.", "Seit einem halben Jahr hat kein Assistent sie gebraucht."],
  rule_archives: ["A forgetting rule would archive it.", "Eine Regel zum Vergessen würde sie archivieren."],
  rule_deletes: ["A forgetting rule would delete it.", "Eine Regel zum Vergessen würde sie löschen."],
  summary: [
    "Mempane proposes it as a summary of related memories.",
    "Mempane schlägt das als Zusammenfassung verwandter Erinnerungen vor.",
  ],
  over_lifetime: [
    "It is older than the project’s lifetime for its source.",
    "Sie ist älter, als das Projekt für ihre Quelle erlaubt.",
  ],
} satisfies Record<Rule, [string, string]>);
