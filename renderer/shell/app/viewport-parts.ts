import type { Component } from 'vue';
import type { DocumentKind } from '../../../core/document';
import type { Transform3D } from '../../../core/math';
import type { Handle } from '../../../core/world';
import type { MenuEntry } from '../../kit';
import type { Extent } from '../tools/camera';
import type { Pen } from '../tools/pen';
import type { Drag, Pointer, Tool, ToolContext } from '../tools/tool';
import type { EditorDocument } from './stores/documents';

/** What a press means where a layer lies. Whichever of click and drag it leaves out goes to the tool in use. */
export interface Claim {
  readonly cursor: string;
  click?(): void;
  drag?(): Drag;
}

/** Drawn over the scene and under every outline, whatever the tool. */
export interface ViewportLayer {
  /** Reactive: the layer is drawn again when this changes. For what it reads besides the World. */
  revision(): unknown;
  /** `hover` is set only while a press there would be offered to the layer. */
  draw(context: ToolContext, pen: Pen, hover: Pointer | undefined): void;
  claim?(context: ToolContext, pointer: Pointer): Claim | undefined;
}

/** Takes the viewport over for a kind of document whose entities are not drawn as a scene. The camera stays. */
export interface DocumentView {
  readonly kind: DocumentKind;
  readonly tool: Tool;
  readonly toolbar: Component;
  /** The ids of the actions that make something new here. */
  readonly adds: readonly string[];
  hint(): string;
  /** What to frame for these entities, or with none for the whole document. */
  extentOf(context: ToolContext, ids: readonly string[]): Extent | undefined;
  doubleClick(context: ToolContext, pointer: Pointer): void;
  menuAt(context: ToolContext, pointer: Pointer): MenuEntry[];
  /** Of a file dragged from Assets. */
  accepts(path: string): boolean;
  drop(context: ToolContext, pointer: Pointer, path: string): Promise<unknown>;
}

/** A document that shows dimmed round another, and cannot be touched meanwhile. */
export interface Surrounding {
  readonly document: EditorDocument;
  /** Where the space of the document inside it lies in that of the outermost. */
  readonly innerSpace: Transform3D;
  /** Its entities for which the document inside it stands. */
  replaced(): Handle[];
}
