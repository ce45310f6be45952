/**
 * Rules turn a grid of values into tiles. `format` is the file, `evaluate` says what each cell draws, and `layout`
 * deals those tiles into tilemaps and sprites. All of it is pure; `core/build/rule-layers` makes a builder of it.
 */
export * from './edits';
export * from './evaluate';
export * from './format';
export * from './layout';
export * from './templates';
export * from './terms';
