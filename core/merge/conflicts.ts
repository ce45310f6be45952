import { describeField } from '../build/notes';
import { describePath } from '../document';
import { quote } from '../document/fault';
import { formatFloat32 } from '../json/number';
import { stringifyJson } from '../json/stringify';
import { isJsonArray, type JsonPath } from '../json/value';
import { ITEMS } from '../prefab/items';
import type { Chooser, Conflict, Maybe, Version } from './types';

const SUMMARY_LENGTH = 300;

/** Keeps the conflicts of one merge, and the choice made for each. */
export class Conflicts {
  readonly all: Conflict[] = [];
  private readonly chosen = new Map<string, Version>();

  constructor(
    readonly hasBase: boolean,
    private readonly choose: Chooser,
  ) {}

  /** `detail` tells apart several conflicts at one path. */
  settle(found: Omit<Conflict, 'id'>, detail = ''): Version {
    const id = JSON.stringify([found.entity ?? null, found.path, detail]);
    let version = this.chosen.get(id);
    if (version === undefined) {
      const outcomes = this.hasBase ? found.outcomes : { ...found.outcomes, base: undefined };
      const conflict = { ...found, id, outcomes };
      this.all.push(conflict);
      this.chosen.set(id, (version = this.choose(conflict)));
    }
    return version;
  }
}

export function summarise(value: Maybe, path: JsonPath = []): string {
  if (value === undefined) return 'not set';
  if (
    path.at(-2) === 'transform_3d' &&
    isJsonArray(value) &&
    value.every((item) => typeof item === 'number')
  ) {
    return `[${value.map(formatFloat32).join(', ')}]`;
  }
  const text = stringifyJson(value);
  return text.length > SUMMARY_LENGTH ? `${text.slice(0, SUMMARY_LENGTH)}…` : text;
}

/** A hand edit or an override goes by the field that it edits, as in the Hand Edits list, wherever the file keeps it. */
export function describePlace(path: JsonPath): string {
  const [first, second, third] = path;
  if (first === 'editor' && second === 'buildNote' && path.length === 3) return describeField(String(third));
  if (first === 'editor' && third === 'notes' && path.length === 5)
    return `${path[3]}: ${describeField(String(path[4]))}`;
  if (first === 'prefab' && second === 'overrides' && path.length > 3)
    return `${third}: ${describePath(path.slice(3).filter((step) => step !== ITEMS))}`;
  return describePath(path);
}

/** One line that names the entity, the field and both outcomes. */
export function describeConflict({ entity, path, cause, outcomes }: Conflict): string {
  const field = describePlace(path);
  const owner = entity === undefined ? 'the document' : `entity ${quote(entity)}`;
  const subject = field === '' ? owner : `${field} of ${owner}`;
  return `Conflict: ${subject} ${cause} (ours: ${outcomes.ours}; theirs: ${outcomes.theirs}).`;
}
