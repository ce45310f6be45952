/** How long work may keep everything else waiting. */
const TURN_MS = 30;

/** Hands out the items, and pauses whenever the work on them has taken a turn, so that requests are answered meanwhile. */
export async function* inTurns<T>(items: Iterable<T>): AsyncGenerator<T> {
  let start = Date.now();
  for (const item of items) {
    if (Date.now() - start >= TURN_MS) {
      await new Promise((resolve) => setTimeout(() => resolve(undefined), 0));
      start = Date.now();
    }
    yield item;
  }
}
