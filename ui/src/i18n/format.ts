import { DAY, dayFromToday, daysFromToday, localDay, roughly } from "../lib/days";
import { locale } from "./catalogue";
import { common } from "./common";

/** Making a formatter costs far more than using one, and every row uses several. */
function perLocale<T>(make: (tag: string) => T): () => T {
  const made = new Map<string, T>();
  return () => {
    const formatter = made.get(locale.get()) ?? make(locale.get());
    made.set(locale.get(), formatter);
    return formatter;
  };
}

const numbers = perLocale((tag) => new Intl.NumberFormat(tag));
const percentages = perLocale((tag) => new Intl.NumberFormat(tag, { style: "percent" }));
const kilobytes = perLocale(
  (tag) => new Intl.NumberFormat(tag, { style: "unit", unit: "kilobyte", maximumFractionDigits: 1 }),
);
const lists = perLocale((tag) => new Intl.ListFormat(tag));
const distances = perLocale((tag) => new Intl.RelativeTimeFormat(tag));
const dates = perLocale((tag) => new Intl.DateTimeFormat(tag, { day: "numeric", month: "short", year: "numeric" }));
const times = perLocale((tag) => new Intl.DateTimeFormat(tag, { timeStyle: "short" }));
const instants = perLocale((tag) => new Intl.DateTimeFormat(tag, { dateStyle: "medium", timeStyle: "medium" }));

export const formatInstant = (time: string) => instants().format(new Date(time));
export const formatList = (items: string[]) => lists().format(items);
export const formatNumber = (value: number) => numbers().format(value);
export const formatPercent = (value: number) => percentages().format(value);
export const formatKilobytes = (bytes: number) => kilobytes().format(bytes && Math.max(0.1, bytes / 1000));
export const formatDate = (time: string | Date) => dates().format(new Date(time));

/** A period is stored with the first moment after it. One that ends at midnight is named by its last day. */
export function formatEnd(time: string): string {
  const [end, last] = [new Date(time), new Date(Date.parse(time) - 1)];
  return localDay(last) === localDay(end) ? formatMoment(time) : formatDate(last);
}

export function formatDay(time: string): string {
  const day = localDay(new Date(time));
  return day === dayFromToday(0) ? common("today") : day === dayFromToday(-1) ? common("yesterday") : formatDate(time);
}

export const formatMoment = (time: string) => `${formatDay(time)}, ${times().format(new Date(time))}`;

export function formatAgo(time: string): string {
  const [count, unit] = roughly(Date.parse(time) - Date.now());
  return count >= 0 ? common("justNow") : distances().format(count, unit);
}

export function formatAhead(time: string): string {
  const [count, unit] = roughly(Math.max(60_000, Date.parse(time) - Date.now()));
  return distances().format(count, unit);
}

/** For an erasure, which happens once a day and can be late: hours and minutes would promise too much. */
export function formatDaysAhead(time: string): string {
  const days = daysFromToday(new Date(time));
  return days < 1 ? common("soon") : distances().format(...roughly(days * DAY));
}

/** Joins the parts of a row's second line. */
export function dotted(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}
