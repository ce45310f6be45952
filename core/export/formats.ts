/** A scene or a whole world map, as the files of one of the formats that other engines read. */
import { KilnError, toProblem, type Problem } from '../base/problem';
import { Project } from '../content';
import { documentKindOf, readDocument } from '../document';
import { encodeText } from '../json/text';
import { stemOf, type FileIndex, type ProjectFiles } from '../project';
import { readWorldMap, shiftRect, type MapRoom } from '../rooms';
import { collectGame, reachedFrom, type GameFiles } from './collect';
import { flatLevelOf } from './flat';
import type { FlatWorld } from './flat-format';
import { ExportFiles } from './level/assets';
import { commonDensity, flatten } from './level/flatten';
import { Losses, type Level } from './level/model';
import { isEngineFormat, type EngineFormat, type ExportFormat } from './listed';
import { MapWriter } from './tiled/map';
import { mapXml, NOT_IN_XML } from './tiled/xml';

/** Indented, but with each record or list that holds no other on one line, so that a diff can be read. */
function jsonText(value: unknown, indent = ''): string {
  const isLeaf = (each: unknown): boolean => typeof each !== 'object' || each === null;
  if (isLeaf(value) || (Array.isArray(value) ? value : Object.values(value as object)).every(isLeaf))
    return JSON.stringify(value);
  const inner = `${indent} `;
  if (Array.isArray(value))
    return `[\n${value.map((item) => inner + jsonText(item, inner)).join(',\n')}\n${indent}]`;
  const members = Object.entries(value as object).filter(([, member]) => member !== undefined);
  return `{\n${members.map(([key, member]) => `${inner}${JSON.stringify(key)}: ${jsonText(member, inner)}`).join(',\n')}\n${indent}}`;
}

function hasUnwritableText(value: unknown): boolean {
  if (typeof value === 'string') return value.search(NOT_IN_XML) >= 0;
  return typeof value === 'object' && value !== null && Object.values(value).some(hasUnwritableText);
}

class FormatWriter {
  readonly files: ExportFiles;
  readonly losses = new Losses();
  /** By name in the export, the scene that it is made from. */
  private readonly sources = new Map<string, string>();

  constructor(
    private readonly project: Project,
    private readonly format: EngineFormat,
    checked: ReadonlyMap<string, Uint8Array>,
  ) {
    this.files = new ExportFiles(project, format, checked);
  }

  /** Answers the name of the file that a game loads. */
  write(file: string): string {
    if (documentKindOf(file) === 'worldmap') return this.writeWorld(file);
    return this.writeLevel(flatten(file, this.files, this.losses)).name;
  }

  private addText(name: string, source: string, text: string): string {
    const other = this.sources.get(name.toLowerCase()) ?? (this.files.files.has(name) ? name : source);
    if (other !== source)
      throw new KilnError(
        'export-name',
        `"${other}" and "${source}" would both be exported as ${name}. Rename one.`,
        { file: source },
      );
    this.sources.set(name.toLowerCase(), source);
    return this.files.add({ path: name, bytes: encodeText(text.endsWith('\n') ? text : `${text}\n`) });
  }

  private writeLevel(level: Level, density = level.pixelsPerUnit): { name: string; writer?: MapWriter } {
    const add = (text: string): string => this.addText(this.files.sceneName(level.file), level.file, text);
    if (this.format === 'json') return { name: add(jsonText(flatLevelOf(level, this.files))) };
    const writer = new MapWriter(level, density, this.files, this.losses);
    const map = writer.write();
    if (this.format === 'tmj') return { name: add(jsonText(map)), writer };
    if (hasUnwritableText({ ...map, layers: map.layers.map((layer) => ({ ...layer, data: null })) }))
      this.losses.add(level.file, 'XML cannot hold control characters, so they are replaced; tmj keeps them');
    return { name: add(mapXml(map)), writer };
  }

  private writeWorld(file: string): string {
    const map = readWorldMap(
      readDocument(this.project.files.read(file)!, { file, kind: 'worldmap' }).document,
    );
    const levels = new Map<string, Level>();
    const rooms = map.rooms.map((room): MapRoom & { level: Level } => {
      const path = this.project.index.resolve(room.scene, file)!.path;
      if (!levels.has(path)) levels.set(path, flatten(path, this.files, this.losses));
      return { ...room, level: levels.get(path)! };
    });
    const density = commonDensity([...levels.values()]);
    const written = new Map([...levels.values()].map((level) => [level, this.writeLevel(level, density)]));
    if (this.format === 'json') {
      const world: FlatWorld = {
        ...{ format: 'kiln-world', format_version: 1, name: map.name ?? stemOf(file) },
        rooms: rooms.map(({ id, name, position, depth, level }) => ({
          ...{ id, name, file: written.get(level)!.name, position, depth },
          bounds: shiftRect(level.bounds, position),
        })),
      };
      return this.addText(`${stemOf(file)}.world.json`, file, jsonText(world));
    }
    if (rooms.some(({ depth }) => depth !== 0))
      this.losses.add(file, 'A Tiled world has no depths, so all rooms lie on one plane');
    const maps = rooms.map(({ position, level }) => {
      const { name: fileName, writer } = written.get(level)!;
      const [x, y] = writer!.frame
        .pixel([-position[0], -position[1]])
        .map((pixels) => 0 - Math.round(pixels));
      const [width, height] = writer!.frame.pixelSize;
      return { fileName, x, y, width, height };
    });
    return this.addText(
      `${stemOf(file)}.world`,
      file,
      jsonText({ type: 'world', maps, onlyShowAdjacentMaps: false }),
    );
  }
}

/** It runs no code. The answer's `scene` is the file that a game loads. With any error, it is not to be written. */
export function gatherExport(
  format: ExportFormat,
  project: ProjectFiles,
  file: string,
  index?: FileIndex,
): GameFiles {
  if (!isEngineFormat(format)) return collectGame(project, file, { index, withMaps: format === 'web' });
  const content = new Project(project, index);
  const { files, problems } = reachedFrom(content, file);
  const failed = (...more: Problem[]): GameFiles => ({
    scene: file,
    files: new Map(),
    problems: [...problems, ...more],
  });
  if (problems.some(({ severity }) => severity === 'error')) return failed();
  try {
    const writer = new FormatWriter(content, format, files);
    const scene = writer.write(file);
    return { scene, files: writer.files.files, problems: [...problems, ...writer.losses.problems] };
  } catch (error) {
    if (!(error instanceof KilnError)) throw error;
    return failed(toProblem(error, { file }));
  }
}
