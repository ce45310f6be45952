import type { Built, Placed } from './builder';

/** A reference like the root's, which also names an id in the prefab. */
function inner(this: object, id: string): Built {
  return Object.assign(Object.create(Object.getPrototypeOf(this) as object) as Built, this, {
    $inner: id ?? null,
  });
}

/** JSON leaves the method out. */
export function placed(root: Built): Placed {
  (root as Placed).inner = inner;
  return root as Placed;
}
