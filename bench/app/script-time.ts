import type { Page } from '@playwright/test';
import { check } from '../figures';

/** Milliseconds of CPU time on the window's thread, so that a busy rasteriser adds nothing. */
export interface ScriptTime {
  /** All of the window's script, with the layouts and garbage collections that it forces. */
  readonly script: number;
  /** Input handlers and animation frames alone, which is the viewport's share. */
  readonly viewport: number;
  /** Taking in what the main process sends, the mirror's changes included. */
  readonly messages: number;
}

interface TraceEvent {
  readonly name: string;
  readonly pid: number;
  readonly tid: number;
  readonly ts: number;
  readonly dur?: number;
  readonly tdur?: number;
  readonly args: {
    readonly data?: { readonly url?: string };
    readonly chrome_mojo_event_info?: { readonly mojo_interface_tag?: string };
  };
}

/** The panels are drawn in microtasks, and what they put off runs in timers. */
type Share = 'viewport' | 'messages' | 'panels' | 'driver';

const CATEGORIES = ['devtools.timeline', 'v8.execute', 'mojom'];

/** Undefined for an event that is no script, or that only goes on with the script around it. */
function shareOf(
  { name, args }: TraceEvent,
  around: Share | undefined,
  next: TraceEvent | undefined,
): Share | undefined {
  if (around === 'driver') return undefined;
  if (name === 'RunMicrotasks') return 'panels';
  if (around) return undefined;
  const sender = args.chrome_mojo_event_info?.mojo_interface_tag;
  if (sender) return /^electron/.test(sender) ? 'messages' : /DevTools/.test(sender) ? 'driver' : undefined;
  if (name === 'FireAnimationFrame') return 'viewport';
  // What Playwright puts into the page has no address.
  if (name === 'TimerFire')
    return next?.name === 'FunctionCall' && !next.args.data?.url ? 'driver' : 'panels';
  return name === 'FunctionCall' ? (args.data?.url ? 'viewport' : 'driver') : undefined;
}

/** What the window's script takes during `work`, from Chromium's own trace. */
export async function scriptTime(page: Page, work: () => Promise<unknown>): Promise<ScriptTime> {
  const browser = page.context().browser()!;
  await browser.startTracing(page, { categories: CATEGORIES });
  await work();
  const { traceEvents } = JSON.parse(String(await browser.stopTracing())) as { traceEvents: TraceEvent[] };
  const frame = traceEvents.find(({ name }) => name === 'FireAnimationFrame');
  check(frame, 'a frame is drawn');
  const events = traceEvents
    .filter(({ pid, tid, tdur }) => pid === frame.pid && tid === frame.tid && tdur !== undefined)
    .filter(({ name }) => !name.startsWith('v8.'))
    .sort((a, b) => a.ts - b.ts || b.dur! - a.dur!);

  const totals = { viewport: 0, messages: 0, panels: 0, driver: 0 };
  let open: { share: Share; end: number }[] = [];
  for (const [at, event] of events.entries()) {
    open = open.filter(({ end }) => end > event.ts);
    const around = open.at(-1)?.share;
    const share = shareOf(event, around, events[at + 1]);
    if (!share) continue;
    totals[share] += event.tdur! / 1000;
    if (around) totals[around] -= event.tdur! / 1000;
    open.push({ share, end: event.ts + event.dur! });
  }
  const { viewport, messages, panels } = totals;
  return { script: viewport + messages + panels, viewport, messages };
}
