export { Game, type GameOptions } from './game';
export { Input, type Keys } from './input';
export { solidTileOutlines } from './physics/solid-tiles';
