import {
  Container,
  RenderContainer,
  RendererType,
  type CanvasRenderer,
  type Renderer,
  type WebGLRenderer,
} from 'pixi.js';
import type { Problem } from '../../core/base/problem';
import { Signal } from '../../core/base/signal';
import { drawsByHierarchy } from '../../core/edit/settings';
import type { Transform3D, Vec2, Vec3 } from '../../core/math/transform';
import type { UiBox } from '../../core/ui';
import { slotOf, type Handle, type World } from '../../core/world';
import { AssetStore, type AssetSource } from './assets/asset-store';
import { DrawContext, type Mode } from './drawers/context';
import { MARKER_REACH } from './drawers/markers';
import { emptyBounds, includePart, isEmpty } from './model/bounds';
import { DrawList, visitFigures } from './model/draw-list';
import type { Figure } from './model/figure';
import { lightingFor } from './model/lighting';
import { Stage } from './model/stage';
import { CanvasPainter } from './paint/canvas/canvas-painter';
import { GlPainter } from './paint/gl/gl-painter';
import type { Pass } from './paint/pass';
import { figuresAt, outlineOf } from './view/picking';
import { enclosesHull, meetsHull } from './view/polygon';
import { Projection, type ScreenRect } from './view/projection';
import { overlayOf, projectionOf, type View } from './view/views';

/** What a `SceneView` draws, and how. */
export interface SceneViewOptions {
  readonly world: World;
  readonly assets: AssetSource;
  /** Editing adds markers and guides, leaves out hidden entities and keeps sprite clips at rest. */
  readonly mode: Mode;
  /** The host plays sprite clips and writes each frame into the texture, which is then drawn as written. */
  readonly animated?: boolean;
  /** Blends the pixels of enlarged images, where the default keeps them square. */
  readonly smooth?: boolean;
}

/** A box along the world's axes. */
export interface WorldBounds {
  readonly min: Vec3;
  readonly max: Vec3;
}

const NO_WEBGL: Problem = {
  severity: 'warning',
  code: 'no-webgl',
  message: 'WebGL 2 is not available, so meshes, tile volumes, voxel worlds and lights are not drawn.',
};

/** Draws a World into a Pixi container, and answers what is where. Points and rectangles are in CSS pixels. */
export class SceneView {
  /** Lets tiles play while editing. */
  animatesTiles = false;
  /** Its own space is the view's pixels. */
  readonly container = new RenderContainer({
    render: (renderer) => this.paint(renderer),
    addBounds: (bounds) =>
      Object.assign(bounds, { minX: 0, minY: 0, maxX: this.projection.width, maxY: this.projection.height }),
  });
  /** The picture is out of date though the World has not changed: call `update` and render again. */
  readonly invalidated = new Signal();
  readonly problemsChanged = new Signal<[readonly Problem[]]>();
  readonly assets: AssetStore;
  /** Of the last `update`. */
  projection = new Projection({ centre: [0, 0], pixelsPerUnit: 1, width: 1, height: 1 });
  /** From the overlay units of the screen UI to pixels. */
  overlay = this.projection;
  showUi = true;
  showLighting = true;

  private readonly stage: Stage;
  private readonly worldList = new DrawList('world');
  private readonly overlayList = new DrawList('overlay');
  private painter?: GlPainter | CanvasPainter;
  private lacksWebGl = false;
  private reported = 0;
  private changes = 0;

  constructor({ world, assets, mode, animated = false, smooth }: SceneViewOptions) {
    this.assets = new AssetStore(assets, smooth);
    this.stage = new Stage(world, new DrawContext(mode, this.assets, animated), (figure) => {
      this.changes++;
      this.worldList.notice(figure, this.stage);
      this.overlayList.notice(figure, this.stage);
    });
    this.assets.changed.on((asset) => {
      this.stage.assetChanged(asset);
      this.invalidated.emit();
    });
  }

  /** Takes in the World's changes and the view. Call it before each render. */
  update(view: View, seconds = 0): void {
    const { stage } = this;
    const { context } = stage;
    if (context.mode === 'play' || this.animatesTiles) context.time = seconds;
    stage.wake();
    stage.sync();
    this.projection = projectionOf(view, stage);
    context.eye = this.projection.eye;
    const overlay = overlayOf(view, this.projection, stage);
    this.overlay = overlay.projection;
    stage.setOverlay(overlay.aspect, overlay.density);
    stage.sync();
    this.reportProblems();
    if (context.unfinished) this.invalidated.emit();
  }

  /** The time, as `update` counts it, at which an animation next changes the picture. */
  get nextChange(): number {
    return this.stage.nextWake;
  }

  /** Resolves once all that the scene needs has loaded or failed, and every voxel section is built. */
  async ready(): Promise<void> {
    do {
      await this.assets.settled();
      this.stage.wake();
      this.stage.sync();
    } while (this.assets.busy || this.stage.context.unfinished);
    this.reportProblems();
  }

  /** Files that could not be used, and things that the scene holds but that are not drawn. */
  get problems(): Problem[] {
    return [...this.stage.faults.problems(), ...(this.lacksWebGl ? [NO_WEBGL] : [])];
  }

  /** The scene's first enabled camera, by id. */
  get camera(): Handle | undefined {
    this.stage.sync();
    return this.stage.camera?.entity.handle;
  }

  /** @internal Goes up whenever an entity's look or place changes. */
  get revision(): number {
    this.stage.sync();
    return this.changes;
  }

  /** Shows the guides of these entities, such as the reach of a particle burst, and of no others. */
  highlight(handles: Iterable<Handle>): void {
    this.stage.highlight(new Set(handles));
  }

  /** Dims every tilemap but this one, or with none, no tilemap. */
  spotlight(handle: Handle | undefined): void {
    this.stage.spotlight(handle);
  }

  /** Leaves out these entities, and no others. Their children still show. */
  omit(handles: Iterable<Handle>): void {
    this.stage.omit(new Set(handles));
  }

  /** @internal Lets `carry` move these entities, and no others, until the World moves one of them. */
  lift(handles: readonly Handle[]): void {
    if (handles.length === 0 && !this.stage.lift) return;
    this.stage.sync();
    this.stage.setLifted(handles);
    this.invalidated.emit();
  }

  /** @internal Shows the lifted entities moved as a pose is from `from` to `to`, at a cost that does not grow with them. */
  carry(from: Transform3D, to: Transform3D): void {
    this.stage.lift?.set(from, to);
    this.invalidated.emit();
  }

  /** @internal Where a point of a lifted entity shows. */
  carried(point: Vec3): Vec3 {
    return this.stage.lift?.carry(point) ?? point;
  }

  /** The entities that show at a point, front first. */
  pick(point: Vec2): Handle[] {
    const { stage, projection } = this;
    const byHierarchy = drawsByHierarchy(stage.world.header.metadata);
    const near = this.figuresNear({ x: point[0], y: point[1], width: 0, height: 0 });
    const elements = this.showUi ? figuresAt(stage.elements, this.overlay, point, byHierarchy) : [];
    return [...elements, ...figuresAt(near, projection, point, byHierarchy)].map(
      ({ entity }) => entity.handle,
    );
  }

  /** The entities whose outline meets a rectangle, or lies wholly inside it. */
  pickBox(rect: ScreenRect, { enclosed = false } = {}): Handle[] {
    const { stage, projection } = this;
    const planes = projection.frustum(rect);
    const test = enclosed ? enclosesHull : meetsHull;
    const plainlyInside = ({ entity, isUi, parallax, lift }: Figure): boolean =>
      !isUi &&
      !lift &&
      !(parallax && projection.parallax) &&
      stage.index.liesWithin(slotOf(entity.handle), planes);
    return [...this.figuresNear(rect), ...(this.showUi ? stage.elements : [])]
      .filter((figure) => plainlyInside(figure) || test(rect, this.outline(figure)))
      .map(({ entity }) => entity.handle);
  }

  /** The convex outline of what an entity itself shows. Empty if it shows nothing. */
  outlineOf(handle: Handle): Vec2[] {
    const figure = this.figure(handle);
    return figure ? this.outline(figure) : [];
  }

  /** The box round what these entities and their descendants show, or round the whole scene. Screen UI has none. */
  boundsOf(handles?: Iterable<Handle>): WorldBounds | undefined {
    this.stage.sync();
    const bounds = emptyBounds();
    for (const figure of handles ? this.stage.within(handles) : this.stage.all()) {
      if (figure.isUi) continue;
      for (const part of figure.parts) if (!part.guide) includePart(bounds, part, figure.matrix);
    }
    return isEmpty(bounds)
      ? undefined
      : { min: [bounds[0], bounds[1], bounds[2]], max: [bounds[3], bounds[4], bounds[5]] };
  }

  /** Where an entity is drawn: its world transform, moved by any grid placement. */
  poseOf(handle: Handle): Transform3D | undefined {
    const figure = this.figure(handle);
    return figure && this.stage.poseOf(figure);
  }

  /** Where the layout put a UI element. `overlay` takes its units to pixels. */
  uiBoxOf(handle: Handle): UiBox | undefined {
    return this.figure(handle)?.uiBox;
  }

  destroy(): void {
    this.stage.destroy();
    this.assets.destroy();
    this.painter?.dispose();
    this.container.destroy();
  }

  /** Splits the drawing above a layer, and answers with a container that is drawn in the gap. */
  protected cutAbove(layer: number): Container {
    const { container, worldList } = this;
    worldList.cutAbove(layer);
    const gap = new Container();
    const rest = new RenderContainer({
      render: (renderer) => this.paint(renderer, worldList.sectionOf(layer) + 1),
    });
    container.allowChildren = true;
    for (const child of [rest, gap]) container.addChildAt(child, 2 * worldList.sectionOf(layer));
    return gap;
  }

  private figure(handle: Handle): Figure | undefined {
    this.stage.sync();
    return this.stage.figure(handle);
  }

  private outline(figure: Figure): Vec2[] {
    return outlineOf(figure, figure.isUi ? this.overlay : this.projection);
  }

  private figuresNear(rect: ScreenRect): Figure[] {
    const { stage, projection } = this;
    const figures: Figure[] = [];
    stage.sync();
    visitFigures(stage, projection, projection.frustum(rect, MARKER_REACH), (figure) => figures.push(figure));
    return figures;
  }

  private reportProblems(): void {
    const revision = this.stage.faults.revision + Number(this.lacksWebGl);
    if (revision === this.reported) return;
    this.reported = revision;
    this.problemsChanged.emit(this.problems);
  }

  private paint(renderer: Renderer, section = 0): void {
    const { stage, projection } = this;
    if (this.painter?.renderer !== renderer) {
      this.painter?.dispose();
      this.painter = painterFor(renderer);
    }
    const lighting = this.showLighting ? lightingFor(stage.lights, projection) : undefined;
    const passes: Pass[] = [{ list: this.worldList, projection, lighting, lift: stage.lift, section }];
    if (this.showUi && section === this.worldList.cuts.length)
      passes.push({ list: this.overlayList, projection: this.overlay });
    for (const pass of passes) {
      pass.list.update(stage, pass.projection);
      if (pass.list.items.length > 0) this.painter?.paint(pass, this.container.groupTransform);
    }
    if (this.painter instanceof GlPainter) return;
    this.lacksWebGl ||=
      !this.painter || !!lighting || this.worldList.items.some(({ part }) => part.kind === 'solid');
    this.reportProblems();
  }
}

function painterFor(renderer: Renderer): GlPainter | CanvasPainter | undefined {
  if (renderer.type === RendererType.CANVAS) return new CanvasPainter(renderer as CanvasRenderer);
  const gl = renderer.type === RendererType.WEBGL ? (renderer as WebGLRenderer) : undefined;
  return gl?.context.webGLVersion === 2 ? new GlPainter(gl) : undefined;
}
