export * from './paint';
export * from './stamp';
export * from './terrain';
export { paintsSites, sitePoint, sitesAlong } from './terrain-paint';
export { Sites } from './terrain-sites';
export { placePoint, TerrainTiles } from './terrain-tiles';
export { TileEditor, TileReader } from './tile-editor';
