export const DAY = 86_400_000;

/** A day on the local calendar, as `YYYY-MM-DD`. */
export type LocalDay = string;

/** Both ends are included. */
export interface DayRange {
  from?: LocalDay;
  to?: LocalDay;
}

export function localDay(date: Date): LocalDay {
  const pad = (value: number, width: number) => String(value).padStart(width, "0");
  return `${pad(date.getFullYear(), 4)}-${pad(date.getMonth() + 1, 2)}-${pad(date.getDate(), 2)}`;
}

/** Counts on the calendar, because a day has 23 or 25 hours when the clocks change. */
export function startOfDay(day: LocalDay, daysLater = 0): Date {
  const date = new Date(`${day}T12:00:00`);
  date.setDate(date.getDate() + daysLater);
  date.setHours(0, 0, 0, 0);
  return date;
}

export function dayFromToday(days: number): LocalDay {
  return localDay(startOfDay(localDay(new Date()), days));
}

export function daysFromToday(date: Date): number {
  return Math.round((startOfDay(localDay(date)).getTime() - startOfDay(dayFromToday(0)).getTime()) / DAY);
}

export function endOfDay(day: LocalDay): Date {
  return new Date(startOfDay(day, 1).getTime() - 1000);
}

/** The instants for a filter, which includes its `after` and excludes its `before`. */
export function instantsOf({ from, to }: DayRange): { after?: string; before?: string } {
  return {
    after: from ? startOfDay(from).toISOString() : undefined,
    before: to ? startOfDay(to, 1).toISOString() : undefined,
  };
}

/** The unit in which a person would say a distance in time. */
export function roughly(milliseconds: number): [number, Intl.RelativeTimeFormatUnit] {
  const count = (unit: number) => Math.sign(milliseconds) * Math.round(Math.abs(milliseconds) / unit);
  const size = Math.abs(milliseconds);
  if (size < 59.5 * 60_000) return [count(60_000), "minute"];
  if (size < 23.5 * 3_600_000) return [count(3_600_000), "hour"];
  if (size < 99.5 * DAY) return [count(DAY), "day"];
  if (size < 715 * DAY) return [count(30.44 * DAY), "month"];
  return [count(365.25 * DAY), "year"];
}
