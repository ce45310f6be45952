import fs from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { readDocument, writeDocument } from '../core/document';

export const GROUP_SIZE = 100;
/** The distance between neighbouring sprites, and the size of each in Tiled. */
export const PITCH = 16;

export interface Placement {
  readonly index: number;
  readonly group: number;
  readonly x: number;
  readonly y: number;
  /** Its custom field, which no other sprite of any level has. */
  readonly points: number;
}

export interface Level {
  readonly name: string;
  readonly groups: Placement[][];
}

/** What an editor has opened and saved before it counts as running: ten other levels of 1,000 sprites. */
export const EARLIER_LEVELS = Array.from({ length: 10 }, (_, level): Level => ({
  name: `earlier${level}`,
  groups: groupsOf(1000, (level + 1) * 10_000_000),
}));

/** The one scene that every editor is given: named sprites in rows of 100, each row a group. */
export function groupsOf(count: number, firstPoints = 0): Placement[][] {
  return Array.from({ length: Math.ceil(count / GROUP_SIZE) }, (_, group) =>
    Array.from({ length: Math.min(GROUP_SIZE, count - group * GROUP_SIZE) }, (_, column) => ({
      index: group * GROUP_SIZE + column,
      group,
      x: (column + 0.5) * PITCH,
      y: (group + 0.5) * PITCH,
      points: firstPoints + group * GROUP_SIZE + column,
    })),
  );
}

function entitiesOf(groups: Placement[][], body: (placement: Placement) => object, unit = 1): object[] {
  return groups.flatMap((members, group) => [
    {
      id: `g${group}`,
      name: `Group${group}`,
      parent: null,
      transform_3d: { position: [0, 0, 0] },
      components: {},
    },
    ...members.map((member) => ({
      id: `e${member.index}`,
      name: `Sprite${member.index}`,
      parent: `g${group}`,
      transform_3d: { position: [member.x / unit, member.y / unit, 0] },
      ...body(member),
    })),
  ]);
}

const SPRITE = { 'sindri.sprite': { texture: 'a.png' } };
const sprite = (points: number): object => ({ components: { ...SPRITE, 'game.value': { points } } });
const instance = (): object => ({ prefab: { source: 'thing.prefab' } });
const indented = (entities: object[], version = 10): string =>
  JSON.stringify({ format_version: version, entities }, null, 2);
const canonical = (text: string): string => writeDocument(readDocument(text, { file: 'a.scene' }).document);

export function prefabText(points: number): string {
  const parts = ['Hat', 'Shadow'].map((name) => ({
    id: name.toLowerCase(),
    name,
    parent: 'thing',
    components: SPRITE,
  }));
  return indented([{ id: 'thing', name: 'Thing', ...sprite(points) }, ...parts], 1);
}

/** The arguments of the `i`th `spawn`. It moves when `lift` changes, and no other has its payload. */
export const SPAWNED = `"s" + i, {
        position: [i % 100, Math.floor(i / 100) + lift(), 0],
        components: { "sindri.sprite": { texture: "a.png" }, "game.value": { points: i } },
      }`;

/** Digits follow it. One more moves every sprite, and none out of view. */
export const LIFT = 'const lift = () => 0.1 * (digits % 7), digits = ';

/** A builder of `count` sprites, which ends in the digits of `lift`. */
export function builderText(count: number, lift: number): string {
  return `import { defineBuilder } from "kiln";

export default defineBuilder({
  build({ spawn }) {
    for (let i = 0; i < ${count}; i++) {
      spawn(${SPAWNED});
    }
  },
});
${LIFT}${lift}`;
}

/** A level as Kiln saves it, with no two payloads alike. */
export function levelText(groups: Placement[][]): string {
  return canonical(indented(entitiesOf(groups, ({ points }) => sprite(points))));
}

/** Writes every scene that the cases open, at one size, as a project in `folder`. */
export function writeProject(folder: string, count: number): void {
  const groups = groupsOf(count);
  // For the window, in units of one sprite, so that they tile the view.
  const tiled = entitiesOf(groups, ({ points }) => sprite(points), PITCH);
  const target = { id: 'target', name: 'Target', components: { 'kiln.builder': { source: 'field.ts' } } };
  const placed = Array.from({ length: 1000 }, (_, i) => ({
    id: `thing${i}`,
    transform_3d: { position: [(i % 40) * 2, Math.floor(i / 40) * 2, 1] },
    ...instance(),
  }));
  const image = new PNG({ width: PITCH, height: PITCH });
  image.data.fill(Buffer.from([255, 148, 71, 255]));
  const files = {
    'a.png': PNG.sync.write(image),
    'thing.prefab': prefabText(1),
    'field.ts': builderText(1000, 1),
    'canonical.scene': levelText(groups),
    'instances.scene': canonical(indented(entitiesOf(groups, instance))),
    'level.scene': canonical(indented(tiled)),
    'mixed.scene': canonical(indented([...tiled, ...placed, target])),
  };
  fs.mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) fs.writeFileSync(join(folder, name), content);
}
