import { catalogue } from "../i18n/catalogue";

/** Whose a trace is, and who said so. */
export const t = catalogue("ruling", {
  "whose.theirs": ["Theirs", "Diese Person"],
  "whose.somebody_elses": ["Somebody else’s", "Jemand anderes"],
  takeBack: ["Take back", "Zurücknehmen"],
  on: ["{{ruling}}: {{text}}", "{{ruling}}: {{text}}"],
  "ruled.theirs": ["Ruled theirs", "Entschieden: diese Person"],
  "ruled.somebody_elses": ["Ruled somebody else’s", "Entschieden: jemand anderes"],
  "ruled.undecided": ["Left undecided", "Offengelassen"],
  follows: ["Follows the ruling on its source", "Folgt der Entscheidung zur Quelle"],
  takenBack: ["The ruling is taken back", "Die Entscheidung ist zurückgenommen"],
  leftOut: ["Left out of the report: {{reason}}", "Nicht in der Auskunft: {{reason}}"],
  "reason.rights_of_others": ["rights of others", "Rechte anderer"],
  "reason.trade_secret": ["trade secret", "Geschäftsgeheimnis"],
  "reason.legal_privilege": ["legal privilege", "Berufsgeheimnis"],
});
