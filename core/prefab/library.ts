import { LIMITS } from '../base/limits';
import { KilnError, toProblem, type Problem } from '../base/problem';
import { finish, mapInSteps, SMALL_ITEMS, type Steps } from '../base/steps';
import type { SceneDocument } from '../document/types';
import { stringifyJson } from '../json/stringify';
import { fileKindOf } from '../project';
import type { Prefab, PrefabTree } from '../world';
import { checkEntityCount, type PrefabSource } from './expand';
import { expandPrefab, placeholderTree } from './tree';

/** Answers undefined for a prefab that does not exist, and throws for one that cannot be read. */
export type PrefabLoader = (source: string) => SceneDocument | undefined;

/** How far a chain is followed in order to tell a long loop from deep nesting. */
const LONGEST_NAMED_LOOP = 200;

/** The prefabs that one document can place, each read and expanded once. */
export class PrefabLibrary implements PrefabSource {
  private readonly measured = new Map<string, Prefab>();
  private readonly checked = new Map<string, Prefab>();

  constructor(private readonly load: PrefabLoader = () => undefined) {}

  /** Never throws: a prefab that is missing, broken, looped or too large comes back as a placeholder. */
  get(source: string): Prefab {
    let prefab = this.checked.get(source);
    if (prefab) return prefab;
    try {
      prefab = this.measure(source, []);
      checkEntityCount(prefab.size, `"${source}"`);
      // Expanding it here makes whatever that refuses a placeholder too.
      void prefab.tree;
    } catch (error) {
      prefab = placeholder(source, toProblem(error));
    }
    this.checked.set(source, prefab);
    return prefab;
  }

  /** Like `get`, but throws unless the prefab and all those inside it are sound. */
  require(source: string): Prefab {
    const prefab = this.get(source);
    const failure = prefabsWithin([prefab]).find((inner) => inner.failure)?.failure;
    if (failure) throw problemError(failure);
    return prefab;
  }

  /** Forgets everything, so that the loader is asked again. */
  clear(): void {
    this.measured.clear();
    this.checked.clear();
  }

  /** Reads a prefab and those inside it, without expanding any. Loops and deep nesting throw. */
  private measure(source: string, chain: readonly string[]): Prefab {
    const known = this.measured.get(source);
    if (known) return known;
    if (chain.includes(source)) {
      const loop = [...chain.slice(chain.indexOf(source)), source].join(' → ');
      throw new KilnError('prefab-loop', `Prefabs contain each other in a loop: ${loop}.`);
    }
    if (chain.length === LONGEST_NAMED_LOOP) throw tooDeep(chain[0]);
    const document = this.read(source);
    const prefab =
      'severity' in document
        ? placeholder(source, document)
        : this.assemble(source, document, [...chain, source]);
    if (prefab.depth > LIMITS.prefabNesting) throw tooDeep(chain[0] ?? source);
    this.measured.set(source, prefab);
    return prefab;
  }

  private read(source: string): SceneDocument | Problem {
    if (fileKindOf(source) === 'scene') {
      return {
        severity: 'error',
        code: 'not-a-prefab',
        message: `"${source}" is a scene, and only a prefab can be placed.`,
      };
    }
    try {
      const message = describeMissing('prefab', source);
      return this.load(source) ?? { severity: 'error', code: 'prefab-missing', message };
    } catch (error) {
      return toProblem(error, { file: source });
    }
  }

  private assemble(source: string, document: SceneDocument, chain: readonly string[]): Prefab {
    const nested = new Map<string, Prefab>();
    let size = 0;
    let depth = 1;
    for (const { prefab: reference } of document.entities) {
      const inner = reference && this.measure(reference.source, chain);
      size += inner?.size ?? 1;
      if (!inner) continue;
      nested.set(inner.source, inner);
      depth = Math.max(depth, inner.depth + 1);
    }
    const revision = hashText(
      [finish(contentHash(document)), ...[...nested.values()].map((inner) => inner.revision)].join(),
    );
    let tree: PrefabTree | undefined;
    return {
      ...{ source, revision, document, nested, size, depth },
      get tree(): PrefabTree {
        return (tree ??= treeOf(document, revision, nested));
      },
    };
  }
}

/** The given prefabs and all those inside them, each once. */
export function prefabsWithin(prefabs: Iterable<Prefab>): Prefab[] {
  const found = new Set(prefabs);
  for (const prefab of found) for (const inner of prefab.nested.values()) found.add(inner);
  return [...found];
}

/** Says that a reference leads to no file, and why where its spelling shows that. */
export function describeMissing(noun: string, reference: string): string {
  const leaves = /^([\\/]|\.\.[\\/]|\w+:[\\/])/.test(reference);
  const why = leaves ? ' A path must be relative, and stay inside the project folder.' : '';
  return `The ${noun} "${reference}" is missing.${why}`;
}

export function problemError({ code = 'prefab', message, severity: _, ...place }: Problem): KilnError {
  return new KilnError(code, message, place);
}

function tooDeep(source: string): KilnError {
  return new KilnError(
    'prefab-depth',
    `"${source}" nests prefabs more than ${LIMITS.prefabNesting} levels deep.`,
  );
}

function placeholder(source: string, failure: Problem): Prefab {
  const { message } = failure;
  const tree = placeholderTree(message);
  return { source, revision: hashText(message), failure, nested: new Map(), size: 1, depth: 1, tree };
}

const trees = new WeakMap<SceneDocument, { readonly revision: string; readonly tree: PrefabTree }>();

/** Any prefab's change clears every library, but only those that it is part of are expanded again. */
function treeOf(document: SceneDocument, revision: string, nested: ReadonlyMap<string, Prefab>): PrefabTree {
  let known = trees.get(document);
  if (known?.revision !== revision) {
    known = { revision, tree: expandPrefab(document, { get: (inner) => nested.get(inner)! }) };
    trees.set(document, known);
  }
  return known.tree;
}

const contentHashes = new WeakMap<SceneDocument, string>();

/** It is remembered, so a job can ask ahead of a library. */
export function* contentHash(document: SceneDocument): Steps<string> {
  let hash = contentHashes.get(document);
  if (hash !== undefined) return hash;
  const texts = yield* mapInSteps(document.entities, (entity) => stringifyJson(entity), SMALL_ITEMS);
  contentHashes.set(document, (hash = hashText(`[${texts.join()}]`)));
  return hash;
}

/** Two independent 32-bit lanes. It tells revisions apart; it guards nothing. */
function hashText(text: string): string {
  let [a, b] = [0x811c9dc5, text.length];
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    a = Math.imul(a ^ code, 0x01000193);
    b = Math.imul(b + code, 0x5bd1e995);
    b ^= b >>> 15;
  }
  return `${(a >>> 0).toString(36)}-${(b >>> 0).toString(36)}`;
}
