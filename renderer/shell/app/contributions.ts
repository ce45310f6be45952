import type { Component } from 'vue';
import type { Transform3D, Vec3 } from '../../../core/math';
import type { DocumentId } from '../../../core/protocol/features/documents';
import type { Entity, World } from '../../../core/world';
import { preferences } from '../../kit/preferences';
import type { Tool } from '../tools/tool';
import type { EditorDocument } from './stores/documents';
import { useViewport } from './stores/viewport';
import type { DocumentView, Surrounding, ViewportLayer } from './viewport-parts';

export type MenuName = 'File' | 'Edit' | 'Entity' | 'View' | 'Tools' | 'Play' | 'Help';

/** `entity` menus act on the selection; `asset` menus pass the file's path to the action. */
export type ContextMenuName = 'entity' | 'asset';

/** One row of the table behind the menus, shortcuts, context menus and command palette. */
export interface Action {
  /** Such as `edit.duplicate`. */
  readonly id: string;
  readonly label: string;
  readonly icon?: Component;
  /** Such as `Ctrl+Shift+Z`, `F2` or `W`. Ctrl is Cmd on macOS. The first is the one shown. */
  readonly shortcuts?: readonly string[];
  /** Filled in for each listed action, whose `shortcuts` are then the user's. */
  readonly defaultShortcuts?: readonly string[];
  /** Whether the shortcut also works while a text field or the code pane has the focus. */
  readonly whileTyping?: boolean;
  readonly menu?: MenuName;
  readonly submenu?: string;
  readonly contextMenus?: readonly ContextMenuName[];
  /** Menus sort by this, and put a line between groups: 100 to 199, 200 to 299, and so on. */
  readonly order?: number;
  enabled?(path?: string): boolean;
  checked?(): boolean;
  run(path?: string): unknown;
}

export interface Panel {
  readonly id: string;
  /** The tab's text and the region's accessible name. */
  readonly title: string;
  readonly icon?: Component;
  readonly component: Component;
}

export interface InspectorSection {
  readonly id: string;
  /** Below 0 it goes above the transform; from 100, below the components. */
  readonly order: number;
  /** Gets the prop `entities`, whose transforms may be out of date: a drag does not draw the section again. */
  readonly component: Component;
  applies(entities: readonly Entity[], document: EditorDocument): boolean;
}

/** Takes the place of a component's generated controls, or adds to them. */
export interface ComponentEditor {
  readonly type: string;
  readonly placement: 'replace' | 'before' | 'after';
  /** Gets the props `entities` and `componentKey`. */
  readonly component: Component;
}

/** Drawn beside every field label and component header; it shows nothing where it has nothing to say. */
export interface FieldDecorator {
  /** Gets the props `entities` and `address`, a `FieldPath`. */
  readonly component: Component;
  applies(entities: readonly Entity[], document: EditorDocument): boolean;
}

export interface HierarchyBadge {
  readonly icon: Component;
  readonly tooltip: string;
  readonly tone: 'prefab' | 'built' | 'warning' | 'error';
}

/** A line drawn over the scene, in world units. */
export interface Outline {
  readonly points: readonly Vec3[];
  readonly closed?: boolean;
  readonly colour?: number;
}

/** A tinted part of the scene, in world units: polygons that together fill it, and the lines round it. */
export interface Area {
  readonly fills: readonly (readonly Vec3[])[];
  readonly edges: readonly (readonly Vec3[])[];
  readonly tone: 'hot' | 'highlight';
}

/** A point that can be dragged in the viewport. The viewport makes the drag one gesture. */
export interface DragHandle {
  readonly label: string;
  /** In world units. */
  readonly position: Vec3;
  readonly shape?: 'square' | 'circle' | 'add';
  readonly colour?: number;
  /** Called on the handle as it was when the drag began, with the snapped world position. */
  drag(to: Vec3): Promise<unknown>;
  /** A double click. */
  remove?(): Promise<unknown>;
}

/** Outlines and handles for entities that have a component of this type. */
export interface GizmoProvider {
  /** `*` takes every selected entity. */
  readonly type: string;
  /** Outlines also show while the entity is not selected. Handles never do. */
  readonly always?: boolean;
  /** Reactive: the overlay is redrawn when this changes. For what `describe` reads besides the World. */
  revision?(): unknown;
  /** `pose` is where the entity is drawn and will be played: its world transform, moved by any grid placement. */
  describe(context: { document: DocumentId; world: World; entity: Entity; pose: Transform3D }): {
    readonly outlines?: readonly Outline[];
    readonly handles?: readonly DragHandle[];
  };
}

/** A way of using the pointer in the viewport. It gets a button, a menu item and a shortcut. */
export interface ViewportTool {
  readonly id: string;
  readonly label: string;
  readonly icon: Component;
  readonly shortcut?: string;
  readonly order: number;
  /** Shown in the viewport while the tool is in use. */
  readonly hint?: string;
  readonly tool: Tool;
  /** A command puts it in use for one job, so it has no menu item. */
  readonly passing?: boolean;
  /** A tool that is not available is hidden, and gives way to Move. */
  available?(): boolean;
}

/** While it applies, some actions do something else, such as Cut while tiles are being worked on. */
export interface Takeover {
  applies(): boolean;
  /** By the action's id. */
  readonly runs: Readonly<Record<string, () => unknown>>;
  /** The ids of the actions that mean nothing meanwhile. */
  readonly disables?: RegExp;
}

/** What a folder of the renderer adds to the editor. Every `features/<name>/feature.ts` exports one. */
export interface Feature {
  readonly actions?: readonly Action[];
  readonly panels?: readonly Panel[];
  /** Always mounted, for dialogs that show themselves when needed. */
  readonly dialogs?: readonly Component[];
  /** Shown in the middle of the top bar. */
  readonly toolbar?: readonly Component[];
  /** Shown above the viewport, for what needs a decision. */
  readonly banners?: readonly Component[];
  readonly inspectorSections?: readonly InspectorSection[];
  readonly componentEditors?: readonly ComponentEditor[];
  readonly fieldDecorators?: readonly FieldDecorator[];
  readonly hierarchyBadges?: readonly ((
    entity: Entity,
    document: EditorDocument,
  ) => HierarchyBadge | undefined)[];
  readonly gizmos?: readonly GizmoProvider[];
  /** Reactive, and always drawn over the scene. */
  readonly outlines?: readonly (() => readonly Outline[])[];
  readonly areas?: readonly (() => readonly Area[])[];
  readonly tools?: readonly ViewportTool[];
  readonly takeovers?: readonly Takeover[];
  readonly layers?: readonly ViewportLayer[];
  /** Reactive, and outermost first. The camera is then the outermost one's. */
  readonly surroundings?: readonly ((document: EditorDocument) => readonly Surrounding[])[];
  readonly documentViews?: readonly DocumentView[];
  /** Shown in the inspector while nothing is selected, under the document's settings. */
  readonly documentSections?: readonly Component[];
}

/** `setup` runs once, with the stores ready and before any event arrives, so it may listen for events. */
export function defineFeature(setup: () => Feature): () => Feature {
  return setup;
}

let features: readonly Feature[] = [];
const gathered = new Map<keyof Feature, readonly unknown[]>();

export function setFeatures(all: readonly Feature[]): void {
  features = all
    .flatMap((feature) => [
      feature,
      { actions: feature.tools?.filter(({ passing }) => !passing).map(toolAction) },
    ])
    .map(withTakeovers);
  gathered.clear();
}

/** Undefined for a document that is drawn as a scene. */
export function documentViewOf(document: EditorDocument | undefined): DocumentView | undefined {
  return contributions('documentViews').find(({ kind }) => kind === document?.kind);
}

/** Gives takeovers and the user's shortcuts their say over each action. Actions are read late, as some features make theirs. */
function withTakeovers(feature: Feature): Feature {
  const isDisabled = ({ id }: Action): boolean =>
    contributions('takeovers').some((takeover) => takeover.disables?.test(id) && takeover.applies());
  const takenOver = ({ id }: Action): Takeover | undefined =>
    contributions('takeovers').find((takeover) => id in takeover.runs && takeover.applies());
  const subject = (action: Action): Action => ({
    ...action,
    defaultShortcuts: action.shortcuts,
    get shortcuts() {
      return preferences.shortcuts[action.id] ?? action.shortcuts;
    },
    enabled: (path) => !isDisabled(action) && (action.enabled?.(path) ?? true),
    run: (path) => (takenOver(action)?.runs[action.id] ?? action.run)(path),
  });
  let actions: readonly Action[] | undefined;
  const get = (): unknown => (actions ??= feature.actions?.map(subject));
  return Object.create(feature, { actions: { get } }) as Feature;
}

function toolAction({ id, label, icon, shortcut, order, available }: ViewportTool): Action {
  const viewport = useViewport();
  const choose = { enabled: available, checked: () => viewport.tool === id, run: () => (viewport.tool = id) };
  return { id, label, icon, order, shortcuts: shortcut ? [shortcut] : [], menu: 'Tools', ...choose };
}

/** What all features together add at one point. */
export function contributions<K extends keyof Feature>(point: K): NonNullable<Feature[K]> {
  if (!gathered.has(point))
    gathered.set(
      point,
      features.flatMap((feature): readonly unknown[] => feature[point] ?? []),
    );
  return gathered.get(point) as NonNullable<Feature[K]>;
}
