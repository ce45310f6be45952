/**
 * The one geometry of square, isometric, staggered and hexagonal grids. A cell goes by its column and row, as files
 * have it. On a staggered grid the same step in columns and rows is not the same step on screen, so nothing outside
 * this folder adds cells: it asks for neighbours, lines and carried cells here. A set of cells is an `Area`.
 */
export * from './area';
export * from './flood';
export * from './geometry';
export * from './layout';
export * from './outline';
export * from './placement';
