const LINES_PER_SECOND = 100;
const LONGEST_LINE = 2000;

function describe(value: unknown): string {
  if (typeof value !== 'object' || value === null || value instanceof Error) return String(value);
  try {
    return JSON.stringify(value);
  } catch {
    return Object.prototype.toString.call(value);
  }
}

/** Sends what is logged to `write` instead. The limit is here, before a logging loop can flood the editor's process. */
export function redirectConsole(write: (line: string) => void): void {
  let [second, count] = [0, 0];
  const log = (...values: unknown[]): void => {
    const now = Math.floor(Date.now() / 1000);
    if (now !== second) [second, count] = [now, 0];
    if (++count <= LINES_PER_SECOND) write(values.map(describe).join(' ').slice(0, LONGEST_LINE));
    else if (count === LINES_PER_SECOND + 1) write('… (the rest of this second is left out)');
  };
  for (const [name, member] of Object.entries(console)) {
    if (typeof member === 'function') Reflect.set(console, name, log);
  }
}
