export { Game, type GameOptions } from './game';
export type { Speaker, Voice } from './sound';
export { Input, type Keys } from './input';
export { solidTileOutlines } from './physics/solid-tiles';
