// The `kiln` library: everything needed to load, edit, build and run a scene, with no DOM and no Electron.
export * from './base/problem';
export * from './build';
export * from './components';
export * from './document';
export * from './export';
export * from './history';
export * from './json/number';
export * from './json/parse';
export * from './json/stringify';
export * from './json/value';
export * from './math';
export * from './play';
export * from './prefab';
// `components` has a function of this name too.
export { membersOf } from './prefab';
export * from './project';
export * from './time';
export * from './world';
