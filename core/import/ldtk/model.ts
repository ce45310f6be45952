/** The parts of LDtk's JSON that an import reads. What versions from 1.0 on lack has a default. */
import { z } from 'zod';

const number = z
  .number()
  .min(-(2 ** 31))
  .max(2 ** 31);
const int = z
  .int()
  .min(-(2 ** 31))
  .max(2 ** 32);
const count = int.min(0);
const side = z
  .int()
  .min(1)
  .max(2 ** 24);
const uid = int.nullish();
const name = z.string().regex(/\S/, 'must not be empty');
const list = <T extends z.ZodType>(item: T): z.ZodDefault<z.ZodArray<T>> => z.array(item).default([]);
const pair = z.tuple([number, number]);

/** LDtk can save null for a tile that its tileset has lost. */
const tileId = count.max(2 ** 18).nullable();
const tileIds = z.array(tileId).transform((ids) => ids.filter((id) => id !== null));
const positive = number.positive();

export const tileRect = z.object({ tilesetUid: int, x: count, y: count, w: side, h: side });

const rule = z.looseObject({
  uid: int,
  active: z.boolean(),
  size: z.literal([1, 3, 5, 7, 9]),
  pattern: z.array(int),
  tileRectsIds: z.array(tileIds.nullable().transform((ids) => ids ?? [])).optional(),
  tileIds: tileIds.nullish(),
  tileMode: z.string(),
  checker: z.string(),
  ...{ chance: number, xModulo: int, yModulo: int, pivotX: number, pivotY: number },
  ...{ breakOnMatch: z.boolean(), flipX: z.boolean(), flipY: z.boolean(), perlinActive: z.boolean() },
  ...{ perlinSeed: z.number(), perlinScale: number, perlinOctaves: number },
});

const layerDef = z.object({
  uid: int,
  identifier: name,
  gridSize: side,
  ...{ tilePivotX: number.default(0), tilePivotY: number.default(0) },
  ...{
    parallaxFactorX: number.default(0),
    parallaxFactorY: number.default(0),
    parallaxScaling: z.boolean().default(false),
  },
  ...{ autoSourceLayerDefUid: uid, autoTilesKilledByOtherLayerUid: uid, biomeFieldUid: uid },
  intGridValues: list(
    z.object({ value: int, identifier: z.string().nullish(), color: z.string(), groupUid: int.optional() }),
  ),
  intGridValuesGroups: list(z.object({ uid: int, identifier: z.string().nullish() })),
  autoRuleGroups: list(
    z.object({
      uid: int,
      name: z.string(),
      active: z.boolean(),
      isOptional: z.boolean().optional(),
      requiredBiomeValues: list(z.string()),
      biomeRequirementMode: int.optional(),
      rules: z.array(rule),
    }),
  ),
});

const fieldDef = z.object({
  uid: int,
  identifier: name,
  __type: z.string(),
  type: z.unknown().optional(),
  doc: z.string().nullish(),
  canBeNull: z.boolean().default(false),
  min: number.nullish(),
  max: number.nullish(),
  editorDisplayMode: z.string().default('Hidden'),
  defaultOverride: z.object({ params: z.array(z.union([z.string(), z.number(), z.boolean()])) }).nullish(),
});

const entityDef = z.object({
  uid: int,
  identifier: name,
  doc: z.string().nullish(),
  tags: list(z.string()),
  color: z.string(),
  ...{ width: side, height: side, pivotX: number, pivotY: number },
  renderMode: z.string(),
  tileRect: tileRect.nullish(),
  tileRenderMode: z.string().default('FitInside'),
  tileOpacity: number.default(1),
  nineSliceBorders: list(count),
  fieldDefs: list(fieldDef),
});

const tilesetDef = z.object({
  uid: int,
  identifier: name,
  relPath: z.string().nullish(),
  ...{ __cWid: count, __cHei: count, tileGridSize: side, spacing: count, padding: count },
  enumTags: list(z.object({ enumValueId: z.string(), tileIds: z.array(int) })),
  customData: list(z.object({ tileId: int, data: z.string() })),
  cachedPixelData: z.object({ opaqueTiles: z.string().optional() }).nullish(),
});

const enumValue = z.object({
  id: name,
  color: int.nullish(),
  tileRect: tileRect.nullish(),
  /** Before 1.4. */
  __tileSrcRect: z.array(number).nullish(),
});

const enumDef = z
  .object({ identifier: name, iconTilesetUid: uid, values: list(enumValue) })
  .transform(({ identifier, iconTilesetUid: tilesetUid, values }) => ({
    identifier,
    values: values.map(({ __tileSrcRect: old, ...value }) => {
      const [x, y, w, h] = old ?? [];
      return { ...value, tileRect: value.tileRect ?? tileRect.safeParse({ tilesetUid, x, y, w, h }).data };
    }),
  }));

const field = z.object({ defUid: int, __value: z.unknown() });
const tile = z.object({ px: pair, t: count.nullable(), f: count.max(3), a: number.default(1), d: list(int) });
const tiles = list(tile).transform((all) =>
  all.flatMap(({ t, ...rest }) => (t === null ? [] : { ...rest, t })),
);
/** LDtk has let a click place an entity of no size. */
const extent = count.max(2 ** 24).transform((pixels) => Math.max(pixels, 1));

const entity = z.object({
  iid: name,
  defUid: int,
  px: pair,
  width: extent,
  height: extent,
  __tile: tileRect.nullish(),
  fieldInstances: list(field),
});

const layer = z.object({
  iid: name,
  layerDefUid: int,
  __type: z.enum(['IntGrid', 'Entities', 'Tiles', 'AutoLayer']),
  ...{ __cWid: count, __cHei: count, __opacity: number, __tilesetDefUid: uid },
  ...{ __pxTotalOffsetX: number, __pxTotalOffsetY: number },
  visible: z.boolean().default(true),
  seed: int.default(0),
  optionalRules: list(int),
  intGridCsv: list(int),
  autoLayerTiles: tiles,
  gridTiles: tiles,
  entityInstances: list(entity),
});

export const level = z.object({
  iid: name,
  identifier: name,
  ...{ worldX: number, worldY: number, worldDepth: int.default(0), pxWid: side, pxHei: side },
  __bgColor: z.string(),
  bgRelPath: z.string().nullish(),
  bgPos: z.string().nullish(),
  __bgPos: z
    .object({
      topLeftPx: pair,
      scale: z.tuple([positive, positive]),
      cropRect: z.tuple([number, number, positive, positive]),
    })
    .nullish(),
  externalRelPath: z.string().nullish(),
  fieldInstances: list(field),
  layerInstances: z.array(layer).nullable(),
});

const world = z.object({
  identifier: z.string().optional(),
  worldLayout: z.string().nullish(),
  worldGridWidth: side.nullish(),
  worldGridHeight: side.nullish(),
  levels: list(level),
});

export const project = world.extend({
  defaultGridSize: side,
  defs: z.object({
    layers: list(layerDef),
    entities: list(entityDef),
    tilesets: list(tilesetDef),
    enums: list(enumDef),
    externalEnums: list(enumDef),
    levelFields: list(fieldDef),
  }),
  worlds: list(world),
});

export type LdtkProject = z.infer<typeof project>;
export type LdtkWorld = z.infer<typeof world>;
export type Level = z.infer<typeof level>;
export type LayerDef = z.infer<typeof layerDef>;
export type Layer = z.infer<typeof layer>;
export type EntityDef = z.infer<typeof entityDef>;
export type EntityInstance = z.infer<typeof entity>;
export type FieldDef = z.infer<typeof fieldDef>;
export type FieldInstance = z.infer<typeof field>;
export type TilesetDef = z.infer<typeof tilesetDef>;
export type TileRect = z.infer<typeof tileRect>;

export function scrolls({ parallaxFactorX, parallaxFactorY }: LayerDef): boolean {
  return parallaxFactorX !== 0 || parallaxFactorY !== 0;
}

/** LDtk writes a colour as `#rrggbb` or as that number. */
export function colourOf(written: string | number): number[] {
  const rgb = typeof written === 'number' ? written : Number.parseInt(written.slice(1), 16);
  return [...[16, 8, 0].map((shift) => Number((((rgb >> shift) & 255) / 255).toFixed(4))), 1];
}
