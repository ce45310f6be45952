import { computed, effectScope, shallowRef, watch } from 'vue';
import { pixelsPerUnit } from '../../../core/edit';
import { inverseTransformPoint, type Transform3D } from '../../../core/math';
import { ROOM_ID, roomOf } from '../../../core/rooms';
import {
  contributions,
  documentViewOf,
  showError,
  useDocuments,
  useProject,
  useViewport,
  type Claim,
  type DocumentView,
  type DragHandle,
  type EditorDocument,
  type Surrounding,
} from '../../shell/app';
import type { ViewSize } from '../../drawing/view/projection';
import { theme } from '../../kit';
import {
  cameraLike,
  extentIn,
  frame,
  FRAME_SHARE,
  HOME,
  viewOf,
  type Camera,
  type Extent,
} from '../../shell/tools/camera';
import { recallCamera, rememberCamera, settings } from '../../shell/tools/settings';
import { ShownDocument } from './shown-document';
import { dragHandle, featureOutlines } from './tools/handles';
import { extentOf } from './tools/subjects';
import { clickOrDrag, type Drag, type Pointer, type Tool } from '../../shell/tools/tool';

/** How far framing may magnify the art. */
const MAX_FRAMING_MAGNIFICATION = 8;
const REMEMBER_AFTER_MS = 500;

/** Where a stage is seen. */
export interface Screen {
  resize(size: ViewSize): void;
  onNextFrame(draw: () => void): void;
  /** The overlay is always drawn again, and the scene only if it has changed. */
  paint(stage: Stage, shown: ShownDocument, sceneChanged: boolean): void;
  /** The picture behind the scene: these, as they were last updated, dimmed. */
  paintBackdrop(documents: readonly ShownDocument[]): void;
  dispose(): void;
}

/**
 * The viewport without its DOM: the document on show, the camera, and the pointer on its way to a handle or the tool
 * in use. It draws only when something has changed. Without a screen it draws nothing, and all else works the same.
 */
export class Stage {
  shown: ShownDocument | undefined;
  size: ViewSize = { width: 0, height: 0 };
  hover: Pointer | undefined;
  drag: Drag | undefined;
  /** Looking through the scene's own camera, as the game will. */
  readonly throughCamera = shallowRef(false);
  readonly hasCamera = shallowRef(false);
  readonly areas = computed(() => contributions('areas').flatMap((areas) => areas()));

  private readonly documents = useDocuments();
  private readonly viewport = useViewport();
  private readonly open = new Map<EditorDocument, ShownDocument>();
  private readonly currentCamera = shallowRef(HOME);
  private readonly scope = effectScope(true);
  private surroundings: readonly Surrounding[] = [];
  private sceneIsStale = true;
  private backdropIsStale = true;
  private frameIsDue = false;
  private rememberTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    document: () => EditorDocument | undefined,
    private readonly screen?: Screen,
  ) {
    this.scope.run(() => {
      // At once, so that no pointer event finds a document that has gone.
      watch(
        [document, () => this.documents.all, () => surroundingsOf(document())],
        ([given, , surroundings]) => this.followDocuments(given, surroundings),
        { immediate: true, flush: 'sync' },
      );
      watch([this.currentCamera, this.throughCamera], () => this.redrawAll());
      const gizmoRevisions = (): unknown => contributions('gizmos').map((provider) => provider.revision?.());
      watch(
        [
          () => document()?.selection.ids,
          () => document()?.selection.highlighted,
          () => this.viewport.tool,
          gizmoRevisions,
          () => contributions('layers').map((layer) => layer.revision()),
          featureOutlines,
          this.areas,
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

  get view(): DocumentView | undefined {
    return documentViewOf(this.shown?.source);
  }

  /** Layers may take presses from the tools that select and paint. Any other could be in the middle of something. */
  get yieldsToLayers(): boolean {
    return !this.throughCamera.value && (this.showsHandles || !!(this.tool.yields ?? this.tool.step));
  }

  get tool(): Tool {
    return this.view?.tool ?? contributions('tools').find(({ id }) => id === this.viewport.tool)!.tool;
  }

  /** A collider's handles would be in the way of a brush. */
  get showsHandles(): boolean {
    return /^tool\.(select|move)$/.test(this.viewport.tool);
  }

  /** The zoom at which one pixel of the art is one on the screen. */
  get actualSize(): number {
    return pixelsPerUnit(this.outermost?.world.header.metadata ?? { editor: {} });
  }

  setCamera(camera: Camera): void {
    const { outermost: shown, space } = this;
    if (!shown) return;
    this.throughCamera.value = false;
    this.currentCamera.value = shown.camera = camera;
    const [x, y] = space ? inverseTransformPoint(space, camera.target) : camera.target;
    this.viewport.centre = [x, y];
    const project = useProject().name!;
    clearTimeout(this.rememberTimer);
    this.rememberTimer = setTimeout(
      () => rememberCamera(project, shown.source.path, camera),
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
  frame(ids: readonly string[] = [], { onlyOut = false } = {}): void {
    const { shown } = this;
    if (!shown) return;
    const extent = this.view ? this.view.extentOf(shown, ids) : extentToFrame(shown, ids);
    const closest = this.actualSize * MAX_FRAMING_MAGNIFICATION;
    const framed = extent
      ? frame(this.camera, this.size, this.space ? extentIn(this.space, extent) : extent, closest)
      : { ...HOME, zoom: this.actualSize * 2 };
    if (!onlyOut || (extent && framed.zoom < this.camera.zoom)) this.setCamera(this.onWholePixels(framed));
  }

  /** The handle that a press here would take. */
  handleAt(pointer: Pointer): DragHandle | undefined {
    return this.showsHandles ? this.shown?.handles.handleAt(this.shown, pointer) : undefined;
  }

  claimAt(pointer: Pointer): Claim | undefined {
    const { shown } = this;
    const layers = shown && this.yieldsToLayers ? contributions('layers') : [];
    return layers.map((layer) => layer.claim?.(shown!, pointer)).find(Boolean);
  }

  /** The main button goes down. */
  press(pointer: Pointer): void {
    const { shown } = this;
    if (!shown || this.drag) return;
    const handle = this.handleAt(pointer);
    const claim = this.claimAt(pointer);
    const byTool = (): Drag | undefined => this.tool.press(shown, pointer);
    if (handle) this.drag = dragHandle(shown, handle, pointer);
    else if (!claim) this.drag = byTool();
    else this.drag = clickOrDrag(pointer, { click: () => byTool()?.end(pointer), drag: byTool, ...claim });
    this.redrawOverlay();
  }

  /** Undefined when the pointer leaves. */
  move(pointer: Pointer | undefined): void {
    this.hover = pointer;
    const point = pointer && this.shown?.projection.toWorld(pointer.screen);
    if (point) this.viewport.cursor = [point[0], point[1]];
    if (pointer) this.drag?.move(pointer);
    this.redrawOverlay();
  }

  release(pointer: Pointer): void {
    this.takeDrag()?.end(pointer);
  }

  cancel(): void {
    this.takeDrag()?.cancel();
  }

  doubleClick(pointer: Pointer): void {
    this.view?.doubleClick(this.shown!, pointer);
    this.handleAt(pointer)?.remove?.().catch(showError);
  }

  resize(size: ViewSize): void {
    this.size = size;
    if (size.width === 0 || size.height === 0) return;
    this.screen?.resize(size);
    // Resizing clears both canvases, which would flash if the next frame had to fill them.
    this.sceneIsStale = this.backdropIsStale = true;
    this.draw();
  }

  redrawOverlay(): void {
    if (this.frameIsDue) return;
    this.frameIsDue = true;
    (this.screen?.onNextFrame ?? queueMicrotask)(() => {
      this.frameIsDue = false;
      this.draw();
    });
  }

  dispose(): void {
    this.cancel();
    this.scope.stop();
    for (const shown of this.open.values()) shown.dispose();
    this.shown = undefined;
    this.screen?.dispose();
  }

  /** The document whose space the camera is in. */
  private get outermost(): ShownDocument | undefined {
    return this.open.get(this.surroundings[0]?.document) ?? this.shown;
  }

  /** Where the document on show lies in that space, unless it is its own. */
  private get space(): Transform3D | undefined {
    return this.surroundings.at(-1)?.innerSpace;
  }

  private takeDrag(): Drag | undefined {
    const { drag } = this;
    this.drag = undefined;
    this.redrawOverlay();
    return drag;
  }

  private redraw(): void {
    this.sceneIsStale = true;
    this.redrawOverlay();
  }

  private redrawAll(): void {
    this.backdropIsStale = true;
    this.redraw();
  }

  private drawBackdrop(): void {
    this.backdropIsStale = false;
    const surroundings = this.throughCamera.value ? [] : this.surroundings;
    const documents = surroundings.map(({ document, replaced }, index) => {
      const shown = this.shownOf(document);
      shown.update(
        { ...viewOf(this.camera, this.size), space: surroundings[index - 1]?.innerSpace },
        replaced(),
      );
      return shown;
    });
    this.screen?.paintBackdrop(documents);
  }

  private draw(): void {
    const { shown, size } = this;
    if (!shown || size.width === 0 || size.height === 0) return;
    if (!this.outermost!.camera) this.chooseFirstCamera(this.outermost!);
    if (this.backdropIsStale) this.drawBackdrop();
    const { sceneIsStale } = this;
    this.sceneIsStale = false;
    if (sceneIsStale)
      shown.update(
        this.throughCamera.value
          ? { ...size, camera: shown.scene.camera }
          : { ...viewOf(this.camera, size), space: this.space },
      );
    this.hasCamera.value = shown.scene.camera !== undefined;
    this.screen?.paint(this, shown, sceneIsStale);
  }

  private chooseFirstCamera(shown: ShownDocument): void {
    const view = shown.sceneCamera(this.size);
    const likeTheGame = view && cameraLike(view);
    const known = recallCamera(useProject().name!, shown.source.path) ?? (likeTheGame?.orbit && likeTheGame);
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

  private shownOf(document: EditorDocument): ShownDocument {
    const stale = (): void => {
      if (document === this.shown?.source) this.redraw();
      else if (this.surroundings.some((outer) => outer.document === document)) this.redrawAll();
    };
    if (!this.open.has(document)) this.open.set(document, new ShownDocument(document, stale));
    return this.open.get(document)!;
  }

  private followDocuments(given: EditorDocument | undefined, surroundings: readonly Surrounding[]): void {
    for (const [document, shown] of this.open) {
      if (this.documents.all.includes(document)) continue;
      this.open.delete(document);
      shown.dispose();
    }
    const next = given && this.shownOf(given);
    if (next === this.shown && surroundings.length + this.surroundings.length === 0) return;
    if (next !== this.shown) this.cancel();
    [this.shown, this.surroundings] = [next, surroundings];
    if (this.outermost?.camera) this.setCamera(this.outermost.camera);
    this.redrawAll();
  }
}

function surroundingsOf(document: EditorDocument | undefined): Surrounding[] {
  return document ? contributions('surroundings').flatMap((around) => around(document)) : [];
}

/** A room as a whole is its bounds. */
function extentToFrame(shown: ShownDocument, ids: readonly string[]): Extent | undefined {
  const handles = ids.flatMap((id) => (id === ROOM_ID ? [] : (shown.world.find(id) ?? [])));
  if (handles.length > 0) return extentOf(shown, handles);
  const bounds = roomOf(shown.world)?.bounds;
  if (!bounds) return shown.scene.boundsOf();
  return { min: [bounds.left, bounds.bottom, 0], max: [bounds.right, bounds.top, 0] };
}
