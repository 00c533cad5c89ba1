// Times are taken inside the page, so that Playwright's round trips are not in them.

import type { Page } from "@playwright/test";

export const ROUNDS = Number(process.env.TARN_BENCH_ROUNDS ?? 5);

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(Math.floor(values.length * share), values.length - 1)]!;
}

/** Prints one line of JSON, with figures to one decimal place. */
export function report(what: string, figures: Record<string, number>): void {
  const rounded = Object.entries(figures).map(([name, figure]) => [name, Number(figure.toFixed(1))]);
  console.log(JSON.stringify({ what, ...Object.fromEntries(rounded) }));
}

export async function reportMedian(what: string, measure: () => Promise<number>): Promise<void> {
  const times: number[] = [];
  for (let round = 0; round < ROUNDS; round++) times.push(await measure());
  report(what, { medianMs: percentile(times, 0.5), slowestMs: Math.max(...times) });
}

/** An element, by a CSS selector and a part of its text. */
export interface Sign {
  selector: string;
  text?: string;
}

/** Opens an address afresh, and gives the time from then to the end of the frame that first has each sign. */
export async function timeOpening(page: Page, url: string, signs: Sign[]): Promise<number[]> {
  await page.goto("about:blank");
  await page.goto(url, { waitUntil: "commit" });
  return Promise.all(signs.map((sign) => timeOfSign(page, sign)));
}

/** By the page's clock, which starts with its navigation. */
export function timeOfSign(page: Page, sign: Sign): Promise<number> {
  return page.evaluate(async ({ selector, text = "" }) => {
    const isThere = (): boolean =>
      [...document.querySelectorAll(selector)].some(({ textContent }) => textContent.includes(text));
    do await new Promise(requestAnimationFrame);
    while (!isThere());
    await new Promise((painted) => setTimeout(painted));
    return performance.now();
  }, sign);
}

/** Starts a clock of the CPU time of the page's main thread, which a busy machine hardly changes. */
async function startCpuClock(page: Page): Promise<() => Promise<number>> {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Performance.enable", { timeDomain: "threadTicks" });
  return async () => {
    const { metrics } = await devTools.send("Performance.getMetrics");
    await devTools.detach();
    return metrics.find(({ name }) => name === "TaskDuration")!.value * 1000;
  };
}

/** Reports the gaps between frames while `act` runs. */
export async function reportFrames(page: Page, what: string, act: () => Promise<unknown>): Promise<void> {
  const recorder = await page.evaluateHandle(() => {
    const state = { times: [] as number[], isOn: true };
    const note = (time: number): void => {
      state.times.push(time);
      if (state.isOn) requestAnimationFrame(note);
    };
    requestAnimationFrame(note);
    return state;
  });
  const stopCpuClock = await startCpuClock(page);
  await act();
  const cpuMs = await stopCpuClock();
  const times = await recorder.evaluate((state) => {
    state.isOn = false;
    return state.times;
  });
  const gaps = times.slice(1).map((time, index) => time - times[index]!);
  report(what, {
    frames: gaps.length,
    medianMs: percentile(gaps, 0.5),
    p99Ms: percentile(gaps, 0.99),
    percentOver33Ms: (100 * gaps.filter((gap) => gap > 33).length) / gaps.length,
    cpuMsPerFrame: cpuMs / gaps.length,
  });
}
