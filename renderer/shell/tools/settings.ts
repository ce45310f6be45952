import { recall, remember, storedSettings } from '../../kit/storage';
import type { Camera } from './camera';

export const settings = storedSettings('viewport.settings', {
  snap: false,
  snapStep: 0.5,
  angleStep: 15,
  grid: true,
  gridSize: 1,
  animateTiles: false,
  colliders: false,
  fields: true,
  playBeside: false,
});

export function recallCamera(project: string, path: string): Camera | undefined {
  return recall<Camera>(cameraKey(project, path));
}

export function rememberCamera(project: string, path: string, camera: Camera): void {
  remember(cameraKey(project, path), camera);
}

function cameraKey(project: string, path: string): string {
  return `viewport.camera:${project}/${path}`;
}
