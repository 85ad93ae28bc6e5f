import { catalogue } from "../i18n/catalogue";

/** For a field that takes a number of days. */
export const t = catalogue("days", {
  unit_one: ["day", "Tag"],
  unit_other: ["days", "Tagen"],
  needsDays: ["Enter a whole number of days, from 1 to 36,500.", "Geben Sie eine ganze Zahl von 1 bis 36.500 ein."],
});
