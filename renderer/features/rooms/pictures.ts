/**
 * A room that is not being edited costs one picture. Whoever draws rooms asks for each at the scale on screen, and gets
 * what there is at once. A missing, outdated or too coarse picture is painted in the background, and `revision` says so.
 */
import { defineStore } from 'pinia';
import { ref } from 'vue';
import type { LocatedRoom } from '../../../core/content';
import { fileKindOf } from '../../../core/project';
import { rectSize, type Rect } from '../../../core/rooms';
import { on, useDocuments, useProject } from '../../shell/app';
import type { RoomPainter } from './painter';
import { ownBounds } from './store';

export interface RoomPicture {
  /** Undefined if the room could not be drawn. */
  readonly image?: ImageBitmap;
  /** What it shows, in the scene's own space. */
  readonly bounds: Rect;
}

interface Order {
  readonly bounds: Rect;
  /** Differs whenever the room may look different. */
  readonly stamp: string;
  /** Pixels to the unit. A power of two, so that zooming seldom needs another. */
  readonly scale: number;
}

const [SMALLEST_SIDE, LARGEST_SIDE] = [64, 2048];
const MOST_PIXELS = 48_000_000;
const ANNOUNCE_MS = 80;

export const useRoomPictures = defineStore('room-pictures', () => {
  const [project, documents] = [useProject(), useDocuments()];
  const revision = ref(0);
  /** How many pictures are still to be painted, as of the last `revision`. */
  const pending = ref(0);
  /** The least recently asked for come first. */
  const kept = new Map<string, RoomPicture & Order>();
  const wanted = new Map<string, Order>();
  /** What the latest drawing asked for is never dropped, or it would be painted again and again. */
  const inUse = new Set<string>();
  let made: Promise<RoomPainter> | undefined;
  // It brings Pixi, which a start does not wait for.
  const painter = (): Promise<RoomPainter> =>
    (made ??= import('./painter').then((loaded) => new loaded.RoomPainter()));
  const entityAt: RoomPainter['entityAt'] = async (...args) => (await painter()).entityAt(...args);
  let artVersion = 0;
  let working = false;

  on('project.opened', () => {
    for (const path of kept.keys()) drop(path);
    wanted.clear();
  });
  on('project.files', ({ present, removed }) => {
    const isArt = (path: string): boolean => !['scene', 'worldmap', 'script'].includes(fileKindOf(path));
    if ([...present, ...removed].some(isArt)) artVersion++;
    revision.value++;
  });

  function drop(path: string): void {
    kept.get(path)?.image?.close();
    kept.delete(path);
  }

  /** Forgets what earlier drawings asked for, and has not been painted yet. */
  function begin(): void {
    wanted.clear();
    inUse.clear();
  }

  function pictureOf(room: LocatedRoom, onScreen: number): RoomPicture | undefined {
    const { path } = room;
    if (path === undefined || room.failure) return undefined;
    const bounds = ownBounds(room);
    const side = Math.max(...rectSize(bounds));
    const fitting = 2 ** Math.ceil(Math.log2(Math.max(onScreen, SMALLEST_SIDE / side)));
    const scale = Math.min(fitting, 2 ** Math.floor(Math.log2(LARGEST_SIDE / side)));
    const open = documents.all.find((document) => document.path === path && document.dirty);
    const stamp = [project.urlOf(path), open?.id, open?.state, artVersion].join();
    const picture = kept.get(path);
    inUse.add(path);
    if (picture?.stamp !== stamp || picture.scale < scale) {
      wanted.set(path, { bounds, stamp, scale });
      if (!working) void work();
    }
    if (picture && kept.delete(path)) kept.set(path, picture);
    return picture;
  }

  async function work(): Promise<void> {
    working = true;
    let announced = performance.now();
    // The drawing that asked may have more to ask for.
    await Promise.resolve();
    while (wanted.size > 0) {
      const [path, order] = [...wanted].find(([other]) => !kept.has(other)) ?? [...wanted][0];
      const side = Math.max(...rectSize(order.bounds));
      const drawn = order.scale * (order.scale * side * 2 <= LARGEST_SIDE / 2 ? 2 : 1);
      // A scene that cannot be read is marked by the survey.
      const image = await painter()
        .then((ready) => ready.paint(path, order.bounds, drawn, order.scale))
        .catch(() => undefined);
      drop(path);
      kept.set(path, { ...order, image });
      const again = wanted.get(path);
      if (again?.stamp === order.stamp && again.scale <= order.scale) wanted.delete(path);
      makeRoom();
      if (wanted.size > 0 && performance.now() - announced < ANNOUNCE_MS) continue;
      announced = performance.now();
      pending.value = wanted.size;
      revision.value++;
    }
    working = false;
    pending.value = 0;
    performance.mark('room-pictures');
  }

  function makeRoom(): void {
    const pixelsOf = ({ image }: RoomPicture): number => (image ? image.width * image.height : 0);
    let pixels = [...kept.values()].reduce((sum, picture) => sum + pixelsOf(picture), 0);
    for (const [path, picture] of kept) {
      if (pixels <= MOST_PIXELS) return;
      // The small ones are what the whole map is drawn from.
      if (inUse.has(path) || pixelsOf(picture) < 4 * SMALLEST_SIDE ** 2) continue;
      pixels -= pixelsOf(picture);
      drop(path);
    }
  }

  return { revision, pending, begin, pictureOf, entityAt };
});
