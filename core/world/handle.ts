declare const brand: unique symbol;

/** A slot and the generation it was filled in, so a handle to a despawned entity never finds its successor. */
export type Handle = number & { readonly [brand]: true };

export const SLOT_COUNT = 2 ** 22;

export function makeHandle(slot: number, generation: number): Handle {
  return (generation * SLOT_COUNT + slot) as Handle;
}

/** Small and dense, so fit for indexing arrays beside the World. */
export function slotOf(handle: Handle): number {
  return handle & (SLOT_COUNT - 1);
}
