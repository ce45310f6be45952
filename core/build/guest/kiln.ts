// What a builder gets from `import … from "kiln"`. `npm run api` turns these declarations, and their doc comments,
// into the typings that the code pane shows.
export * from './builder';
export * from './library';
export type * from './scene-types';
