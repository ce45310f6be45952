/**
 * The code that runs inside the sandbox. It is ordinary TypeScript that crosses over as the text of its
 * functions, so each of them may use only its own arguments and the language's built-ins.
 */
import { traceCurve } from './curve';
import { createLibrary } from './library';
import { createRandomness } from './random';
import { runBuilder } from './runtime';

/** An expression for the function `(jobJson, seed, host, factories) => outputJson`. */
export const GUEST_SOURCE = `(function (job, seed, host, factories) {
  // Some compilers wrap each function in a call of this helper.
  const __name = (fn) => fn;
  const randomness = (${createRandomness.toString()})(seed);
  const library = (${createLibrary.toString()})(randomness, ${traceCurve.toString()});
  return (${runBuilder.toString()})(JSON.parse(job), factories, host, randomness, library);
})`;
