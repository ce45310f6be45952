/** What can be wrong with a reference or a payload, and how much it matters: in the editor, `validate` and `export` alike. */
import type { Problem } from '../base/problem';
import { componentType, kilnBuilder } from '../components';
import { TILED_PROPERTIES } from '../components/tiled-references';
import type { JsonPath } from '../json/value';
import { describeMissing } from '../prefab/library';
import { extensionOf, fileKindOf, isBuiltInAsset, type ResolvedAsset } from '../project';
import { sheetFrames } from '../sheet';
import { TELLING_KINDS } from './computed-paths';
import type { Mention } from './mentions';
import type { Project } from './project';

/** A file that cannot be read is an error too, with the code that its reader gives. */
const SEVERITIES = {
  'missing-asset': 'error',
  /** Of an instance. */
  'prefab-missing': 'error',
  'invalid-component': 'error',
  /** What a builder made is in the scene already, so a game needs neither its code nor its params. */
  'missing-builder-file': 'warning',
  /** Free text that ends like the name of a file, and names none. */
  'possible-asset': 'warning',
  'wrong-case': 'warning',
  'computed-path': 'warning',
  'missing-frame': 'warning',
  /** A tile's property or a terrain that is left out of use. */
  'invalid-tile': 'warning',
  /** Kiln makes up for it, but the engine does not. */
  'image-resized': 'warning',
  'missing-entity': 'warning',
  'component-key': 'warning',
  'rooms-overlap': 'warning',
  'room-twice': 'warning',
} as const satisfies Record<string, Problem['severity']>;

/** A problem, and where in its entity or file it lies. */
export interface Finding extends Problem {
  readonly path?: JsonPath;
}

export function finding(code: keyof typeof SEVERITIES, message: string): Finding {
  return { severity: SEVERITIES[code], code, message };
}

/** Each distinct fault once, however many entities have it. `others` reads on from the first one's name. */
export function groupFindings(findings: readonly Finding[]): { first: Finding; others: string }[] {
  const faults = new Map<string, { first: Finding; entities: Set<string | undefined> }>();
  for (const found of findings) {
    const key = `${found.file} ${found.message}`;
    if (!faults.has(key)) faults.set(key, { first: found, entities: new Set() });
    faults.get(key)!.entities.add(found.entity);
  }
  return Array.from(faults.values(), ({ first, entities: { size } }) => ({
    first,
    others: size > 1 ? ` and ${size - 1} more` : '',
  }));
}

export type Named = Pick<Mention, 'kind' | 'value' | 'asset' | 'image' | 'component' | 'partial'>;

export interface Verdict {
  readonly target?: ResolvedAsset;
  readonly fault?: Finding;
}

/** Mentions with one key get one verdict. */
export function keyOf({ kind, value, asset, image, component, partial }: Named): string {
  return `${kind} ${asset} ${image} ${component} ${partial}\0${value}`;
}

export function isForBuilder({ component = '' }: Named): boolean {
  return componentType(component) === kilnBuilder.type;
}

/** The file that a mention leads to from the document `viewer`, and what is wrong with it. */
export function judge(project: Project, named: Named, viewer: string): Verdict {
  const { kind, value, asset, image = '', partial } = named;
  const { index } = project;
  if (kind === 'frame') {
    const path = index.resolveTexture(image, viewer)?.path;
    return { fault: path === undefined ? undefined : frameFault(project, { path, frame: value }) };
  }
  if (isBuiltInAsset(value) || (kind === 'loose' && !/\.\w+(#|$)/.test(value))) return {};
  const mayHaveFrame = kind === 'loose' || asset === 'texture' || asset === 'scene' || asset === 'any';
  const target = mayHaveFrame ? index.resolveTexture(value, viewer) : index.resolve(value, viewer);
  if (!target) return { fault: partial ? undefined : missingFault(named) };
  if (!target.wrongCase) return { target, fault: partial ? undefined : frameFault(project, target) };
  const message = `"${value}" differs in letter case from the file ${target.path}, so other tools may not find it.`;
  return { target, fault: finding('wrong-case', message) };
}

function frameFault(project: Project, { path, frame }: ResolvedAsset): Finding | undefined {
  if (frame && fileKindOf(path) === 'scene') {
    const scene = project.scenes.outline(path);
    if (scene.failure || scene.has(frame)) return undefined;
    return finding('missing-entity', `${path} has no entity "${frame}".`);
  }
  if (!frame || fileKindOf(path) !== 'image') return undefined;
  const sheet = project.sheetOf(path);
  if (sheet === 'broken' || (sheet && sheetFrames(sheet).has(frame))) return undefined;
  return finding('missing-frame', `${path} has no sprite named "${frame}".`);
}

function missingFault(named: Named): Finding | undefined {
  const { value, asset = 'any', component } = named;
  // All the frames of a missing image are one problem.
  const name = fileKindOf(value) === 'other' ? value.replace(/(\.\w+)#[^#]*$/, '$1') : value;
  const kind = fileKindOf(name);
  const isGuess = named.kind === 'loose';
  if (isGuess && (!TELLING_KINDS.has(kind) || extensionOf(name) === '' || name.includes(':')))
    return undefined;
  const nouns: Record<string, string> = { texture: 'image', tileset: 'tile set', any: 'file', other: 'file' };
  const what = asset === 'any' ? kind : asset;
  const message = describeMissing(nouns[what] ?? what, name);
  if (isForBuilder(named)) return finding('missing-builder-file', message);
  // Only Kiln's own extensions give a path away, and not in a sentence or in what another editor wrote.
  if (isGuess && (kind === 'image' || /\s/.test(name) || component === TILED_PROPERTIES))
    return finding('possible-asset', `"${name}" looks like a path, but the project has no such ${kind}.`);
  return finding(
    isGuess || component !== undefined || asset !== 'prefab' ? 'missing-asset' : 'prefab-missing',
    message,
  );
}
