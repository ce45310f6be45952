import { Container, type Renderer } from 'pixi.js';
import {
  createRenderer,
  loadScene,
  SceneView,
  type LoadedScene,
  type SceneViewOptions,
  type LoadOptions,
  type View,
} from '../../renderer/drawing';

export interface DrawOptions {
  readonly seconds?: number;
  /** Red, green, blue and alpha from 0 to 1. Opaque black unless given. */
  readonly background?: readonly [number, number, number, number];
}

/** The browser's half of the Easel: one scene on one canvas, drawn on request. */
export class EaselPage {
  scene!: LoadedScene;
  renderer!: Renderer;
  readonly stage = new Container();

  async load(url: string, options: LoadOptions): Promise<void> {
    this.renderer ??= await createRenderer({ backgroundAlpha: 0, resolution: 1 });
    this.scene?.destroy();
    this.scene = await loadScene(url, options);
    this.stage.addChild(this.scene.container);
  }

  render(view: View, { seconds = 0, background = [0, 0, 0, 1] }: DrawOptions = {}): void {
    this.scene.look = () => view;
    this.scene.clock = () => seconds;
    this.renderer.resize(view.width, view.height);
    this.renderer.render({ container: this.stage, clearColor: [...background] });
  }

  /** A PNG, as base 64. */
  async draw(view: View, options: DrawOptions): Promise<string> {
    await this.scene.ready();
    this.render(view, options);
    return this.snapshot();
  }

  /** The same world through a view that has seen none of its changes. */
  async drawAfresh(view: View, mode: SceneViewOptions['mode']): Promise<string> {
    const assets = { url: (path: string) => (path.includes('#') ? undefined : path) };
    const fresh = new SceneView({ world: this.scene.world, assets, mode });
    await fresh.ready();
    fresh.update(view);
    this.renderer.render({ container: fresh.container, clearColor: [0, 0, 0, 1] });
    fresh.destroy();
    return this.snapshot();
  }

  private snapshot(): string {
    return this.renderer.canvas.toDataURL!('image/png').split(',')[1];
  }
}

Object.assign(globalThis, { easel: new EaselPage() });
