import type { SceneDocument } from '../document';
import type { Json, JsonPath } from '../json/value';
import type { PrefabSource } from '../prefab';

export type Side = 'ours' | 'theirs';
/** Choosing `base` takes back what both sides did; it is how the middle part of conflict markers is made. */
export type Version = Side | 'base';
/** What a person may answer. `both` needs a conflict that has that outcome. */
export type Choice = Side | 'both';
export type Versions<T> = Readonly<Record<Version, T>>;

export interface MergeSides {
  /** Without a common ancestor nobody can tell who changed what, so every difference is a conflict. */
  readonly base?: SceneDocument;
  readonly ours: SceneDocument;
  readonly theirs: SceneDocument;
  /** Asked only where an earlier Kiln saved an instance's painted cells by index, or where its prefab's map has grown. */
  readonly prefabs?: PrefabSource;
}

export interface Place {
  readonly entity?: string;
  /** In the file's own keys, from the entity or else from the top. Empty for a whole entity. */
  readonly path: JsonPath;
}

export interface Conflict extends Place {
  /** The same whenever the same sides are merged. */
  readonly id: string;
  /** What happened, as a predicate: "was changed on both sides". */
  readonly cause: string;
  /** What choosing each version gives, in a few words. */
  readonly outcomes: Readonly<Record<Side, string>> & { readonly base?: string; readonly both?: string };
  /** The side that loses nothing, where there is one. */
  readonly suggested?: Side;
}

/** Settles a conflict. It is asked once for each. */
export type Chooser = (conflict: Conflict) => Version;

export interface MergeResult {
  readonly document: SceneDocument;
  /** Every conflict that was met. One choice can bring up another conflict, such as a cycle. */
  readonly conflicts: readonly Conflict[];
}

/** A value that a version may lack. */
export type Maybe = Json | undefined;

export const SIDES: readonly Side[] = ['ours', 'theirs'];

export function otherSide(side: Side): Side {
  return side === 'ours' ? 'theirs' : 'ours';
}

export function mapVersions<T, R>(
  versions: Versions<T>,
  map: (value: T, version: Version) => R,
): Versions<R> {
  return {
    base: map(versions.base, 'base'),
    ours: map(versions.ours, 'ours'),
    theirs: map(versions.theirs, 'theirs'),
  };
}
