/** A kind of entity becomes a prefab of one entity, which sits on LDtk's pivot and whose scale is its size. */
import {
  BUILT_IN_COMPONENTS,
  kilnOutline,
  kilnSprite,
  sprite,
  tags,
  tilemap,
  type ComponentDefinition,
} from '../../components';
import { writeDocument, type EntityDocument, type PrefabReference } from '../../document';
import { EMPTY_OBJECT, isEmptyObject, objectAt, type JsonObject } from '../../json/value';
import { IDENTITY, roundTransform, type Transform3D, type Vec2 } from '../../math';
import { updateMembers } from '../../prefab/merge-patch';
import { cornersOf, tidy } from '../convert/geometry';
import type { Context } from './context';
import type { Declarations } from './fields';
import { colourOf, type EntityDef, type EntityInstance, type TileRect } from './model';
import type { Spot } from './read';

const ROOT = 'root';

interface Kind {
  readonly definition: EntityDef;
  readonly component: ComponentDefinition;
  readonly source: string;
  readonly components: JsonObject;
}

/** Where an entity lies. */
export interface EntityHome {
  readonly level: string;
  readonly parent: string;
  readonly drawLayer: number;
  readonly gridSize: number;
}

export function placedAt([x, y]: Vec2, [width, height]: Vec2 = [1, 1]): Transform3D {
  return roundTransform({ ...IDENTITY, position: [x, y, 0], scale: [width, height, 1] });
}

export function entityOf(id: string, name: string, rest: Partial<EntityDocument>): EntityDocument {
  const components = BUILT_IN_COMPONENTS.spellAll(rest.components ?? EMPTY_OBJECT);
  return { id, name, disabled: false, editor: EMPTY_OBJECT, ...rest, components };
}

export class EntityKinds {
  private readonly kinds = new Map<number, Kind>();

  constructor(
    private readonly context: Context,
    private readonly declarations: Declarations,
  ) {
    context.read.project.defs.entities.forEach((definition, index) => {
      const { identifier, doc, color, fieldDefs, width, height, tileRect } = definition;
      const at = context.read.spot.at('defs', 'entities', index);
      const look = { label: identifier, ...(doc && { doc }), color: colourOf(color) };
      const component = declarations.declare(`ldtk.${identifier}`, look, fieldDefs, at);
      const components = {
        ...this.lookOf(definition, tileRect, [width, height], 0, at),
        ...(definition.tags.length > 0 && { [tags.type]: { tags: definition.tags } }),
        [component.type]: component.spell(declarations.defaults(fieldDefs)),
      };
      const root = entityOf(ROOT, identifier, {
        transform: placedAt([0, 0], context.size([width, height])),
        components,
      });
      const text = writeDocument({ kind: 'prefab', metadata: { editor: EMPTY_OBJECT }, entities: [root] });
      const source = context.output.addText('prefabs', identifier, '.prefab', text);
      this.kinds.set(definition.uid, { definition, component, source, components });
    });
  }

  /** The instance, and a tilemap under it if its tile repeats. */
  place(entity: EntityInstance, home: EntityHome, order: number, spot: Spot): EntityDocument[] {
    const { iid, px, width, height, __tile, fieldInstances } = entity;
    const kind =
      this.kinds.get(entity.defUid) ?? spot.fail(`The project has no kind of entity ${entity.defUid}.`);
    const { definition, component, source } = kind;
    const pointOf = ([column, row]: Vec2): Vec2 =>
      this.context.point([(column + 0.5) * home.gridSize - px[0], (row + 0.5) * home.gridSize - px[1]]);
    const values = this.declarations.values(definition.fieldDefs, fieldInstances, {
      level: home.level,
      spot,
      pointOf,
    });
    const repeats = this.repeatsOf(definition, entity, home.drawLayer, spot);
    const wanted = {
      ...(repeats
        ? {}
        : this.lookOf(definition, __tile ?? definition.tileRect, [width, height], home.drawLayer, spot)),
      ...(tags.type in kind.components && { [tags.type]: objectAt(kind.components, [tags.type]) }),
      [component.type]: component.spell(values),
    };
    const components = updateMembers(EMPTY_OBJECT, kind.components, wanted);
    const prefab: PrefabReference = {
      source,
      overrides: isEmptyObject(components) ? {} : { [ROOT]: { components } },
      removed: [],
    };
    const transform = placedAt(this.context.point(px), this.context.size([width, height]));
    const instance = entityOf(iid, definition.identifier, {
      parent: home.parent,
      transform,
      prefab,
      editor: { order },
    });
    return repeats ? [instance, repeats] : [instance];
  }

  private lookOf(
    definition: EntityDef,
    rect: TileRect | null | undefined,
    box: Vec2,
    layer: number,
    spot: Spot,
  ): JsonObject {
    const { pivotX, pivotY, renderMode, tileRenderMode: mode, tileOpacity, color } = definition;
    const texture = this.context.tilesets.spriteOf(rect, spot);
    const drawn: JsonObject = layer === 0 ? {} : { layer };
    if (!texture || !rect) {
      const corners = cornersOf(renderMode === 'Ellipse' ? 'ellipse' : 'rect', [1, 1]);
      const points = corners.map(([x, y]) => [tidy(x - pivotX), tidy(pivotY - y)]);
      const outline: JsonObject = renderMode === 'Cross' ? { shape: 'point' } : { shape: 'polygon', points };
      return BUILT_IN_COMPONENTS.spellAll({
        [kilnOutline.type]: { ...outline, color: colourOf(color), ...drawn },
      });
    }
    if (/^(Cover|FullSizeCropped)$/.test(mode))
      this.context.notes.add(
        `The tile of "${definition.identifier}" is not cropped to the entity's bounds.`,
        spot,
      );
    const fits = [box[0] / rect.w, box[1] / rect.h];
    const scale =
      mode === 'FitInside'
        ? Math.min(...fits)
        : mode === 'Cover'
          ? Math.max(...fits)
          : mode.startsWith('FullSize')
            ? 1
            : 0;
    const size = fits.map((fit) => (scale ? tidy(scale / fit) : 1));
    return BUILT_IN_COMPONENTS.spellAll({
      [sprite.type]: {
        texture,
        ...drawn,
        ...(size.some((side) => side !== 1) && { size }),
        ...(tileOpacity < 1 && { tint: [1, 1, 1, Math.max(0, tileOpacity)] }),
        ...(mode === 'NineSlice' && { draw: 'sliced', border_scale: tidy(1 / this.context.pixelsPerUnit) }),
      },
      [kilnSprite.type]: { pivot: [pivotX, pivotY] },
    });
  }

  private repeatsOf(
    definition: EntityDef,
    entity: EntityInstance,
    layer: number,
    spot: Spot,
  ): EntityDocument | undefined {
    const rect = entity.__tile ?? definition.tileRect;
    const picked = definition.tileRenderMode === 'Repeat' && this.context.tilesets.spriteOf(rect, spot);
    if (!picked || !rect) return undefined;
    const [columns, rows] = [entity.width / rect.w, entity.height / rect.h].map((count) =>
      Math.max(1, Math.round(count)),
    );
    if (columns * rows === 1) return undefined;
    this.context.spendCells(columns * rows);
    const at = picked.lastIndexOf('#');
    const cells = {
      columns,
      rows,
      tiles: new Array<number>(columns * rows).fill(0),
      tile_size: [tidy(1 / columns), tidy(1 / rows)],
    };
    return entityOf(`${entity.iid}-tiles`, 'Tiles', {
      parent: entity.iid,
      transform: placedAt([-definition.pivotX, definition.pivotY]),
      components: {
        [tilemap.type]: { texture: picked.slice(0, at), palette: [picked.slice(at + 1)], ...cells, layer },
      },
    });
  }
}
