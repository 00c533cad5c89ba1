export interface Moment {
  /** On the wall clock, since 1970. */
  seconds: number;
  nanoseconds: number;
  /** How many seconds the wall clock is ahead of UTC. */
  offset: number;
}

const MOMENT = /^([+-]?\d+)-(\d\d)-(\d\d)(?: ([\d:]+)(?:\.(\d+))?(?:([+-])([\d:]+))?)?$/;
const SECONDS_IN_400_YEARS = 146_097 * 86_400;

/** Of "12:30:00", "12:30" or "". */
function secondsOf(clock: string): number {
  return Number(clock.slice(0, 2)) * 3600 + Number(clock.slice(3, 5)) * 60 + Number(clock.slice(6, 8));
}

/** A date, or a timestamp like "-0044-03-15 12:00:00.5+01:00", of any year. */
export function parseMoment(text: string): Moment | undefined {
  const [, year, month, day, clock = "", fraction = "", sign, offset = ""] = MOMENT.exec(text) ?? [];
  if (year === undefined) return undefined;
  // The calendar repeats every 400 years, which brings any year within JavaScript's.
  const cycles = Math.floor((Number(year) - 2000) / 400);
  const midnight = Date.UTC(Number(year) - cycles * 400, Number(month) - 1, Number(day)) / 1000;
  return {
    seconds: cycles * SECONDS_IN_400_YEARS + midnight + secondsOf(clock),
    nanoseconds: Number(fraction.padEnd(9, "0")),
    offset: sign === "-" ? -secondsOf(offset) : secondsOf(offset),
  };
}
