import { KilnError, type Place, type Problem } from '../base/problem';
import { JsonLocator } from '../json/locate';
import { toUtf8 } from '../json/text';
import type { JsonPath } from '../json/value';

/**
 * Finds the line of an entity or a field, for problems that show only after a document was read.
 * Nothing is scanned until the first question, so one can be kept at hand for free.
 */
export class DocumentLocator {
  private json: JsonLocator | undefined;
  private offsets: Map<string, number> | undefined;

  constructor(
    private readonly source: Uint8Array | string,
    private readonly file?: string,
  ) {}

  /** The place of a path from the top of the file, or of as much of it as exists. */
  placeOf(path: JsonPath): Place {
    return this.attempt((json) => json.find(path));
  }

  /**
   * The place of a path inside an entity, in the file's own keys: `['components', 'sindri.sprite', 'texture']`.
   * An entity inside an instance (`coin-3/sparkle`) is found at its override, or else at the instance.
   */
  placeOfEntity(id: string, path: JsonPath = []): Place {
    const place = this.attempt((json) => {
      const offsets = (this.offsets ??= entityOffsets(json));
      const own = offsets.get(id);
      if (own !== undefined) return json.find(path.length > 0 ? path : ['id'], own);
      for (let end = id.lastIndexOf('/'); end > 0; end = id.lastIndexOf('/', end - 1)) {
        const instance = offsets.get(id.slice(0, end));
        if (instance !== undefined)
          return json.find(['prefab', 'overrides', id.slice(end + 1), ...path], instance);
      }
      return undefined;
    });
    return { ...place, entity: id };
  }

  /** Gives a line to a problem that names an entity of this file and has none yet. */
  locate(problem: Problem, path?: JsonPath): Problem {
    const elsewhere = problem.file !== undefined && problem.file !== this.file;
    if (elsewhere || problem.line !== undefined || problem.entity === undefined) return problem;
    return { ...problem, ...this.placeOfEntity(problem.entity, path) };
  }

  private attempt(search: (json: JsonLocator) => number | undefined): Place {
    try {
      this.json ??= new JsonLocator(toUtf8(this.source), { file: this.file });
      const offset = search(this.json);
      if (offset !== undefined) return this.json.lines.placeOf(offset);
    } catch (error) {
      // Text that does not parse has no fields to point at, and its first fault is the best place there is.
      if (error instanceof KilnError) return error.place;
    }
    return this.file === undefined ? {} : { file: this.file };
  }
}

function entityOffsets(json: JsonLocator): Map<string, number> {
  const offsets = new Map<string, number>();
  for (const offset of json.childrenAt(json.find(['entities'])).values()) {
    const id = json.stringAt(json.find(['id'], offset));
    if (id !== undefined) offsets.set(id, offset);
  }
  return offsets;
}
