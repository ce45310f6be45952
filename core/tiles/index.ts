export * from './paint';
export * from './shapes';
export * from './stamp';
export * from './terrain';
export { TileReader } from './tile-editor';
