// What a builder gets from `import … from "kiln"`. `npm run api` turns these declarations, and their doc comments,
// into the typings that the code pane shows.
export * from './builder';
export { debug, type DebugDrawing } from './debug';
export { createGrid, gridFrom, noiseGrid, paintTerrain } from './grid';
export type * from './grid-types';
export * from './library';
export * from './noise';
export type * from './scene-types';
