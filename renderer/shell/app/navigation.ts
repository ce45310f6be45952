import { Signal } from '../../../core/base/signal';
import type { Camera } from '../tools/camera';

export interface CodeLocation {
  readonly path: string;
  readonly line?: number;
  readonly column?: number;
}

/** Ways for one panel to send the user to another without knowing it. */
export const navigation = {
  showPanel: new Signal<[panelId: string]>(),
  showCode: new Signal<[location: CodeLocation]>(),
  showAsset: new Signal<[path: string]>(),
  /** Opens the tileset editor of an image at its terrains. */
  editTerrains: new Signal<[image: string, set?: string]>(),
  /** Opens the rule editor at a layer of the active document. */
  editRules: new Signal<[layer: string]>(),
  /** Points out a new file in Assets, without bringing that panel forward. */
  assetAdded: new Signal<[path: string]>(),
  /** Brings entities of the active document into view. */
  frame: new Signal<[ids: readonly string[]]>(),
  /** Like `frame`, but only if they are too large for the view. */
  fit: new Signal<[ids: readonly string[]]>(),
  /** The Viewport has drawn a document for the first time. */
  drawn: new Signal<[]>(),
  /** Sets the view of the active document. */
  look: new Signal<[camera: Camera]>(),
};
