import { catalogue } from "../i18n/catalogue";

/** Saving a question that should find a memory. */
export const t = catalogue("check", {
  checkTitle: ["Check that recall finds this", "Testen, ob der Abruf das findet"],
  checkQuestion: ["A question that should find it", "Eine Frage, die sie finden soll"],
  checkHint: ["Word it as an agent would ask.", "Formulieren Sie so, wie ein Agent fragen würde."],
  checkSaved: ["Saved under Recall, Checks", "Unter Abruf, Testfragen gespeichert"],
});
