import type { Renderer } from 'pixi.js';
import type { Vec2 } from '../../../core/math';
import { applyChangeSet } from '../../../core/protocol/mirror';
import { rectSize, ROOM_ID, type Rect } from '../../../core/rooms';
import { World } from '../../../core/world';
import { createRenderer, SceneView, type View } from '../../drawing';
import { request, useProject } from '../../shell/app';
import { wholeOf } from '../../shell/tools/picking';

/** Draws rooms that are not on show, one at a time. They pass through one World, so that their art is loaded once. */
export class RoomPainter {
  private readonly world = new World();
  private readonly view: SceneView;
  private renderer: Promise<Renderer> | undefined;
  private path = '';
  private turn: Promise<unknown> = Promise.resolve();

  constructor() {
    const project = useProject();
    const url = (reference: string): string | undefined => {
      const file = project.index.resolve(reference, this.path);
      return file && project.urlOf(file.path);
    };
    this.view = new SceneView({ world: this.world, assets: { url }, mode: 'overview' });
    this.view.showUi = false;
  }

  /** Drawn at `drawn` pixels to the unit and then reduced to `kept`, which evens out fine detail. */
  async paint(path: string, bounds: Rect, drawn: number, kept: number): Promise<ImageBitmap> {
    const renderer = await (this.renderer ??= createRenderer({ backgroundAlpha: 0, resolution: 1 }));
    const pixels = (scale: number): number[] =>
      rectSize(bounds).map((side) => Math.max(1, Math.round(side * scale)));
    const [[width, height], [resizeWidth, resizeHeight]] = [pixels(drawn), pixels(kept)];
    const centre = [(bounds.left + bounds.right) / 2, (bounds.bottom + bounds.top) / 2] as const;
    return this.showing(path, { width, height, centre, pixelsPerUnit: drawn, parallax: false }, () => {
      renderer.resize(width, height, 1);
      renderer.render(this.view.container);
      return createImageBitmap(renderer.canvas, { resizeWidth, resizeHeight, resizeQuality: 'medium' });
    });
  }

  /** The id of what a room's picture shows at a point of its scene: an instance as a whole, or else its `part`. */
  entityAt(path: string, centre: Vec2, pixelsPerUnit: number, part: boolean): Promise<string | undefined> {
    return this.showing(path, { width: 2, height: 2, centre, pixelsPerUnit, parallax: false }, () =>
      this.view
        .pick([1, 1])
        .map((handle) => (part ? this.world.get(handle).id : wholeOf(this.world.get(handle))))
        .find((id) => id !== ROOM_ID),
    );
  }

  private showing<T>(path: string, look: View, work: () => T | Promise<T>): Promise<T> {
    const { world, view } = this;
    const done = this.turn.then(async () => {
      const content = await request('rooms.content', { path });
      this.path = path;
      // Lets go of the images that have changed, or that this scene finds elsewhere.
      view.assets.invalidate();
      try {
        applyChangeSet(world, { ...content, document: 0, words: Int32Array.from(content.words) });
        view.update(look);
        await view.ready();
        view.update(look);
        return await work();
      } finally {
        for (const root of [...world.childrenOf(undefined)]) world.despawn(root);
        view.update(look);
      }
    });
    this.turn = done.catch(() => undefined);
    return done;
  }
}
