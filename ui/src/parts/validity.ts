import { common } from "../i18n/common";
import { formatDate } from "../i18n/format";
import { startOfDay } from "../lib/days";

/** The web view's own messages are in the system's language, which need not be the window's. */
function problemWith({ type, validity, min, max, validationMessage }: HTMLInputElement): string {
  if (type === "date") {
    if (validity.rangeUnderflow) return common("invalid.tooEarly", { day: formatDate(startOfDay(min)) });
    if (validity.rangeOverflow) return common("invalid.tooLate", { day: formatDate(startOfDay(max)) });
    if (validity.badInput) return common("invalid.date");
  }
  if (validity.rangeUnderflow) return common("invalid.tooSmall", { min });
  if (validity.rangeOverflow) return common("invalid.tooLarge", { max });
  return validity.valueMissing ? common("invalid.missing") : validationMessage;
}

/** Unfolds and focuses the form's first invalid field, and returns what is wrong with it. */
export function revealInvalid(form: HTMLFormElement): string | undefined {
  const field = form.querySelector<HTMLInputElement>(":is(input, textarea, select):invalid");
  if (!field) return undefined;
  const fold = field.closest("details");
  if (fold) fold.open = true;
  field.focus();
  const name = field.labels?.[0]?.textContent ?? field.ariaLabel;
  return name ? `${name}: ${problemWith(field)}` : problemWith(field);
}
