import { catalogue } from "../i18n/catalogue";

/** What the firm has set, wherever that shows. */
export const t = catalogue("policy", {
  setByFirm: ["Set by your firm", "Von Ihrer Firma festgelegt"],
  blocked_words: ["Words that your firm blocks", "Wörter, die Ihre Firma sperrt"],
  blocked_sources: ["Sources that your firm blocks", "Quellen, die Ihre Firma sperrt"],
  blocked_sensitive: ["Sensitive subjects that your firm blocks", "Sensible Themen, die Ihre Firma sperrt"],
  purposes: ["Purposes that your firm allows", "Zwecke, die Ihre Firma erlaubt"],
  noPurpose: ["None", "Keiner"],
  retention_days: ["Your firm’s retention period", "Aufbewahrungsfrist Ihrer Firma"],
  days_one: ["{{count, number}} day", "{{count, number}} Tag"],
  days_other: ["{{count, number}} days", "{{count, number}} Tage"],
  limit_one: [
    "Your firm keeps a memory for {{count, number}} day at most, and only the firm can change that.",
    "Ihre Firma bewahrt eine Erinnerung höchstens {{count, number}} Tag auf, und nur sie kann das ändern.",
  ],
  limit_other: [
    "Your firm keeps a memory for {{count, number}} days at most, and only the firm can change that.",
    "Ihre Firma bewahrt eine Erinnerung höchstens {{count, number}} Tage auf, und nur sie kann das ändern.",
  ],
  trouble: [
    "Nothing new is stored until an administrator mends your firm’s policy.",
    "Bis ein Administrator die Richtlinie Ihrer Firma korrigiert, wird nichts Neues gespeichert.",
  ],
});
