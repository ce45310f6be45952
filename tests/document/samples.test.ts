import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { documentKindOf, readDocument } from '../../core/document';
import { migrateScene } from '../../core/document/migrations';
import { parseJson } from '../../core/json/parse';
import { stringifyJson } from '../../core/json/stringify';
import { jsonEqual, type JsonObject } from '../../core/json/value';
import { fromRoot } from '../../scripts/root';
import { format } from './support';

const FOLDER = fromRoot('../shared/format/samples');
const present = fs.existsSync(FOLDER);
const names = present ? (fs.readdirSync(FOLDER, { recursive: true }) as string[]) : [];
const samples = names.filter((name) => documentKindOf(name) || /\.v\d\.json$/.test(name));
const read = (name: string): string => fs.readFileSync(join(FOLDER, name), 'utf8');

/** The canonical text of old JSON as it stands, by passing it off as the newest version. */
function formatUnmigrated(json: JsonObject): string {
  const text = format(stringifyJson({ ...json, format_version: 10 }));
  return text.replace('"format_version": 10', `"format_version": ${json.format_version}`);
}

describe.skipIf(!present)("the Sindri engine's own files (skipped without ../shared/format/samples)", () => {
  it.each(samples)('%s opens and reaches a fixed point with nothing lost', (name) => {
    const { document, version, warnings } = readDocument(read(name), { file: name });
    const text = format(read(name), name);
    expect(warnings).toEqual([]);
    expect(format(text, name)).toBe(text);
    expect(text).toContain(`"format_version": ${document.kind === 'prefab' ? 1 : 10},`);
    if (document.kind === 'scene' && version < 10) return;
    const saved = readDocument(text, { file: name }).document.entities;
    for (const entity of (parseJson(read(name)) as JsonObject).entities as JsonObject[]) {
      const { components, editor, name: savedName, parent } = saved.find(({ id }) => id === entity.id)!;
      expect(jsonEqual([components, editor], [entity.components ?? {}, entity.editor ?? {}])).toBe(true);
      expect([savedName, parent]).toEqual([entity.name ?? undefined, entity.parent ?? undefined]);
    }
  });

  it.each(samples.filter((name) => /(coin|standing-stone)\.prefab$|fixture\.scene$/.test(name)))(
    '%s is reproduced byte for byte',
    (name) => expect(format(read(name), name)).toBe(read(name)),
  );

  it.each(samples.filter((name) => /(scene|v2|v3)\.json$/.test(name)))(
    '%s is reproduced at its own version',
    (name) => {
      expect(formatUnmigrated(parseJson(read(name)) as JsonObject)).toBe(read(name));
    },
  );

  it.each(samples.filter((name) => name.includes('legacy')))(
    "%s migrates to the engine's version 4",
    (name) => {
      const json = parseJson(read(name)) as JsonObject;
      const expected = read(name.replace(/legacy[\\/](\w+)\.v\d/, '$1.scene'));
      expect(formatUnmigrated(migrateScene(json, json.format_version as number, 4))).toBe(expected);
    },
  );
});
