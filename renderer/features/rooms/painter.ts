import type { Renderer } from 'pixi.js';
import { applyChangeSet } from '../../../core/protocol/mirror';
import { rectSize, type Rect } from '../../../core/rooms';
import { World } from '../../../core/world';
import { createRenderer, SceneView } from '../../drawing';
import { request, useProject } from '../../shell/app';

/** Draws rooms that are not on show, one at a time. They pass through one World, so that their art is loaded once. */
export class RoomPainter {
  private readonly world = new World();
  private readonly view: SceneView;
  private renderer: Promise<Renderer> | undefined;
  private path = '';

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
    const { world, view } = this;
    const renderer = await (this.renderer ??= createRenderer({ backgroundAlpha: 0, resolution: 1 }));
    const content = await request('rooms.content', { path });
    const pixels = (scale: number): number[] =>
      rectSize(bounds).map((side) => Math.max(1, Math.round(side * scale)));
    const [[width, height], [resizeWidth, resizeHeight]] = [pixels(drawn), pixels(kept)];
    const centre = [(bounds.left + bounds.right) / 2, (bounds.bottom + bounds.top) / 2] as const;
    const look = { width, height, centre, pixelsPerUnit: drawn, parallax: false };
    this.path = path;
    // Lets go of the images that have changed, or that this scene finds elsewhere.
    view.assets.invalidate();
    try {
      applyChangeSet(world, { ...content, document: 0, transforms: Float32Array.from(content.transforms) });
      view.update(look);
      await view.ready();
      view.update(look);
      renderer.resize(width, height, 1);
      renderer.render(view.container);
      return await createImageBitmap(renderer.canvas, { resizeWidth, resizeHeight, resizeQuality: 'medium' });
    } finally {
      for (const root of [...world.childrenOf(undefined)]) world.despawn(root);
      view.update(look);
    }
  }
}
