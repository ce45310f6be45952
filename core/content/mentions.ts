/**
 * The one walk over references. A mention is a string in a file that names, or may name, something else: a file,
 * a frame, an entity, a component or a declared field. It knows its place in the file, so that it can be reported
 * and rewritten there. In a scene or prefab the walk covers components, overrides, pins and notes.
 */
import { fieldName, parseField } from '../build/fields';
import { parseScript, stringLiterals } from '../build/syntax';
import {
  childField,
  componentType,
  imageOfFrames,
  listReferences,
  tilemap,
  valueGrid,
  type Reference,
} from '../components';
import type { EntityDocument } from '../document';
import { cellRuns, identityOf, readCellValue, renameCells } from '../fields';
import { EMPTY_OBJECT, entriesOf, getPath, isJsonArray, objectAt } from '../json/value';
import type { Json, JsonObject, JsonPath } from '../json/value';
import { ITEMS } from '../prefab/items';
import { canonicalKey } from '../prefab/keys';
import { patchMembers } from '../prefab/merge-patch';
import type { Project } from './project';

export interface Mention extends Pick<Reference, 'value' | 'asset' | 'isKey' | 'choice'> {
  /** The value of a `component` is its type, without any `#part`. A `value` is one of a value grid. */
  readonly kind: Reference['kind'] | 'component' | 'value';
  /** The texture that a `frame` belongs to, as its entity names it. */
  readonly image?: string;
  /** In a payload: the component's key, and the path inside it. An override or a pin reaches an item by `$items`. */
  readonly component?: string;
  readonly field?: JsonPath;
  /** In a scene or prefab. `index` is its place in the file's list. */
  readonly entity?: { readonly id: string; readonly name?: string; readonly index: number };
  /** In JSON: where the string is, from its entity if it has one. */
  readonly path?: JsonPath;
  /** In other text: the offsets between the quotes. */
  readonly span?: { readonly start: number; readonly end: number };
  /** Only a piece of a string that code puts together. */
  readonly partial?: boolean;
  /** Where `value` is only a part of the string: that string, and how it reads once the names in it have changed. */
  readonly whole?: {
    readonly text: string;
    /** `sofar` is the string with the mentions before this one changed. */
    with(value: string, all: ReadonlyMap<string, string>, sofar?: string): string;
  };
}

export type Visit = (mention: Mention) => void;

export interface MentionOptions {
  /** Also visit every component's type, the keys of declared fields, and the values of enums and grids. */
  readonly fields?: boolean;
}

export function mayNameFile({ kind }: Pick<Mention, 'kind'>): boolean {
  return kind === 'asset' || kind === 'loose';
}

function isPainted(component: string, member: unknown): boolean {
  return [tilemap, valueGrid].some(({ type }) => type === componentType(component)) && member === 'cells';
}

function namesInCells(rows: Json, found: (name: string, row: string, rest: Partial<Mention>) => void): void {
  for (const [row, text] of entriesOf(rows)) {
    const cells = { [row]: text };
    const respelt = (_: string, all: ReadonlyMap<string, string>): string =>
      String(renameCells(cells, (name) => all.get(name))[row]);
    for (const name of new Set(cellRuns(cells).flatMap(({ value }) => readCellValue(value)?.name ?? [])))
      found(name, row, { whole: { text: String(text), with: respelt } });
  }
}

function gridValues({ values, legend, stamps }: JsonObject, at: JsonPath, visit: Visit): void {
  for (const [value] of entriesOf(values))
    visit({ kind: 'value', value, path: [...at, 'values', value], isKey: true });
  for (const [symbol, value] of entriesOf(legend))
    if (typeof value === 'string') visit({ kind: 'value', value, path: [...at, 'legend', symbol] });
  for (const [name, rows] of entriesOf(stamps))
    namesInCells(rows, (value, row, rest) =>
      visit({ kind: 'value', value, path: [...at, 'stamps', name, row], ...rest }),
    );
}

/** The entities of one document, as they are in its JSON or as they were read: the keys that matter are the same. */
export class DocumentWalk {
  private readonly entities: readonly JsonObject[];
  /** Neighbours often share their components, which then need walking once. */
  private last: { components?: JsonObject; references: Reference[] } = { references: [] };
  private built: Map<string, JsonObject> | undefined;

  constructor(
    private readonly project: Project,
    private readonly file: string,
    entities: readonly (Json | EntityDocument)[],
    private readonly options: MentionOptions = {},
  ) {
    this.entities = entities.map((entity) => objectAt(entity as Json));
  }

  run(visit: Visit): void {
    this.entities.forEach((saved, index) => {
      const entity = {
        id: String(saved.id),
        name: typeof saved.name === 'string' ? saved.name : undefined,
        index,
      };
      this.entity(saved, (mention) => visit({ entity, ...mention }));
    });
  }

  private entity(saved: JsonObject, visit: Visit): void {
    const source = getPath(saved.prefab, ['source']);
    if (typeof source === 'string')
      visit({ kind: 'asset', asset: 'prefab', value: source, path: ['prefab', 'source'] });
    const own = objectAt(saved.components);
    this.payloads(own, ['components'], () => own, visit);
    for (const [key, override] of entriesOf(getPath(saved.prefab, ['overrides']))) {
      const at = ['prefab', 'overrides', key, 'components'];
      this.payloads(objectAt(override, ['components']), at, () => this.componentsOf(saved, key), visit);
    }
    const { build, buildNote } = objectAt(saved.editor);
    if (buildNote !== undefined) this.edits(buildNote, ['editor', 'buildNote'], () => saved, visit);
    if (build !== undefined) this.buildState(build, ['editor', 'build'], saved.id, visit);
  }

  /** `whole` gives the components that a patch ends up in, which say what image its frames are of. */
  private payloads(components: JsonObject, at: JsonPath, whole: () => JsonObject, visit: Visit): void {
    if (components === EMPTY_OBJECT) return;
    const { fields } = this.options;
    if (components !== this.last.components) {
      const options = { loose: true, frames: true, fields };
      this.last = { components, references: listReferences(this.project.registry, components, options) };
    }
    const images = new Map<string, string | undefined>();
    for (const reference of this.last.references) {
      const { kind, asset, value, component, path: field, isKey, choice } = reference;
      if (component === ITEMS) continue;
      if (kind === 'frame' && !images.has(component))
        images.set(component, imageOfFrames(component, whole()));
      const [image, path] = [images.get(component), at.concat(component, field)];
      // Written out, since adding to a spread is many times slower.
      visit({ kind, asset, value, component, path, isKey, choice, image, field });
    }
    for (const [component, members] of entriesOf(components[ITEMS])) {
      const kind = component === valueGrid.type ? 'value' : 'frame';
      if (kind === 'value' && !fields) continue;
      const image = imageOfFrames(component, whole());
      for (const [member, items] of entriesOf(members)) {
        this.items(component, member, items, (value, key, rest) => {
          const path = [...at, ITEMS, component, member, key];
          visit({ kind, value, image, component, field: [member], path, ...rest });
        });
      }
    }
    if (fields) gridValues(objectAt(components, [valueGrid.type]), [...at, valueGrid.type], visit);
    for (const component of fields ? Object.keys(components) : []) {
      const value = componentType(component);
      const whole = { text: component, with: (type: string) => type + component.slice(value.length) };
      visit({ kind: 'component', value, component, field: [], path: [...at, component], isKey: true, whole });
    }
  }

  /** The frames of painted cells, which lie several to a row, and those that are the members of a set. */
  private items(
    component: string,
    member: string,
    items: Json,
    found: (frame: string, key: string, rest: Partial<Mention>) => void,
  ): void {
    if (isPainted(component, member)) return namesInCells(items, found);
    const item = childField(childField(this.project.registry.schemaOf(component), {}, member), [], 0);
    if (item.kind === 'text' && item.suggest === 'frames')
      for (const [name] of entriesOf(items)) found(name, name, { isKey: true });
  }

  private buildState(state: Json, at: JsonPath, target: Json | undefined, visit: Visit): void {
    for (const [part, content] of entriesOf(state)) {
      if (part === 'nested') {
        for (const [key, inner] of entriesOf(content))
          this.buildState(inner, [...at, part, key], undefined, visit);
      } else if (part === 'pins' || part === 'notes') {
        for (const [key, edits] of entriesOf(content))
          this.edits(edits, [...at, part, key], () => this.builtEntity(target, key), visit);
      } else if (part === 'prefabs') stringsIn(content, visit, [...at, part]);
    }
  }

  /** A pin or a note is walked as the patch that it amounts to. Its name holds the path, and its members the value. */
  private edits(edits: Json, at: JsonPath, subject: () => JsonObject | undefined, visit: Visit): void {
    for (const [name, edit] of entriesOf(edits)) {
      const address = parseField(name);
      if (address.path[0] !== 'components') continue;
      const steps = address.path.flatMap((step, index) =>
        (typeof step === 'number' ? ['$items', String(step)] : [step]).map((key) => ({ key, index })),
      );
      const [, component, list, item] = address.path;
      const isItem = typeof item === 'string' && identityOf(String(component), list);
      if (isItem || isPainted(String(component), list)) steps.splice(1, 0, { key: ITEMS, index: 0 });
      const whole = (): JsonObject => this.componentsOf(subject(), address.inner);
      for (const member of ['value', 'built']) {
        const value = getPath(edit, [member]) ?? null;
        const patch = steps.reduceRight<Json>((inner, { key }) => ({ [key]: inner }), value);
        this.payloads(objectAt(patch, ['components']), ['components'], whole, (mention) => {
          const path = mention.path!;
          if (!mention.isKey || path.length > steps.length)
            return visit({ ...mention, path: [...at, name, member, ...path.slice(steps.length)] });
          const { index } = steps[path.length - 1];
          const renamed = (step: string, _all: unknown, sofar = name): string =>
            fieldName({
              ...address,
              path: parseField(sofar).path.with(index, mention.whole?.with(step, new Map()) ?? step),
            });
          if (member === 'value')
            visit({ ...mention, path: [...at, name], whole: { text: name, with: renamed } });
        });
      }
    }
  }

  private builtEntity(target: Json | undefined, key: string): JsonObject | undefined {
    this.built ??= new Map(
      this.entities.map((saved) => {
        const { buildOwner, buildKey } = objectAt(saved.editor);
        return [JSON.stringify([buildOwner, buildKey]), saved];
      }),
    );
    return this.built.get(JSON.stringify([target, key]));
  }

  /** What an entity ends up with, or on an instance the entity that has this key. */
  private componentsOf(saved: JsonObject | undefined, key?: string): JsonObject {
    const source = getPath(saved, ['prefab', 'source']);
    if (typeof source !== 'string') return objectAt(saved, ['components']);
    const { tree } = this.project.prefabs.libraryFor(this.file).get(source);
    const stored = key ?? tree.root.key;
    const base = tree.entities.get(canonicalKey(tree, stored) ?? stored)?.components ?? EMPTY_OBJECT;
    return patchMembers(base, objectAt(saved, ['prefab', 'overrides', stored, 'components']));
  }
}

/** Every string of some JSON, and the keys that could be paths. Those under `assetKey` are known to be images. */
export function stringsIn(
  value: Json | undefined,
  visit: Visit,
  path: JsonPath = [],
  assetKey?: string,
): void {
  if (typeof value === 'string') {
    const declared = assetKey !== undefined && path.at(-1) === assetKey;
    visit(declared ? { kind: 'asset', asset: 'texture', value, path } : { kind: 'loose', value, path });
  } else if (isJsonArray(value)) {
    value.forEach((item, index) => {
      if (typeof item !== 'number' && item !== null) stringsIn(item, visit, [...path, index], assetKey);
    });
  }
  for (const [key, member] of entriesOf(value)) {
    if (key.includes('.')) visit({ kind: 'loose', value: key, path: [...path, key], isKey: true });
    stringsIn(member, visit, [...path, key], assetKey);
  }
}

/** The strings of a script, imports included. One that is half typed still has its quoted strings. */
export function scriptStrings(file: string, text: string, visit: Visit): void {
  const literals = stringLiterals(file, text);
  if (literals.length === 0 && !parseScript(file, text)) return quotedStrings(text, visit);
  for (const { value, start, end, partial } of literals)
    visit({ kind: 'loose', value, span: { start, end }, partial });
}

/** The quoted strings of a language that Kiln does not parse. Lines of comment are skipped. */
export function quotedStrings(text: string, visit: Visit): void {
  for (const { index, 2: written } of text.matchAll(/(?<!\w)(["'`])((?:\\.|(?!\1)[^\\\n])*)\1/g)) {
    if (/^\s*\/\//.test(text.slice(text.lastIndexOf('\n', index) + 1, index))) continue;
    const span = { start: index + 1, end: index + 1 + written.length };
    visit({ kind: 'loose', value: written.replace(/\\(["'`\\])/g, '$1'), span });
  }
}

/** Where an offset in a script is, with that line of code. */
export function lineOf(text: string, offset: number): { line: number; column: number; text: string } {
  const start = text.lastIndexOf('\n', offset - 1) + 1;
  const end = text.indexOf('\n', offset);
  const code = text.slice(start, end < 0 ? undefined : end).trim();
  return {
    line: text.slice(0, start).split('\n').length,
    column: offset - start + 1,
    text: code.slice(0, 160),
  };
}
