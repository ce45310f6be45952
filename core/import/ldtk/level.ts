/** A level becomes a room, with an entity and a draw layer for each layer. */
import { bakeRuleLayer } from '../../build/rule-layers/build';
import type { LayerRun } from '../../build/rule-layers/run';
import { camera, kilnBuilder, kilnParallax, valueGrid, type ComponentDefinition } from '../../components';
import type { EntityDocument, SceneDocument } from '../../document';
import { findFaults } from '../../document/validate';
import { encodeValues } from '../../fields';
import { Transaction } from '../../history';
import type { JsonObject } from '../../json/value';
import { collapseWorld, loadWorld, PrefabLibrary } from '../../prefab';
import { rectAt, roomEntity } from '../../rooms';
import { readRules, tilesNamed, writeRules, type RuleTile } from '../../rules';
import { backgroundOf } from './background';
import type { Context } from './context';
import { entityOf, placedAt, type EntityKinds } from './entities';
import type { Declarations } from './fields';
import { colourOf, scrolls, type Layer, type LayerDef } from './model';
import type { PlacedLevel, Spot } from './read';
import { convertRules, groupNames, savedTiles, valueNames } from './rules';
import { tileLayerMaps } from './tile-layers';

const CAMERA_UNITS = 32;

export interface Definitions {
  readonly declarations: Declarations;
  readonly kinds: EntityKinds;
  readonly levelFields?: ComponentDefinition;
}

interface Part {
  readonly layer: Layer;
  readonly definition: LayerDef;
  readonly drawLayer: number;
  readonly spot: Spot;
}

interface Bake {
  readonly name: string;
  readonly rules: string;
  readonly tiles?: readonly RuleTile[];
  /** The layer that it reads the tiles of. */
  readonly after?: string;
  readonly spot: Spot;
  readonly defined: Spot;
}

export class LevelConversion {
  private readonly entities: EntityDocument[] = [];
  private readonly instances: EntityDocument[] = [];
  private readonly bakes = new Map<string, Bake>();
  /** From back to front. */
  private readonly parts: Part[];

  constructor(
    private readonly placed: PlacedLevel,
    private readonly context: Context,
    private readonly definitions: Definitions,
  ) {
    const layers = placed.level.layerInstances ?? [];
    this.parts = layers.toReversed().map((layer, drawLayer) => {
      const spot = placed.spot.at('layerInstances', layers.length - 1 - drawLayer);
      const definition = context.read.project.defs.layers.find(({ uid }) => uid === layer.layerDefUid);
      return {
        layer,
        drawLayer,
        spot,
        definition: definition ?? spot.fail(`The project has no layer ${layer.layerDefUid}.`),
      };
    });
  }

  convert(): SceneDocument {
    for (const part of this.parts) part.spot.guard(() => this.addLayer(part));
    this.addRoom();
    const layers = Object.fromEntries(
      this.parts.map(({ drawLayer, definition }) => [drawLayer, definition.identifier]),
    );
    const editor = { pixelsPerUnit: this.context.pixelsPerUnit, drawOrder: 'hierarchy', layers };
    const scene: SceneDocument = {
      kind: 'scene',
      metadata: { name: this.placed.level.identifier, editor },
      entities: this.entities,
    };
    const [fault] = findFaults({ ...scene, entities: [...this.entities, ...this.instances] });
    if (fault) this.placed.spot.fail(fault.message);
    const baked = this.bake(scene);
    return { ...baked, entities: [...baked.entities, ...this.instances] };
  }

  private bake(scene: SceneDocument): SceneDocument {
    const world = loadWorld(scene, new PrefabLibrary());
    const run = (id: string | undefined): void => {
      const bake = this.bakes.get(id ?? '');
      if (!bake) return;
      this.bakes.delete(id!);
      run(bake.after);
      bake.spot.guard(() =>
        Transaction.run(world, (tx) =>
          this.noteDrift(bake, bakeRuleLayer(tx, world.require(id!), bake.rules, bake.tiles)),
        ),
      );
    };
    for (const id of this.bakes.keys()) run(id);
    return collapseWorld(world, 'scene');
  }

  /** Says so if the layer's rules would not give the tiles that LDtk saved. */
  private noteDrift({ name, tiles, spot, defined }: Bake, run: LayerRun): void {
    const { notes } = this.context;
    const keeps = 'It keeps its tiles until you paint near them or rebuild it';
    const spelt = (all: readonly RuleTile[]): string =>
      all
        .map(({ rule, column, row, x, y, frame, flips }) => [rule, column, row, x, y, frame, flips].join())
        .sort()
        .join(' ');
    if (run.evaluator.active.some(({ noise }) => noise))
      notes.add(
        `"${name}" uses noise, and Kiln's is not LDtk's. ${keeps}; that decoration will then move.`,
        defined,
      );
    else if (tiles && spelt(tiles) !== spelt(run.tilesFrom(run.cells)))
      notes.add(`"${name}" was saved with other tiles than its rules give now. ${keeps}.`, spot);
  }

  private addRoom(): void {
    const { context, definitions } = this;
    const { level, spot } = this.placed;
    const [width, height] = context.size([level.pxWid, level.pxHei]);
    const [left, top] = context.inRoom(level, [0, 0]);
    const pointOf = ([column, row]: readonly number[]): [number, number] => [
      left + column + 0.5,
      top - row - 0.5,
    ];
    const values = definitions.declarations.values(
      context.read.project.defs.levelFields,
      level.fieldInstances,
      { level: level.iid, spot, pointOf },
    );
    const fields = definitions.levelFields && {
      [definitions.levelFields.type]: definitions.levelFields.spell(values),
    };
    const lens = {
      projection: 'orthographic',
      vertical_size: Math.min(height, CAMERA_UNITS),
      near: 0.1,
      far: 100,
    };
    this.entities.push(
      roomEntity(rectAt([left, top - height], [width, height]), { color: colourOf(level.__bgColor) }, fields),
      entityOf('camera', 'Camera', {
        transform: {
          ...placedAt([0, 0]),
          position: [Math.fround(left + width / 2), Math.fround(top - height / 2), 10],
        },
        components: { [camera.type]: lens },
      }),
    );
    const background = backgroundOf(this.placed, context);
    if (background) this.entities.push(background);
  }

  private addLayer(part: Part): void {
    const { layer, definition, drawLayer, spot } = part;
    const { context } = this;
    const { identifier, parallaxFactorX, parallaxFactorY, parallaxScaling, gridSize } = definition;
    if (scrolls(definition) && parallaxScaling)
      context.notes.add(`The layer "${identifier}" scrolls by its parallax, but is not scaled by it.`, spot);
    const builder = this.builderOf(part);
    const tileset =
      layer.__type === 'Tiles' &&
      layer.__tilesetDefUid != null &&
      context.tilesets.get(layer.__tilesetDefUid, spot);
    const [map, ...stacked] = tileset
      ? tileLayerMaps(layer, definition, tileset, drawLayer, spot, context)
      : [];
    const isGrid = layer.__type === 'IntGrid';
    const child = (id: string, name: string, components: JsonObject, order: number): EntityDocument =>
      entityOf(id, name, {
        parent: layer.iid,
        transform: placedAt([0, 0]),
        components,
        disabled: isGrid && !layer.visible,
        editor: { order },
      });
    this.entities.push(
      entityOf(layer.iid, identifier, {
        transform: placedAt(
          context.inRoom(this.placed.level, [layer.__pxTotalOffsetX, layer.__pxTotalOffsetY]),
        ),
        // A grid that is hidden is still read.
        disabled: !isGrid && !layer.visible,
        editor: { order: drawLayer },
        components: {
          ...(isGrid ? this.gridOf(part, builder !== undefined) : (builder ?? map)),
          ...(scrolls(definition) && {
            [kilnParallax.type]: { factor: [1 - parallaxFactorX, 1 - parallaxFactorY] },
          }),
        },
      }),
      ...(isGrid && builder ? [child(rulesId(layer), `${identifier} tiles`, builder, 0)] : []),
      ...stacked.map((components, index) =>
        child(`${layer.iid}-${index + 2}`, `${identifier} ${index + 2}`, components, index),
      ),
    );
    const home = { level: this.placed.level.iid, parent: layer.iid, drawLayer, gridSize };
    layer.entityInstances.forEach((entity, order) =>
      this.instances.push(
        ...this.definitions.kinds.place(entity, home, order, spot.at('entityInstances', order)),
      ),
    );
  }

  private gridOf({ layer, definition, drawLayer, spot }: Part, hasTiles: boolean): JsonObject {
    const { __cWid: columns, __cHei: rows, intGridCsv: cells } = layer;
    if (cells.length !== columns * rows)
      spot.at('intGridCsv').fail(`This grid has ${cells.length} cells, not ${columns} × ${rows}.`);
    this.context.spendCells(cells.length);
    const names = valueNames(definition);
    const stray = cells.find((value) => value !== 0 && !names.has(value));
    if (stray !== undefined)
      this.context.notes.add(
        `"${definition.identifier}" has no value ${stray}, so its cells are empty.`,
        spot,
      );
    return {
      [valueGrid.type]: {
        values: Object.fromEntries(
          definition.intGridValues.map(({ value, color }) => [names.get(value)!, { color: colourOf(color) }]),
        ),
        cell_size: this.context.size([definition.gridSize, definition.gridSize]),
        opacity: hasTiles || !layer.visible ? 0 : Math.min(1, Math.max(0, layer.__opacity)),
        layer: drawLayer,
        ...encodeValues(columns, rows, (column, row) => names.get(cells[row * columns + column])),
      },
    };
  }

  private partOf(uid: number | null | undefined): Part | undefined {
    return this.parts.find(({ definition }) => definition.uid === uid);
  }

  private builderOf({ layer, definition, drawLayer, spot }: Part): JsonObject | undefined {
    const { context } = this;
    const { identifier, autoRuleGroups, gridSize } = definition;
    if (autoRuleGroups.every(({ rules }) => rules.length === 0) || !/IntGrid|AutoLayer/.test(layer.__type))
      return undefined;
    const source = this.partOf(
      layer.__type === 'IntGrid' ? definition.uid : definition.autoSourceLayerDefUid,
    );
    const tileset = layer.__tilesetDefUid != null && context.tilesets.get(layer.__tilesetDefUid, spot);
    if (!tileset || source?.layer.__type !== 'IntGrid') {
      context.notes.add(
        `The rules of "${identifier}" have no image or no grid to read, and are left out.`,
        spot,
      );
      return undefined;
    }
    const at = context.read.spot.at('defs', 'layers', context.read.project.defs.layers.indexOf(definition));
    const text = at.guard(() =>
      writeRules(convertRules(definition, source.definition, tileset.definition, tileset.texture)),
    );
    const rules = at.guard(() => readRules(text));
    const missing = tilesNamed(rules).find(({ name, label }) => label && !tileset.has(name));
    if (missing)
      at.fail(
        `${missing.label} of "${identifier}" names tile ${missing.name}, which its image lacks.`,
        'rule-missing-tile',
      );

    const killer = this.partOf(definition.autoTilesKilledByOtherLayerUid);
    const except =
      killer &&
      (killer.layer.__type === 'IntGrid' && killer.layer.autoLayerTiles.length === 0
        ? undefined
        : rulesId(killer.layer));
    const tiles =
      layer.autoLayerTiles.length > 0 ? savedTiles(layer.autoLayerTiles, layer.__cWid, gridSize) : undefined;
    if (tiles?.some(({ column, row, frame }) => !Number.isInteger(column + row) || !tileset.has(frame)))
      spot.at('autoLayerTiles').fail('A tile here has no cell, or is not in its image.');
    this.bakes.set(rulesId(layer), {
      name: identifier,
      rules: text,
      tiles,
      after: except,
      spot,
      defined: at,
    });
    const names = groupNames(definition);
    const groups = layer.optionalRules.flatMap((uid) => names.get(uid) ?? []);
    const biome = this.placed.level.fieldInstances.find(
      ({ defUid }) => defUid === definition.biomeFieldUid,
    )?.__value;
    const biomes = [biome].flat().filter((each) => typeof each === 'string');
    const params = {
      layer: drawLayer,
      ...(source.layer !== layer && { grid: source.layer.iid }),
      ...(except && { except }),
      ...(groups.length > 0 && { groups }),
      ...(biomes.length > 0 && { biomes }),
      ...(layer.__opacity < 1 && { opacity: Math.max(0, layer.__opacity) }),
    };
    return {
      [kilnBuilder.type]: {
        source: context.output.addText('rules', identifier, '.rules', text),
        seed: layer.seed,
        params,
      },
    };
  }
}

/** The entity that holds a layer's tiles. An int grid has one for them under it. */
function rulesId({ iid, __type }: Layer): string {
  return __type === 'IntGrid' ? `${iid}-tiles` : iid;
}
