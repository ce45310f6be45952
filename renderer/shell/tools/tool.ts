import { distance2d, type Vec2 } from '../../../core/math';
import type { DocumentId } from '../../../core/protocol/features/documents';
import type { World } from '../../../core/world';
import type { SceneView } from '../../drawing';
import type { Projection } from '../../drawing/view/projection';
import type { Pen } from './pen';
import type { SnapSettings } from './snap';

export interface Pointer {
  /** In pixels from the viewport's top left. */
  readonly screen: Vec2;
  readonly shift: boolean;
  readonly alt: boolean;
  /** Cmd counts too. */
  readonly ctrl: boolean;
}

/** All that a tool knows, so that it can be driven without a window. Always current, also during a drag. */
export interface ToolContext {
  readonly document: DocumentId;
  readonly world: World;
  readonly projection: Projection;
  readonly scene: Pick<
    SceneView,
    | 'pick'
    | 'pickBox'
    | 'outlineOf'
    | 'boundsOf'
    | 'poseOf'
    | 'uiBoxOf'
    | 'overlay'
    | 'revision'
    | 'lift'
    | 'carry'
    | 'carried'
  >;
  readonly settings: SnapSettings;
  readonly selection: {
    readonly ids: readonly string[];
    readonly idSet: ReadonlySet<string>;
    select(ids: readonly string[], mode?: 'replace' | 'add' | 'toggle'): void;
  };
}

/** What happens between a press and its release. */
export interface Drag {
  move(pointer: Pointer): void;
  end(pointer: Pointer): void;
  cancel(): void;
  /** Takes the place of the tool's own drawing. */
  draw?(pen: Pen): void;
}

export interface Tool {
  /** Layers may claim its presses. */
  readonly yields?: boolean;
  press(context: ToolContext, pointer: Pointer): Drag | undefined;
  /** Lets the keyboard stand in for the pointer: where an arrow key takes it. Up is +1. */
  step?(context: ToolContext, from: Pointer, direction: Vec2): Vec2 | undefined;
  /** The ids of the actions that a right click offers, in place of those for entities. */
  readonly menu?: readonly string[];
  /** Gets a key before any shortcut does, and answers whether it has used it. */
  key?(context: ToolContext, key: string): boolean;
  /** A CSS cursor. */
  cursor?(context: ToolContext, pointer: Pointer): string | undefined;
  /** `hover` is undefined while the pointer is elsewhere. */
  draw?(context: ToolContext, pen: Pen, hover: Pointer | undefined): void;
}

const DRAG_THRESHOLD = 4;

/** A press that is a click until the pointer has moved a little, and a drag from then on. */
export function clickOrDrag(
  start: Pointer,
  { click, drag }: { click?: () => void; drag: () => Drag | undefined },
): Drag {
  let moved = false;
  let current: Drag | undefined;
  return {
    move(pointer) {
      if (!moved && distance2d(start.screen, pointer.screen) < DRAG_THRESHOLD) return;
      if (!moved) current = drag();
      moved = true;
      current?.move(pointer);
    },
    end: (pointer) => (moved ? current?.end(pointer) : click?.()),
    cancel: () => current?.cancel(),
    get draw() {
      return current?.draw?.bind(current);
    },
  };
}

/** The cursor for an edge or a corner that lies this way from the middle, as signs on the screen. */
export function resizeCursor([right, down]: Vec2): string {
  if (right === 0 || down === 0) return right === 0 ? 'ns-resize' : 'ew-resize';
  return right === down ? 'nwse-resize' : 'nesw-resize';
}
