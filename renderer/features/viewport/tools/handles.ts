import { distance2d, type Vec2 } from '../../../../core/math';
import type { ChangeTracker, Entity, Handle, World } from '../../../../core/world';
import {
  contributions,
  Gesture,
  showError,
  type DragHandle,
  type GizmoProvider,
  type Outline,
} from '../../../shell/app';
import { cssColour, type Pen } from '../../../shell/tools/pen';
import { snappedPoint } from '../../../shell/tools/snap';
import { isLocked } from '../../../shell/tools/picking';
import { clickOrDrag, type Drag, type Pointer, type ToolContext } from '../../../shell/tools/tool';

const HANDLE_REACH = 7;
const MIN_HANDLE_SPREAD = 40;
/** Past these, outlines would hide the level and slow each frame. */
const MAX_SELECTED_DESCRIBED = 20;
const MAX_UNSELECTED_OUTLINES = 2000;

/** The outlines and draggable points that components add: colliders, camera frames, builder paths. */
export class ComponentHandles {
  private readonly tracker: ChangeTracker;
  /** For each provider that may outline what is not selected, the entities that it describes. */
  private readonly described: ReadonlyMap<GizmoProvider, Set<Handle>>;

  constructor(
    private readonly world: World,
    private readonly providers: readonly GizmoProvider[],
  ) {
    this.described = new Map(
      providers.filter(({ always }) => always !== undefined).map((provider) => [provider, new Set()]),
    );
    this.tracker = world.track();
    for (const entity of world.entities()) this.note(entity.handle, entity);
  }

  handleAt(context: ToolContext, { screen }: Pointer): DragHandle | undefined {
    return this.ofSelection(context).handles.findLast(({ position }) => {
      const point = context.projection.toScreen(position);
      return point !== undefined && distance2d(point, screen) <= HANDLE_REACH;
    });
  }

  drawUnselected(context: ToolContext, pen: Pen): void {
    for (const { handle, before, after } of this.tracker.take())
      if (before?.components !== after?.components) this.note(handle, after);
    for (const [provider, handles] of this.described) {
      if (!provider.always || handles.size > MAX_UNSELECTED_OUTLINES) continue;
      const entities = [...handles].map((handle) => this.world.get(handle));
      drawOutlines(context, pen, describe(context, entities, [provider]).outlines, 0.85);
    }
  }

  drawSelected(context: ToolContext, pen: Pen, hover: Pointer | undefined): void {
    const { outlines, handles } = this.ofSelection(context);
    drawOutlines(context, pen, outlines, 1);
    for (const { position, shape = 'circle', colour } of handles) {
      const point = context.projection.toScreen(position);
      if (point) pen.knob(point, shape, colourOf(pen, colour));
    }
    const hovered = hover && this.handleAt(context, hover);
    if (hovered) pen.label(hover.screen, hovered.label + (hovered.remove ? ' (double-click to remove)' : ''));
  }

  dispose(): void {
    this.tracker.dispose();
  }

  private ofSelection(context: ToolContext): { outlines: Outline[]; handles: DragHandle[] } {
    const { world } = this;
    const entities = context.selection.ids
      .slice(-MAX_SELECTED_DESCRIBED)
      .map((id) => world.get(world.require(id)));
    const { outlines, handles } = describe(context, entities, this.providers);
    const editable = entities.length === 1 && !isLocked(world, entities[0].handle);
    return { outlines, handles: editable ? handles : [] };
  }

  private note(handle: Handle, entity: Entity | undefined): void {
    for (const [{ type }, handles] of this.described) {
      if (entity && Object.hasOwn(entity.components, type)) handles.add(handle);
      else handles.delete(handle);
    }
  }
}

export function dragHandle(context: ToolContext, handle: DragHandle, start: Pointer): Drag {
  return clickOrDrag(start, {
    click: () => void (handle.shape === 'add' && handle.drag(handle.position).catch(showError)),
    drag() {
      const gesture = new Gesture(context.document);
      return {
        move(pointer) {
          const to = snappedPoint(context, pointer, handle.position[2]);
          if (to) gesture.update(() => handle.drag(to));
        },
        end: () => void gesture.commit(),
        cancel: () => void gesture.cancel(),
      };
    },
  });
}

function describe(
  { document, world, scene, projection }: ToolContext,
  entities: readonly Entity[],
  providers: readonly GizmoProvider[],
): { outlines: Outline[]; handles: DragHandle[] } {
  const parts = entities.flatMap((entity) => {
    const pose = scene.poseOf(entity.handle) ?? world.worldTransform(entity.handle);
    return providers
      .filter(
        ({ type }) =>
          (type === '*' || Object.hasOwn(entity.components, type)) && entity.editor.hidden !== true,
      )
      .map((provider) => provider.describe({ document, world, entity, pose }));
  });
  return {
    outlines: parts.flatMap((part) => part.outlines ?? []),
    handles: parts.flatMap(({ handles = [] }) => (isCramped(projection, handles) ? [] : handles)),
  };
}

/** Handles this close together would hide the entity, and take the presses meant for moving it. */
function isCramped(projection: ToolContext['projection'], handles: readonly DragHandle[]): boolean {
  const points = handles
    .map(({ position }) => projection.toScreen(position))
    .filter((point) => point !== undefined);
  return points.length > 1 && points.every((point) => distance2d(point, points[0]) < MIN_HANDLE_SPREAD);
}

/** Reactive. */
export function featureOutlines(): Outline[] {
  return contributions('outlines').flatMap((outlines) => outlines());
}

export function drawOutlines(
  { projection }: ToolContext,
  pen: Pen,
  outlines: readonly Outline[],
  alpha: number,
): void {
  for (const { points, closed, colour } of outlines) {
    const onScreen = points.map((point) => projection.toScreen(point));
    if (onScreen.includes(undefined)) continue;
    pen.line(onScreen as Vec2[], colourOf(pen, colour), {
      closed,
      alpha,
      width: alpha === 1 ? 2 : 1.5,
      halo: true,
    });
  }
}

function colourOf(pen: Pen, colour: number | undefined): string {
  return colour === undefined ? pen.colours.highlight : cssColour(colour);
}
