/** LDtk's fields as declared components: `ldtk.<entity>` for each kind of entity, and `ldtk.level` for rooms. */
import { z } from 'zod';
import {
  COMPONENTS_FILE,
  declarationsFile,
  declareComponent,
  declareEnum,
  parseDeclarations,
  type ComponentDefinition,
} from '../../components';
import { roomReference } from '../../components/room-reference';
import { KilnError } from '../../base/problem';
import { decodeText } from '../../json/text';
import { getKey, isEmptyObject, jsonEqual, type Json, type JsonObject } from '../../json/value';
import type { Vec2 } from '../../math';
import type { FileWrite } from '../../project';
import type { Context } from './context';
import { colourOf, tileRect, type FieldDef, type FieldInstance } from './model';
import type { Spot } from './read';

const KINDS: Readonly<Record<string, JsonObject>> = {
  Int: { kind: 'number', int: true },
  Float: { kind: 'number' },
  Bool: { kind: 'boolean' },
  String: { kind: 'text' },
  Multilines: { kind: 'text', multiline: true },
  FilePath: { kind: 'text' },
  Color: { kind: 'color' },
  Point: { kind: 'point' },
  EntityRef: { kind: 'entity' },
  Tile: { kind: 'asset', asset: 'texture' },
};
const cell = z.object({ cx: z.number(), cy: z.number() });
const reference = z.object({ entityIid: z.string(), levelIid: z.string().optional() });

/** Where the values of one entity or level lie. */
export interface FieldOwner {
  readonly level: string;
  readonly spot: Spot;
  /** A cell's centre, in world units from the owner. */
  pointOf(cell: Vec2): Vec2;
}

function typeOf({ __type, type }: FieldDef): { type: string; isList: boolean } {
  const item = /^Array<(.+)>$/.exec(__type)?.[1];
  // Unless a project asks, LDtk calls text of several lines a String too.
  return { type: type === 'F_Text' ? 'Multilines' : (item ?? __type), isList: item !== undefined };
}

function enumOf(type: string): string | undefined {
  return /^(?:Local|Extern)Enum\.(.+)$/.exec(type)?.[1];
}

export class Declarations {
  private readonly enums = new Map<string, { name: string }[]>();
  private readonly components = new Map<string, Json>();

  constructor(private readonly context: Context) {
    const { project, spot } = context.read;
    for (const key of ['enums', 'externalEnums'] as const) {
      project.defs[key].forEach(({ identifier, values }, index) => {
        const at = spot.at('defs', key, index);
        const declared = values.map(({ id, color, tileRect: rect }) => {
          const icon = context.tilesets.spriteOf(rect, at);
          return {
            name: id,
            ...(icon && { icon }),
            ...(color != null && color >= 0 && { color: colourOf(color) }),
          };
        });
        if (declared.length === 0)
          return context.notes.add(`The enum "${identifier}" has no values, so its fields are text.`, at);
        at.guard(() => declareEnum(identifier, declared));
        this.enums.set(identifier, declared);
      });
    }
  }

  declare(type: string, look: JsonObject, fields: readonly FieldDef[], at: Spot): ComponentDefinition {
    const declaration = {
      ...look,
      fields: Object.fromEntries(fields.map((field) => [field.identifier, this.fieldOf(field, at)])),
    };
    this.components.set(type, declaration);
    return at.guard(() => declareComponent(type, declaration, Object.fromEntries(this.enums)));
  }

  /** What a new entity has. */
  defaults(fields: readonly FieldDef[]): JsonObject {
    return Object.fromEntries(
      fields.flatMap((field): [string, Json][] => {
        const { type, isList } = typeOf(field);
        const given = field.defaultOverride?.params[0];
        if (isList) return [[field.identifier, []]];
        if (given === undefined || type === 'Tile') return [];
        return [[field.identifier, type === 'Color' && typeof given !== 'boolean' ? colourOf(given) : given]];
      }),
    );
  }

  /** A field that is null is left out. */
  values(fields: readonly FieldDef[], instances: readonly FieldInstance[], owner: FieldOwner): JsonObject {
    return Object.fromEntries(
      fields.flatMap((field): [string, Json][] => {
        const { type, isList } = typeOf(field);
        const saved = instances.find(({ defUid }) => defUid === field.uid)?.__value;
        const convert = (item: unknown): Json => (item == null ? null : this.valueOf(type, item, owner));
        const items = isList && Array.isArray(saved) ? saved.map(convert) : undefined;
        const value = items?.filter((item) => item !== null || type !== 'Point') ?? convert(saved);
        return value === null ? [] : [[field.identifier, value]];
      }),
    );
  }

  /** The project's file with these added. A declaration of the same name that says otherwise is only replaced on request. */
  write(replace: boolean): FileWrite[] {
    const bytes = this.context.output.read(COMPONENTS_FILE);
    const text = bytes ? decodeText(bytes, COMPONENTS_FILE) : '{}';
    const sections: Record<string, JsonObject> = {};
    for (const section of ['components', 'enums'] as const) {
      const present = parseDeclarations(text, section);
      const news = [...this[section]].filter(([name, json]) => !jsonEqual(getKey(present, name), json));
      const taken = news.find(([name]) => Object.hasOwn(present, name))?.[0];
      if (taken !== undefined && !replace)
        throw new KilnError('file-exists', `"${taken}" is declared already, in another way.`, {
          file: COMPONENTS_FILE,
        });
      if (news.length > 0) sections[section] = { ...present, ...Object.fromEntries(news) };
    }
    return isEmptyObject(sections) ? [] : [declarationsFile(text, sections)];
  }

  private fieldOf(field: FieldDef, at: Spot): JsonObject {
    const { canBeNull, doc, min, max, editorDisplayMode: shown } = field;
    const { type, isList } = typeOf(field);
    const name = enumOf(type);
    const kind =
      name === undefined
        ? getKey(KINDS, type)
        : this.enums.has(name)
          ? { kind: 'enum', enum: name }
          : KINDS.String;
    if (!kind) this.context.notes.add(`Fields of the type "${type}" are kept as they are written.`, at);
    const limits = kind?.kind === 'number' && { ...(min != null && { min }), ...(max != null && { max }) };
    // A list may hold gaps, whatever its field allows.
    const item = {
      ...(kind ?? { kind: 'json' }),
      ...limits,
      ...((canBeNull || isList) && { nullable: true }),
    };
    const list: JsonObject =
      type === 'Point' ? { kind: shown === 'PointPathLoop' ? 'polygon' : 'path' } : { kind: 'list', item };
    return {
      ...(isList ? list : item),
      ...(doc && { doc }),
      ...(/^(ValueOnly|NameAndValue)$/.test(shown) && { show: true }),
    };
  }

  private valueOf(type: string, saved: unknown, { level, spot, pointOf }: FieldOwner): Json {
    const { notes, tilesets, homes, sceneNames } = this.context;
    const read = <T>(schema: z.ZodType<T>): T =>
      schema.safeParse(saved).data ?? spot.fail(`A field's value is no ${type}.`);
    const options = this.enums.get(enumOf(type) ?? '')?.map(({ name }) => name);
    if (options) {
      // LDtk leaves a value as it was spelt before the enum's names were made identifiers.
      const option = [saved, read(z.string()).replace(/\W/g, '_')].find((each) =>
        options.includes(each as string),
      );
      if (option === undefined)
        notes.add(`${type} has no value "${saved as string}", which is left out.`, spot);
      return (option as string | undefined) ?? null;
    }
    switch (type) {
      case 'Color':
        return colourOf(read(z.string()));
      case 'Point':
        return pointOf([read(cell).cx, read(cell).cy]);
      case 'Tile':
        return tilesets.spriteOf(read(tileRect), spot) ?? null;
      case 'EntityRef': {
        const { entityIid: entity, levelIid } = read(reference);
        const home = homes.get(entity)?.find((each) => each === levelIid) ?? homes.get(entity)?.[0];
        if (home === undefined)
          notes.add(`A field names the entity ${entity}, which the project does not have.`, spot);
        return home === undefined
          ? null
          : home === level
            ? entity
            : roomReference({ scene: sceneNames.get(home)!, entity });
      }
      case 'FilePath':
        notes.add(
          `A field names the file "${read(z.string())}". The name is kept; the file is not copied.`,
          spot,
        );
    }
    return saved as Json;
  }
}
