export { collectGame, type GameFiles } from './collect';
export { gatherExport } from './formats';
