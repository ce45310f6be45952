import { checkLimit } from '../../base/limits';
import type { Vec2 } from '../../math';
import { tidy } from '../convert/geometry';
import type { Notes } from '../notes';
import { freeStem, type Output } from '../output';
import type { MapSource } from '../source';
import { scrolls, type Level } from './model';
import type { ReadProject } from './read';
import { Tilesets } from './tilesets';

/** What all the steps of one import share. One world unit is the project's default cell. */
export class Context {
  readonly tilesets: Tilesets;
  readonly pixelsPerUnit: number;
  /** By a level's iid, its scene's file name. */
  readonly sceneNames = new Map<string, string>();
  /** By an entity's iid, its levels'. Some versions of LDtk gave a level's copy the same ones. */
  readonly homes = new Map<string, string[]>();
  private cells = 0;

  constructor(
    readonly read: ReadProject,
    source: MapSource,
    readonly output: Output,
    readonly notes: Notes,
  ) {
    this.tilesets = new Tilesets(read, source, output, notes);
    this.pixelsPerUnit = read.project.defaultGridSize;
    const taken = new Set<string>();
    for (const { level, spot } of read.worlds.flatMap(({ levels }) => levels)) {
      if (this.sceneNames.has(level.iid)) spot.at('iid').fail(`Two levels have the id "${level.iid}".`);
      this.sceneNames.set(level.iid, `${freeStem(level.identifier, taken)}.scene`);
      for (const layer of level.layerInstances ?? [])
        for (const { iid } of layer.entityInstances)
          this.homes.set(iid, [...(this.homes.get(iid) ?? []), level.iid]);
    }
  }

  sceneOf({ iid }: Level): string {
    return this.sceneNames.get(iid)!;
  }

  size([width, height]: Vec2): Vec2 {
    return [tidy(width / this.pixelsPerUnit), tidy(height / this.pixelsPerUnit)];
  }

  /** From pixels with +Y down. */
  point([x, y]: Vec2): Vec2 {
    return this.size([x, -y]);
  }

  /**
   * From a level's pixels. Its top left corner is the origin, unless it has parallax: Kiln's layers line up while the
   * camera is over the origin, and LDtk's while it is over the level's middle.
   */
  inRoom({ layerInstances, pxWid, pxHei }: Level, [x, y]: Vec2): Vec2 {
    const { pixelsPerUnit: cell, read } = this;
    const hasParallax = read.project.defs.layers.some(
      (layer) => scrolls(layer) && layerInstances?.some(({ layerDefUid }) => layerDefUid === layer.uid),
    );
    const [left, top] = [pxWid, pxHei].map((side) => (hasParallax ? Math.round(side / 2 / cell) * cell : 0));
    return this.point([x - left, y - top]);
  }

  /** A small file can ask for large grids many times. */
  spendCells(count: number): void {
    checkLimit('tiles', (this.cells += count));
  }
}
