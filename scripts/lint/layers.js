import { builtinModules } from 'node:module';
import { dirname, relative, resolve, sep } from 'node:path';

/** The folders of `core`, lowest first. Folders on one line may import each other. */
const CORE_LAYERS = [
  ['base'],
  ['json'],
  ['math'],
  ['time'],
  ['document'],
  ['project'],
  ['components', 'sheet', 'voxel', 'ui', 'grid'],
  ['world'],
  ['history'],
  ['fields'],
  ['prefab'],
  ['rules'],
  ['rooms'],
  ['build'],
  ['tiles'],
  ['content'],
  ['merge'],
  ['edit'],
  ['play'],
  ['import'],
  ['export'],
  ['protocol'],
  ['session'],
  ['index.ts', 'deprecated', 'deprecated.ts'],
];

/** The floors of `renderer`, lowest first. Nothing on a line imports its neighbour, and no feature another. */
const RENDERER_FLOORS = [
  ['runtime'],
  ['kit', 'drawing'],
  ['shell/tools'],
  ['shell/app'],
  ['shell/assets'],
  ['shell/fields'],
  ['shell/workbench'],
  ['features'],
  ['start'],
  ['main', 'player'],
];

const ROOT = resolve(import.meta.dirname, '../..');
const isNode = (name) =>
  name.startsWith('node:') || builtinModules.includes(name) || /^(electron|chokidar)\b/.test(name);
const isBrowser = (name) => /^(vue|pinia|pixi\.js|monaco-editor)\b/.test(name);
const rankOf = (folder) => CORE_LAYERS.findIndex((layer) => layer.includes(folder));
const partsOf = (path) => relative(ROOT, path).split(sep);

/** `features/tiles` or `shell/app`; elsewhere the top folder. */
function roomOf(path) {
  const [, floor, room] = partsOf(path);
  return floor === 'features' || floor === 'shell' ? `${floor}/${room}` : floor.replace(/\.ts$/, '');
}

function floorOf(room) {
  return RENDERER_FLOORS.findIndex((floor) => floor.includes(room.replace(/^features\/.*/, 'features')));
}

function rendererObjection(from, to) {
  if (from === to) return undefined;
  const unknown = [from, to].find((room) => floorOf(room) < 0);
  if (unknown) return `Give renderer/${unknown} a place in scripts/lint/layers.js.`;
  if (from === 'player')
    return to === 'drawing' ? undefined : 'The player ships with games: it may use only drawing.';
  if (floorOf(to) === floorOf(from))
    return `${from} and ${to} stand side by side: move what they share below them.`;
  return floorOf(to) > floorOf(from) ? `${from} lies below ${to}.` : undefined;
}

function objection(file, source) {
  const [area, folder] = partsOf(file);
  if (!source.startsWith('.')) {
    const banned = (area !== 'electron' && isNode(source)) || (area !== 'renderer' && isBrowser(source));
    return banned ? `${area} may not use ${source}.` : undefined;
  }
  const target = resolve(dirname(file), source);
  const [targetArea, targetFolder] = partsOf(target);
  if (![area, 'core', 'resources'].includes(targetArea)) return `${area} may not import ${targetArea}.`;
  if (targetArea === 'renderer') return rendererObjection(roomOf(file), roomOf(target));
  if (area !== 'core' || targetArea !== 'core') return undefined;
  const unknown = [folder, targetFolder].find((name) => rankOf(name) < 0);
  if (unknown) return `Give core/${unknown} a place in scripts/lint/layers.js.`;
  return rankOf(targetFolder) > rankOf(folder)
    ? `core/${folder} lies below core/${targetFolder}.`
    : undefined;
}

/** Imports point one way: renderer → core ← electron, and downwards inside core and renderer. */
export const layers = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    const check = ({ source }) => {
      const message = typeof source?.value === 'string' && objection(context.filename, source.value);
      if (message) context.report({ node: source, message });
    };
    return { 'ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration': check };
  },
};
