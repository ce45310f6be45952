import type { z } from 'zod';
import { checkLimit } from '../../base/limits';
import { noSuchFile, type Place } from '../../base/problem';
import { DocumentLocator } from '../../document/locate';
import { readJsonFile } from '../../json/parse';
import { toUtf8 } from '../../json/text';
import { getPath, plainJson, type JsonPath } from '../../json/value';
import { Site } from '../site';
import type { MapSource } from '../source';
import { level, project, type LdtkProject, type LdtkWorld, type Level } from './model';

const NEWEST = [1, 5];

export class Spot extends Site {
  constructor(
    readonly file: string,
    private readonly locator: DocumentLocator,
    private readonly path: JsonPath = [],
  ) {
    super();
  }

  get place(): Place {
    return { file: this.file, ...this.locator.placeOf(this.path) };
  }

  at(...steps: JsonPath): Spot {
    return new Spot(this.file, this.locator, [...this.path, ...steps]);
  }
}

export interface PlacedLevel {
  readonly level: Level;
  readonly spot: Spot;
}

export interface ReadProject {
  readonly project: LdtkProject;
  readonly spot: Spot;
  readonly worlds: readonly { readonly world: LdtkWorld; readonly levels: readonly PlacedLevel[] }[];
}

/** Reads an `.ldtk` with its separate level files. Throws a KilnError with the place of the first fault. */
export function readProject(source: MapSource, path: string): ReadProject {
  let spent = 0;
  function open<T>(file: string, schema: z.ZodType<T>, from?: Spot): [T, Spot] {
    const content = source.read(file);
    if (!content) {
      from?.fail(`The level file "${file}" is missing.`, 'missing-file');
      throw noSuchFile(file);
    }
    checkLimit('fileBytes', (spent += content.length), { file });
    const bytes = toUtf8(content, file);
    const spot = new Spot(file, new DocumentLocator(bytes, file));
    const { value } = readJsonFile(bytes, file);
    if (!from) checkVersion(getPath(value, ['jsonVersion']), spot);
    const { data, error } = schema.safeParse(plainJson(value));
    const issue = error?.issues[0];
    if (issue) spot.at(...(issue.path as JsonPath)).fail(`${issue.path.join('.')}: ${issue.message}.`);
    return [data!, spot];
  }

  const [read, spot] = open(path, project);
  const parts = read.worlds.length > 0 ? read.worlds : [read];
  const worlds = parts.map((world, index) => ({
    world,
    levels: world.levels.map((own, number): PlacedLevel => {
      const at = spot.at(...(world === read ? [] : ['worlds', index]), 'levels', number);
      if (own.layerInstances || !own.externalRelPath) return { level: own, spot: at };
      const from = at.at('externalRelPath');
      const [whole, inFile] = open(
        from.guard(() => source.resolve(own.externalRelPath!, path)),
        level,
        from,
      );
      return { level: whole, spot: inFile };
    }),
  }));
  return { project: read, spot, worlds };
}

function checkVersion(version: unknown, spot: Spot): void {
  if (typeof version !== 'string') spot.fail('This is not an LDtk project.');
  const [major, minor] = version.split('.').map(Number);
  const at = spot.at('jsonVersion');
  if (major > NEWEST[0] || (major === NEWEST[0] && minor > NEWEST[1]))
    at.fail(`This project is from LDtk ${version}; Kiln reads up to ${NEWEST.join('.')}.`, 'newer-version');
  if (!(major >= 1)) at.fail(`This project is from LDtk ${version}. Save it in LDtk 1.0 or newer first.`);
}
