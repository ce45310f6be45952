import type { Renderer } from 'pixi.js';
import { effectScope, shallowRef, watch } from 'vue';
import { pixelsPerUnit } from '../../../core/edit';
import type { DocumentId } from '../../../core/protocol/features/documents';
import {
  contributions,
  on,
  useDocuments,
  useProblems,
  useProject,
  useSelection,
  useViewport,
} from '../../shell/app';
import type { ViewSize } from '../../drawing/view/projection';
import { theme } from '../../kit';
import { cameraLike, frame, FRAME_SHARE, HOME, viewOf, type Camera } from '../../shell/tools/camera';
import { featureOutlines, Overlay } from './overlay/overlay';
import { recallCamera, rememberCamera, settings } from '../../shell/tools/settings';
import { ShownDocument } from './shown-document';
import { extentOf } from './tools/subjects';
import type { Drag, Pointer, Tool } from '../../shell/tools/tool';

/** How far framing may magnify the art. */
const MAX_FRAMING_MAGNIFICATION = 8;
const REMEMBER_AFTER_MS = 500;

/** Draws the active document, and only when something about it has changed. */
export class Stage {
  shown: ShownDocument | undefined;
  size: ViewSize = { width: 0, height: 0 };
  hover: Pointer | undefined;
  drag: Drag | undefined;
  /** Looking through the scene's own camera, as the game will. */
  readonly throughCamera = shallowRef(false);

  private readonly documents = useDocuments();
  private readonly viewport = useViewport();
  private readonly open = new Map<DocumentId, ShownDocument>();
  private readonly currentCamera = shallowRef(HOME);
  private readonly overlay: Overlay;
  private readonly scope = effectScope(true);
  private readonly stopListening: (() => void)[];
  private sceneIsStale = true;
  private frameRequest: number | undefined;
  private rememberTimer: number | undefined;

  constructor(
    private readonly renderer: Renderer,
    overlayCanvas: HTMLCanvasElement,
  ) {
    this.overlay = new Overlay(overlayCanvas);
    this.stopListening = [
      on('project.files', ({ present, removed }) => {
        for (const { scene } of this.open.values()) scene.assets.invalidate([...present, ...removed]);
      }),
    ];
    const { documents, viewport } = this;
    const selection = useSelection();
    this.scope.run(() => {
      watch(
        () => selection.ids,
        (ids) => {
          this.shown?.scene.highlight(ids.map((id) => documents.world!.require(id)));
        },
      );
      // At once, so that no pointer event finds a document that has gone.
      watch([() => documents.all, () => documents.world], () => this.followDocuments(), {
        immediate: true,
        flush: 'sync',
      });
      watch([() => documents.version, this.currentCamera, this.throughCamera], () => this.redraw());
      const gizmoRevisions = (): unknown => contributions('gizmos').map((provider) => provider.revision?.());
      watch(
        [
          () => selection.ids,
          () => selection.highlighted,
          () => viewport.tool,
          gizmoRevisions,
          featureOutlines,
          settings,
          theme,
        ],
        () => this.redrawOverlay(),
      );
    });
  }

  /** Reactive. */
  get camera(): Camera {
    return this.currentCamera.value;
  }

  get tool(): Tool {
    return contributions('tools').find(({ id }) => id === this.viewport.tool)!.tool;
  }

  /** A collider's handles would be in the way of a brush. */
  get showsHandles(): boolean {
    return /^tool\.(select|move)$/.test(this.viewport.tool);
  }

  /** The zoom at which one pixel of the art is one on the screen. */
  get actualSize(): number {
    return pixelsPerUnit(this.shown?.world.header.metadata ?? { editor: {} });
  }

  setCamera(camera: Camera): void {
    const { shown } = this;
    if (!shown) return;
    this.throughCamera.value = false;
    this.currentCamera.value = shown.camera = camera;
    this.viewport.centre = [camera.target[0], camera.target[1]];
    const project = useProject().name!;
    clearTimeout(this.rememberTimer);
    this.rememberTimer = window.setTimeout(
      () => rememberCamera(project, shown.path, camera),
      REMEMBER_AFTER_MS,
    );
  }

  /** Leaves the free camera in the same place, so that a pan carries on from there. */
  lookThroughCamera(): void {
    const view = this.shown?.sceneCamera(this.size);
    if (!view) return;
    this.setCamera(cameraLike(view));
    this.throughCamera.value = true;
  }

  /** Brings entities into view, or with none the whole scene. */
  frame(ids: readonly string[] = []): void {
    const { shown } = this;
    if (!shown) return;
    const handles = ids.flatMap((id) => shown.world.find(id) ?? []);
    const extent = handles.length > 0 ? extentOf(shown, handles) : shown.scene.boundsOf();
    const closest = this.actualSize * MAX_FRAMING_MAGNIFICATION;
    const framed = extent
      ? frame(this.camera, this.size, extent, closest)
      : { ...HOME, zoom: this.actualSize * 2 };
    this.setCamera(this.onWholePixels(framed));
  }

  pointAt(pointer: Pointer | undefined): void {
    this.hover = pointer;
    const point = pointer && this.shown?.projection.toWorld(pointer.screen);
    if (point) this.viewport.cursor = [point[0], point[1]];
    this.redrawOverlay();
  }

  resize(size: ViewSize): void {
    this.size = size;
    if (size.width === 0 || size.height === 0) return;
    this.renderer.resize(size.width, size.height, devicePixelRatio);
    this.overlay.resize(size);
    // Resizing clears both canvases, which would flash if the next frame had to fill them.
    this.sceneIsStale = true;
    this.draw();
  }

  redrawOverlay(): void {
    this.frameRequest ??= requestAnimationFrame(() => {
      this.frameRequest = undefined;
      this.draw();
    });
  }

  dispose(): void {
    this.scope.stop();
    for (const stop of this.stopListening) stop();
    for (const shown of this.open.values()) this.close(shown);
    this.shown = undefined;
    this.renderer.destroy();
  }

  private redraw(): void {
    this.sceneIsStale = true;
    this.redrawOverlay();
  }

  private draw(): void {
    const { shown, size } = this;
    if (!shown || size.width === 0 || size.height === 0) return;
    if (!shown.camera) this.chooseFirstCamera(shown);
    if (this.sceneIsStale) {
      this.sceneIsStale = false;
      shown.scene.update(
        this.throughCamera.value ? { ...size, camera: shown.scene.camera } : viewOf(this.camera, size),
      );
      this.renderer.render(shown.scene.container);
      shown.noteDrawn();
    }
    this.overlay.draw(this, shown);
  }

  private chooseFirstCamera(shown: ShownDocument): void {
    const view = shown.sceneCamera(this.size);
    const likeTheGame = view && cameraLike(view);
    const known = recallCamera(useProject().name!, shown.path) ?? (likeTheGame?.orbit && likeTheGame);
    this.setCamera(known ?? HOME);
    if (known) return;
    this.frame();
    // A scene with little in it yet opens on all that its camera sees.
    const zoom = likeTheGame && likeTheGame.zoom * FRAME_SHARE;
    if (zoom && zoom < this.camera.zoom) this.setCamera(this.onWholePixels({ ...this.camera, zoom }));
  }

  /** Enlarged pixel art is even only at a whole magnification. Below 200%, rounding would cost too much size. */
  private onWholePixels(camera: Camera): Camera {
    const magnification = Math.floor(camera.zoom / this.actualSize);
    return magnification < 2 || camera.orbit ? camera : { ...camera, zoom: magnification * this.actualSize };
  }

  private followDocuments(): void {
    const { all, active, world } = this.documents;
    for (const shown of this.open.values()) {
      const status = all.find(({ id }) => id === shown.document);
      if (!status) this.close(shown);
      else if (status.path !== shown.path) {
        shown.path = status.path;
        shown.scene.assets.invalidate();
      }
    }
    if (active && world && !this.open.has(active.id))
      this.add(new ShownDocument(active.id, world, active.path));
    const next = active && this.open.get(active.id);
    if (next === this.shown) return;
    this.drag?.cancel();
    this.drag = undefined;
    this.shown = next;
    if (next?.camera) this.setCamera(next.camera);
    this.redraw();
  }

  private add(shown: ShownDocument): void {
    this.open.set(shown.document, shown);
    shown.scene.invalidated.on(() => shown === this.shown && this.redraw());
    shown.scene.problemsChanged.on((problems) => {
      // The main process lists missing files already.
      const own = problems.filter(({ code }) => code !== 'missing-asset');
      useProblems().set(
        problemSource(shown),
        own.map((problem) => ({ file: shown.path, ...problem })),
      );
    });
  }

  private close(shown: ShownDocument): void {
    this.open.delete(shown.document);
    useProblems().set(problemSource(shown), []);
    shown.dispose();
  }
}

function problemSource({ document }: ShownDocument): string {
  return `drawing:${document}`;
}
