import type { JsonObject } from '../../json/value';
import * as cells from './cells';
import { collapse } from './collapse';
import type { Kernel } from './kernel';
import * as paths from './paths';
import * as regions from './regions';
import { scatter } from './scatter';

/** Answers with the tiles in use. Each cell becomes the index of its tile among them, or -1. */
export type TerrainKernel = Kernel<
  {
    readonly sheet: object;
    readonly set?: string;
    /** The map's components without their cells, for its layout. */
    readonly components: JsonObject;
    readonly names: readonly (readonly [code: number, terrain: string])[];
  },
  [frame: string, flips: number][]
>;

export const GRID_KERNELS = { ...cells, ...regions, ...paths, collapse, scatter };

/** The terrain solver lies in `core/tiles`, above this folder, so the sandbox adds it. */
export type Kernels = typeof GRID_KERNELS & { readonly terrain: TerrainKernel };
