/**
 * One model for everything generated. A prefab or a builder gives a base, and the author's edits lie on top of it.
 * Overrides, hand edits, pins, merges and the inspector all name a value by a `FieldPath`, and read, write and
 * compare it here; only their saved forms differ. An item goes by what it is: a cell by its column and row, a voxel
 * by its position, a tag by itself. So whatever happens to the base, an edited cell keeps its place and its sprite,
 * and every other cell shows the base.
 */
export * from './cells';
export * from './grid';
export * from './items';
export * from './origin';
export * from './path';
export * from './released';
export * from './value-grid';
export * from './values';
