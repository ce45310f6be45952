export { displayName, isMove, type Entity, type EntityFields } from './entity';
export { slotOf, type Handle } from './handle';
export { fillPatches, type ListFill, type PathPatch } from './patcher';
export type * from './prefab-link';
export * from './queries';
export type { ChangeTracker, EntityChange } from './tracker';
export { World, type WorldHeader } from './world';
export { orderOf } from './order';
