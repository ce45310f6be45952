/**
 * The kinds of project file. A row says where a file's references are, which is all that a move, a rename, Find Uses
 * and an export need to know of it, and how `validate` checks it. To add a kind of file, add a row.
 */
import { ScriptCompiler } from '../build/compile';
import { documentKindOf, writeDocument } from '../document';
import { getPath, isJsonArray, type Json } from '../json/value';
import { loadWorld, prefabProblems } from '../prefab';
import {
  checkSound,
  isSoundPath,
  extensionOf,
  fileKindOf,
  fileNameOf,
  isPackagePath,
  SINDRI_FILE,
} from '../project';
import { readWorldMap } from '../rooms';
import { namings, readRules, termFaults, tileFaults, tilesNamed, writeRules, writeTerm } from '../rules';
import { checkImageSize, isAsepritePath, readSheet, sheetPathsOf } from '../sheet';
import { flattenedOnce } from '../sheet/aseprite/flatten';
import { readTileSet } from '../voxel';
import { computedPaths, referencesFitting } from './computed-paths';
import { finding, type Finding } from './findings';
import { layerFindings } from './layer-check';
import { mapFindings } from './map-check';
import { DocumentWalk, quotedStrings, scriptStrings, stringsIn } from './mentions';
import type { Mention, MentionOptions, Visit } from './mentions';
import { sheetFindings } from './sheet-check';
import type { Source } from './source';
import { WorldCheck } from './world-check';

/** What a row may do while the checker is at one of its files. */
export interface Stop {
  /** The document from whose folder paths are looked up: the scene being played, also in its prefabs and scripts. */
  readonly viewer: string;
  /** For `validate`, which wants warnings that an export has no use for. */
  readonly thorough: boolean;
  /** For Play, which takes every file that a computed path could name. */
  readonly generous: boolean;
  include(path: string): void;
  follow(mention: Mention): void;
  report(found: Finding): void;
}

export interface FileRole {
  matches(path: string): boolean;
  /** Visits its references. Throws if it cannot be read. `asWritten` asks for paths that lead back into its text. */
  mentions?(source: Source, visit: Visit, options: MentionOptions & { asWritten?: boolean }): void;
  /** Its references follow a move, but a game does not need what they name. */
  readonly inert?: boolean;
  /** Paths are looked up from its own folder, in it and in all that it names. */
  readonly viewer?: boolean;
  /** Files that go along with it, by their names. */
  companions?(path: string): readonly string[];
  /** What else a game needs for it, or would trip over. What this throws or reports as an error fails an export. */
  needs?(source: Source, stop: Stop): void;
  /** What only `validate` looks at. It may throw. */
  check?(source: Source, stop: Stop): void;
  /** `validate` takes it by name, and finds it in a folder. */
  readonly validated?: boolean;
  /** Its canonical text, which a rewritten file keeps if it had it. Throws if Kiln would not open it. */
  canonical?(source: Source): string;
}

export const PREFAB: FileRole = {
  matches: (path) => documentKindOf(path) === 'prefab',
  validated: true,
  mentions(source, visit, options) {
    const entities = options.asWritten ? getPath(source.json, ['entities']) : source.document.entities;
    if (isJsonArray(entities)) new DocumentWalk(source.project, source.file, entities, options).run(visit);
  },
  needs({ project, file, document }, stop) {
    if (file !== stop.viewer) return;
    // Loops and deep nesting show only on expansion. A missing prefab is met where it is named.
    for (const problem of prefabProblems(document, project.prefabs.libraryFor(file))) {
      if (problem.code === 'prefab-missing' || (problem.severity === 'warning' && !stop.thorough)) continue;
      stop.report({
        ...problem,
        path: problem.code === 'missing-parent' ? ['parent'] : ['prefab', 'source'],
      });
    }
  },
  check({ project, file, document, read }, stop) {
    if (file !== stop.viewer) return;
    read!.warnings.forEach(stop.report);
    const world = loadWorld(document, project.prefabs.libraryFor(file));
    new WorldCheck(project, world, file).findAll().forEach(stop.report);
    layerFindings(project, world, file).forEach(stop.report);
  },
  canonical: ({ document }) => writeDocument(document),
};

const WORLD_MAP: FileRole = {
  ...PREFAB,
  matches: (path) => documentKindOf(path) === 'worldmap',
  viewer: true,
  check(source, stop) {
    const { project, file, document } = source;
    PREFAB.check!(source, stop);
    mapFindings(readWorldMap(document).rooms.map((room) => project.scenes.locate(room, file))).forEach(
      stop.report,
    );
  },
};

const everyString: FileRole['mentions'] = ({ json }, visit) => stringsIn(json, visit);
const quoted: FileRole['mentions'] = ({ text }, visit) => quotedStrings(text, visit);

const ROLES: readonly FileRole[] = [
  { matches: isPackagePath },
  { ...PREFAB, matches: (path) => documentKindOf(path) === 'scene', viewer: true },
  PREFAB,
  WORLD_MAP,
  {
    matches: isAsepritePath,
    companions: sheetPathsOf,
    needs: ({ content, file }) => void flattenedOnce(content as Uint8Array, file),
  },
  {
    matches: (path) => fileKindOf(path) === 'image',
    companions: sheetPathsOf,
    check: ({ content, file }) => typeof content === 'string' || checkImageSize(content, file),
  },
  {
    matches: (path) => fileKindOf(path) === 'sheet',
    validated: true,
    inert: true,
    mentions: ({ json }, visit) => stringsIn(getPath(json, ['editor']), visit, ['editor']),
    check: ({ project, content, file }, stop) =>
      sheetFindings(project, file, readSheet(content, file)).forEach(stop.report),
  },
  {
    matches: (path) => fileKindOf(path) === 'tileset',
    validated: true,
    mentions: ({ json }, visit) => stringsIn(json, visit, [], 'sprite'),
    check: ({ content, file }) => readTileSet(content, file),
  },
  {
    matches: (path) => fileKindOf(path) === 'rules',
    validated: true,
    mentions: ruleMentions,
    check: checkRules,
    canonical: ({ content, file }) => writeRules(readRules(content, file)),
  },
  {
    matches: (path) => fileKindOf(path) === 'script' && !path.endsWith('.d.ts'),
    mentions: ({ file, text }, visit) => scriptStrings(file, text, visit),
    needs: scriptNeeds,
  },
  {
    matches: isSoundPath,
    check: ({ content, file }) => typeof content === 'string' || checkSound(content, file),
  },
  { matches: (path) => extensionOf(path) === '.decay', mentions: quoted },
  { matches: (path) => fileNameOf(path) === SINDRI_FILE, inert: true, mentions: quoted },
  { matches: (path) => /^(package(-lock)?|[jt]sconfig.*)\.json$/.test(fileNameOf(path)) },
  { matches: (path) => extensionOf(path) === '.json', inert: true, mentions: everyString },
];

export function roleOf(path: string): FileRole | undefined {
  return ROLES.find((role) => role.matches(path));
}

/** The references in a text, each with its place in it. Throws if the text does not parse. */
export function mentionsIn(source: Source, options: MentionOptions = {}): Mention[] {
  const mentions: Mention[] = [];
  roleOf(source.file)?.mentions?.(source, (mention) => mentions.push(mention), {
    ...options,
    asWritten: true,
  });
  return mentions;
}

function ruleMentions({ content, file }: Source, visit: Visit, { asWritten }: { asWritten?: boolean }): void {
  const rules = readRules(content, file);
  const image = rules.texture;
  visit({ kind: 'asset', asset: 'texture', value: image, path: ['texture'] });
  for (const { name, path } of tilesNamed(rules)) visit({ kind: 'frame', value: name, image, path });
  for (const { kind, name, term, path } of asWritten ? namings(rules) : []) {
    const whole = term && {
      text: String(getPath(rules as Json, path)),
      with: (next: string) => writeTerm({ ...term, name: next }),
    };
    if (kind === 'value') visit({ kind, value: name, path, whole });
  }
}

/** Values are a grid's, so they are checked with the layers that use the file. */
function checkRules({ project, content, file }: Source, stop: Stop): void {
  const rules = readRules(content, file);
  const image = project.index.resolveTexture(rules.texture, stop.viewer);
  const sheet = image && project.sheetOf(image.path);
  const tiles = image && sheet !== 'broken' ? tileFaults(rules, sheet) : [];
  for (const fault of [...tiles, ...termFaults(rules)])
    stop.report({ severity: 'error', code: 'invalid-side-file', ...fault });
}

function scriptNeeds({ project, file, text }: Source, stop: Stop): void {
  const { files, index } = project;
  const consulted = new Set<string>();
  const { modules } = ScriptCompiler.over({ files, index }).compile(file, consulted);
  // A game finds a package's code by its manifest.
  const manifests = [...consulted].filter((path) => isPackagePath(path) && files.read(path));
  for (const path of [...modules.map((module) => module.path), ...manifests]) stop.include(path);
  for (const computed of computedPaths(file, text)) {
    const shown = computed.pieces.join('*');
    const warn = (message: string): void =>
      stop.report({ ...finding('computed-path', message), ...computed.place });
    const references = referencesFitting(computed, index, stop.viewer);
    if (references.length === 0) warn(`No file fits the computed path "${shown}".`);
    else if (computed.pieces[0] === '') {
      const advice = 'Begin it with a folder or a name, or write the paths out in full.';
      warn(`The computed path "${shown}" could be any such file, so an export will not follow it. ${advice}`);
      if (!stop.generous) continue;
    }
    for (const value of references) stop.follow({ kind: 'loose', value });
  }
}
