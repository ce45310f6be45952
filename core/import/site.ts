import { KilnError, type Place } from '../base/problem';

/** A place in a file that is being imported. */
export abstract class Site {
  /** Looked up only for a message. */
  abstract get place(): Place;

  fail(cause: string, code = 'invalid-map'): never {
    throw new KilnError(code, cause, this.place);
  }

  /** Gives a refusal from `work` this place, unless it has a file and a line of its own. */
  guard<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      if (error instanceof KilnError && (error.place.file === undefined || error.place.line === undefined))
        this.fail(error.message, error.code);
      throw error;
    }
  }
}
