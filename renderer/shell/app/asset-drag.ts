/** A project file being dragged out of Assets; `frame` names one sprite of a sheet. */
export interface DraggedAsset {
  readonly path: string;
  readonly frame?: string;
}

const ASSET_TYPE = 'application/x-kiln-asset';

// A drag's data cannot be read before the drop, yet a target must show at once whether it would take it.
let dragged: DraggedAsset | undefined;

export function startAssetDrag(event: DragEvent, asset: DraggedAsset): void {
  dragged = asset;
  event.dataTransfer?.setData(ASSET_TYPE, asset.path);
}

/** Undefined if the drag is of something else. */
export function draggedAsset(event: DragEvent): DraggedAsset | undefined {
  return event.dataTransfer?.types.includes(ASSET_TYPE) ? dragged : undefined;
}
