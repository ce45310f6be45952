import { checkLimit } from '../../base/limits';
import { tags } from '../../components';
import { TILED_PROPERTIES, TILED_REFERENCES } from '../../components/tiled-references';
import type { EntityDocument } from '../../document';
import { stringifyJson } from '../../json/stringify';
import { EMPTY_OBJECT, jsonEqual, type Json, type JsonObject } from '../../json/value';
import type { Transform3D } from '../../math';
import { stemOf } from '../../project';
import { Art } from '../art/art';
import type { DetailContext } from '../art/tile-details';
import type { Notes } from '../notes';
import type { Output } from '../output';
import type { MapSource } from '../source';
import type { Colour } from '../tiled/entry';
import type { Described, Layer, MapObject, Properties, PropertyValue, Tile, TiledMap } from '../tiled/model';
import { Geometry } from './geometry';

/** What a layer and the groups round it hand down to whatever is drawn. */
export interface Look {
  readonly layer: number;
  readonly tint: Colour;
  readonly opacity: number;
}

/** What the parts of the map become, before they have a place in the hierarchy. */
export interface Content {
  readonly transform?: Transform3D;
  readonly components: JsonObject;
}

/** A colour with a layer's opacity multiplied in. */
export function faded([red, green, blue, alpha]: Colour, opacity: number): number[] {
  return [red, green, blue, alpha * opacity].map((value) =>
    Number(Math.min(Math.max(value, 0), 1).toFixed(4)),
  );
}

/** The `layer` and `tint` of a sprite or a tilemap, where they are not the defaults. */
export function lookFields({ layer, tint, opacity }: Look): JsonObject {
  const colour = faded(tint, opacity);
  return { ...(layer !== 0 && { layer }), ...(colour.some((value) => value !== 1) && { tint: colour }) };
}

/** `pixelsPerUnit` is the height of the map's cells unless given. */
export function conversionOf(
  map: TiledMap,
  source: MapSource,
  output: Output,
  notes: Notes,
  pixelsPerUnit?: number,
): Conversion {
  const shape = ['orthogonal', 'oblique'].includes(map.orientation) ? 'square' : 'diamond';
  const details: DetailContext = {
    notes,
    dataOf: (described) => conversion.jsonOf(map.propertiesOf(described)),
  };
  const conversion = new Conversion(
    map,
    new Art(source, output, details, shape),
    output,
    details,
    pixelsPerUnit,
  );
  return conversion;
}

/** What all the steps of turning one map into entities share. */
export class Conversion {
  readonly geometry: Geometry;
  readonly notes: Notes;
  readonly entities: EntityDocument[] = [];
  /** The reference and the root entity of the prefab that each template became. */
  readonly prefabs = new Map<MapObject, { readonly source: string; readonly root: EntityDocument }>();
  private readonly idCounts = new Map<string, number>();
  private readonly objectIds = new Map<MapObject, string>();
  private readonly idsByNumber = new Map<number, string>();
  private readonly spent = { tiles: 0, jsonValues: 0 };

  constructor(
    readonly map: TiledMap,
    readonly art: Art,
    readonly output: Output,
    readonly details: DetailContext,
    pixelsPerUnit?: number,
  ) {
    this.notes = details.notes;
    this.geometry = new Geometry(map, pixelsPerUnit);
    this.nameObjects(map.layers);
  }

  /** The same map always gets the same ids, so importing it again gives a small diff. */
  newId(name: string, suffix = ''): string {
    const words = name
      .slice(0, 200)
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? ['entity'];
    const wanted = [...words.join('-')].slice(0, 32).join('') + suffix;
    const count = (this.idCounts.get(wanted) ?? 0) + 1;
    this.idCounts.set(wanted, count);
    return count === 1 ? wanted : `${wanted}_${count}`;
  }

  idOf(object: MapObject): string {
    return this.objectIds.get(object)!;
  }

  add(entity: Omit<EntityDocument, 'disabled' | 'editor'> & Partial<EntityDocument>): void {
    checkLimit('entities', this.entities.length + 1);
    this.entities.push({ disabled: false, editor: EMPTY_OBJECT, ...entity });
  }

  /** Counts what the scene will hold, since a small map can repeat something large many times. */
  spend(limit: keyof typeof this.spent, amount: number): void {
    checkLimit(limit, (this.spent[limit] += amount));
  }

  /** The same, for text or JSON whose length the map chose. */
  spendOn(value: Json): void {
    this.spend('jsonValues', (typeof value === 'string' ? value : stringifyJson(value)).length / 4);
  }

  /** A class becomes a tag, and custom properties a component of free JSON. */
  dataOf(described: Omit<Described, 'at'>): JsonObject {
    const [{ className }, properties] = [described, this.map.propertiesOf(described)];
    this.spendOn(className);
    // Made first, since that holds it to the limits.
    const json = this.jsonOf(properties);
    const references = referencesAmong(properties);
    return {
      ...(className !== '' && { [tags.type]: { tags: [className] } }),
      ...(properties.size > 0 && { [TILED_PROPERTIES]: json }),
      ...(references !== undefined && { [TILED_REFERENCES]: references }),
    };
  }

  jsonOf(properties: Properties): JsonObject {
    for (const name of properties.keys()) this.spendOn(name);
    return Object.fromEntries([...properties].map(([name, value]) => [name, this.valueOf(value)]));
  }

  private valueOf(property: PropertyValue): Json {
    this.spend('jsonValues', 4);
    switch (property.kind) {
      case 'plain':
        this.spendOn(property.value);
        return property.value;
      case 'class':
        return this.jsonOf(property.members);
      case 'list':
        return property.items.map((item) => this.valueOf(item));
      case 'object': {
        const id = property.id === 0 ? null : this.idsByNumber.get(property.id);
        if (id === undefined)
          this.notes.add(`A property names object ${property.id}, which the map does not have.`, property.at);
        return id ?? null;
      }
    }
  }

  /** Properties may name objects that come later. */
  private nameObjects(layers: readonly Layer[]): void {
    for (const layer of layers) {
      if (layer.kind === 'group') this.nameObjects(layer.layers);
      for (const object of layer.kind === 'objectgroup' ? layer.objects : []) {
        const id = this.newId(nameOf(object), `-${object.id}`);
        this.objectIds.set(object, id);
        this.idsByNumber.set(object.id, id);
      }
    }
  }
}

/** Where in a value the object properties are. A list counts only if its items agree. */
function referencesIn(property: PropertyValue): Json | undefined {
  if (property.kind === 'plain') return undefined;
  if (property.kind === 'object') return true;
  if (property.kind === 'list') {
    const [first, ...others] = property.items.map(referencesIn);
    return first !== undefined && others.every((other) => jsonEqual(other, first)) ? [first] : undefined;
  }
  return referencesAmong(property.members);
}

function referencesAmong(properties: Properties): Json | undefined {
  const members = [...properties].flatMap(([name, value]) => {
    const marks = referencesIn(value);
    return marks === undefined ? [] : [[name, marks] as const];
  });
  return members.length > 0 ? Object.fromEntries(members) : undefined;
}

/** Most objects have no name, and a hierarchy of blanks would tell nothing. */
export function nameOf({ name, className, shape }: MapObject): string {
  if (name !== '' || className !== '') return name || className;
  if (shape.kind !== 'tile') return shape.kind === 'rect' ? 'rectangle' : shape.kind;
  return shape.tile.className || tileName(shape.tile);
}

export function tileName({ id, image, rect, tileset }: Tile): string {
  const whole = !tileset.grid && rect[2] === image.size[0] && rect[3] === image.size[1];
  return whole ? stemOf(image.path).slice(0, 64) : `${tileset.name.slice(0, 64) || 'tile'} ${id}`;
}
