export * from './paint';
export * from './stamp';
export * from './terrain';
export { TileEditor, TileReader } from './tile-editor';
