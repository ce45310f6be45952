export { collectGame, type GameFiles } from './collect';
