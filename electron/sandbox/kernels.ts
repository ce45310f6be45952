import { GRID_KERNELS, type Kernels } from '../../core/build/native';
import type { Answer, Kernel, Meter } from '../../core/build/native/kernel';
import type { SandboxJob } from '../../core/build/sandbox';

const KERNELS: { -readonly [Name in keyof Kernels]?: Kernels[Name] } = { ...GRID_KERNELS };

/** The terrain solver takes longer to load than the rest of the worker, so it waits for a builder that names it. */
export async function loadKernels({ modules }: SandboxJob): Promise<void> {
  if (!KERNELS.terrain && modules.some(({ code }) => code.includes('paintTerrain')))
    KERNELS.terrain = (await import('../../core/tiles/terrain-kernel')).terrain;
}

/** Serves the guest's `compute`. What a kernel throws becomes an error at the builder's line. */
export function runKernel(
  request: string,
  data: Float64Array,
  meter: Meter,
): Answer<unknown> & { error?: string } {
  try {
    const [name, args, columns, rows] = JSON.parse(request) as [keyof Kernels, never, number, number];
    const isSound = [columns, rows].every((side) => side >>> 0 === side && side <= 2 ** 24);
    if (!Object.hasOwn(KERNELS, name) || !isSound || columns * rows !== data.length)
      return { error: 'This grid has been tampered with' };
    // Copying the cells in and out, and one plain pass over them.
    meter.spend(data.length / 2);
    return (KERNELS[name] as Kernel)(args, { columns, rows, data }, meter);
  } catch (error) {
    return { error: (error as Error).message };
  }
}
