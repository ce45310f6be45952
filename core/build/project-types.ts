// Stand-ins for types of the script APIs that a project's `kiln.d.ts` declares for itself, from its files and components.

export type PrefabPath = string;
export type ImagePath = string;

export interface ComponentPayloads {
  'sindri.tilemap': {
    columns: number;
    rows: number;
    palette?: readonly string[];
    tiles?: readonly (number | null)[];
  };
}
export type Components = Partial<ComponentPayloads> & { [key: string]: unknown };

/** Unchecked in a script, which knows better than Kiln what it stored. */
export type Untyped = unknown;
