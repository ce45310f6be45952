/**
 * A `.rules` file says which tiles a grid of values gets. Its rules run in order, group by group, and an earlier one
 * draws in front. The types here are the file's own JSON: whatever is at its default is left out, and keys that Kiln
 * does not know are carried along.
 */
import { z } from 'zod';
import { KilnError } from '../base/problem';
import { DocumentLocator } from '../document/locate';
import { formatJson } from '../json/stringify';
import type { Json, JsonPath } from '../json/value';
import { sheetFrames, type Sheet } from '../sheet';
import { readSideFile } from '../sheet/side-file';

export const RULES_VERSION = 1;
export const MAX_PATTERN = 9;
/** Cells along a side of a stamp, and how far an offset may carry a tile. */
const MAX_REACH = 64;

const list = <T extends z.ZodType>(item: T): z.ZodReadonly<z.ZodArray<T>> => z.array(item).readonly();
const pair = <T extends z.ZodType>(item: T): z.ZodReadonly<z.ZodTuple<[T, T], null>> =>
  z.tuple([item, item]).readonly();

const id = z
  .int()
  .min(0)
  .max(2 ** 31);
const frame = z.string().min(1);
const pixels = z.int().min(-65_536).max(65_536);
const size = pair(z.int().min(1).max(16_384));

const isOddSquare = (rows: readonly (readonly string[])[]): boolean =>
  rows.length % 2 === 1 && rows.length <= MAX_PATTERN && rows.every((row) => row.length === rows.length);
const isBlock = (rows: readonly (readonly unknown[])[]): boolean =>
  rows.length > 0 &&
  rows.length <= MAX_REACH &&
  rows.every((row) => row.length > 0 && row.length <= MAX_REACH && row.length === rows[0].length);

const stamp = list(list(frame.nullable())).refine(
  isBlock,
  `A stamp needs rows of one length, and at most ${MAX_REACH} tiles a side.`,
);

const rule = z.object({
  /** What merges go by. It also seeds the rule's dice, so moving a rule does not change what it draws. */
  id,
  name: z.string().optional(),
  disabled: z.boolean().optional(),
  /** Centred on the cell. See `terms.ts`. */
  pattern: list(list(z.string())).refine(
    isOddSquare,
    `A pattern must be a square with an odd side of at most ${MAX_PATTERN}.`,
  ),
  /** What a cell off the grid reads as: a value, or `""` for empty. Without it, such a cell fails the match. */
  outside: z.string().optional(),
  /** One is drawn at random: a frame, or a stamp as rows of frames. */
  tiles: list(z.union([frame, stamp])),
  flip_x: z.boolean().optional(),
  flip_y: z.boolean().optional(),
  chance: z.number().min(0).max(1).optional(),
  /** Later rules go on to draw behind this one's tiles. */
  stack: z.boolean().optional(),
  alpha: z.number().min(0).max(1).optional(),
  /** The lattice: only every so many columns and rows, counted from `phase`. */
  every: pair(z.int().min(1)).optional(),
  phase: pair(z.int()).optional(),
  checker: z.enum(['horizontal', 'vertical']).optional(),
  /** Only where a smooth noise is positive, which is about half of the grid. */
  noise: z
    .object({ scale: z.number().min(0).max(1000), octaves: z.int().min(1).max(8), seed: z.int() })
    .optional(),
  /** The part of a stamp that lies on the cell, in fractions from its top left. */
  pivot: pair(z.number().min(0).max(1)).optional(),
  /** In pixels, right and down. */
  offset: pair(pixels).optional(),
  /** The least and the most of a further, random offset. */
  jitter_x: pair(pixels).optional(),
  jitter_y: pair(pixels).optional(),
});

const group = z.object({
  id,
  name: z.string(),
  disabled: z.boolean().optional(),
  /** Runs only in layers that name it. */
  optional: z.boolean().optional(),
  /** Names that it had while optional, which layers may still use. */
  aliases: list(z.string()).optional(),
  /** Runs only in layers that have one of these biomes, or with `all_biomes` each of them. */
  biomes: list(z.string()).optional(),
  all_biomes: z.boolean().optional(),
  rules: list(rule),
});

export const rulesSchema = z.object({
  format_version: z.literal(RULES_VERSION),
  texture: z.string(),
  /** The size of a cell in the image, which offsets are measured against. */
  cell_pixels: size,
  /** The size of a tile, if it is not its cell's. */
  tile_pixels: size.optional(),
  /** Cells by which every stamp is moved. */
  stamp_shift: pair(z.number().min(-1).max(1)).optional(),
  /** Tiles that hide all behind them, so that later rules need not run there. */
  opaque: list(frame).optional(),
  /** Named groups of values. */
  sets: z.record(z.string(), list(z.string())).optional(),
  groups: list(group),
});

export type Rule = Readonly<z.infer<typeof rule>>;
export type RuleGroup = Readonly<z.infer<typeof group>>;
export type RuleSet = Readonly<z.infer<typeof rulesSchema>>;
export type TileChoice = Rule['tiles'][number];

/** Throws a KilnError with the place and the cause. */
export function readRules(source: Uint8Array | string, file?: string): RuleSet {
  const { data } = readSideFile(source, {
    file,
    kind: 'rule set',
    version: RULES_VERSION,
    schema: rulesSchema,
  });
  const fault = firstFault(data);
  if (!fault) return data;
  throw new KilnError(
    'invalid-side-file',
    fault.message,
    new DocumentLocator(source, file).placeOf(fault.path),
  );
}

export function writeRules(rules: RuleSet): string {
  return `${formatJson(rules as Json)}\n`;
}

export interface RuleFault {
  readonly path: JsonPath;
  readonly message: string;
}

export interface PlacedRule {
  readonly rule: Rule;
  readonly group: RuleGroup;
  readonly path: JsonPath;
  /** How messages name it: `Rule 3 of "Walls"`. */
  readonly label: string;
}

export function eachRule({ groups }: RuleSet): PlacedRule[] {
  return groups.flatMap((group, outer) =>
    group.rules.map((rule, inner) => ({
      rule,
      group,
      path: ['groups', outer, 'rules', inner],
      label: `Rule ${rule.name ? `"${rule.name}"` : inner + 1} of "${group.name}"`,
    })),
  );
}

/** Every frame that the file names. `label` is its rule's. */
export function tilesNamed(rules: RuleSet): { name: string; path: JsonPath; label?: string }[] {
  const drawn = eachRule(rules).flatMap(({ rule, path, label }) =>
    rule.tiles.flatMap((choice, index) => {
      const at = [...path, 'tiles', index];
      if (typeof choice === 'string') return [{ name: choice, path: at, label }];
      return choice.flatMap((row, y) =>
        row.flatMap((name, x) => (name === null ? [] : [{ name, path: [...at, y, x], label }])),
      );
    }),
  );
  return [...drawn, ...(rules.opaque ?? []).map((name, index) => ({ name, path: ['opaque', index] }))];
}

/** The tiles that rules draw and their image's sheet lacks. */
export function tileFaults(rules: RuleSet, sheet: Sheet | undefined): RuleFault[] {
  const { texture } = rules;
  if (!sheet)
    return [
      {
        path: ['texture'],
        message: `The image "${texture}" is not in the project, or is not sliced into tiles.`,
      },
    ];
  return tilesNamed(rules)
    .filter(({ name, label }) => label && !sheetFrames(sheet).has(name))
    .map(({ name, path, label }) => ({
      path,
      message: `${label} names the tile "${name}", which ${texture} lacks.`,
    }));
}

function firstFault(rules: RuleSet): RuleFault | undefined {
  const [groupIds, ruleIds] = [new Set<number>(), new Set<number>()];
  for (const [index, { id }] of rules.groups.entries()) {
    if (groupIds.has(id)) return { path: ['groups', index, 'id'], message: `Two groups have the id ${id}.` };
    groupIds.add(id);
  }
  for (const { rule, path, label } of eachRule(rules)) {
    if (ruleIds.has(rule.id)) return { path: [...path, 'id'], message: `Two rules have the id ${rule.id}.` };
    ruleIds.add(rule.id);
    for (const [axis, key] of (['jitter_x', 'jitter_y'] as const).entries()) {
      const [least, most] = rule[key] ?? [0, 0];
      if (least > most)
        return { path: [...path, key], message: `${label} has a jitter that runs backwards.` };
      const furthest = Math.abs(rule.offset?.[axis] ?? 0) + Math.max(-least, most);
      if (furthest > MAX_REACH * rules.cell_pixels[axis])
        return { path, message: `${label} moves its tiles by more than ${MAX_REACH} cells.` };
    }
  }
  return undefined;
}
