export { fetchBytes } from '../runtime/files';
export type { AssetSource } from './assets/asset-store';
export { decodePicture } from './assets/decode';
export { createRenderer } from './create-renderer';
export { LoadedScene, loadScene, type LoadOptions } from './loader';
export { SceneView, type SceneViewOptions, type WorldBounds } from './scene-view';
export {
  Projection,
  type Lens,
  type Ray,
  type ScreenRect,
  type View2D,
  type View3D,
} from './view/projection';
export { FRAME_ASPECT, lensOf, type CameraView, type View } from './view/views';
