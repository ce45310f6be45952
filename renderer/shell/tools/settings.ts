import { reactive, watch } from 'vue';
import { recall, remember } from '../../kit/storage';
import type { Camera } from './camera';

const SETTINGS_KEY = 'viewport.settings';

const DEFAULTS = {
  snap: false,
  snapStep: 0.5,
  angleStep: 15,
  grid: true,
  gridSize: 1,
  animateTiles: false,
  colliders: false,
  fields: true,
  playBeside: false,
};

export const settings = reactive({ ...DEFAULTS, ...recall<typeof DEFAULTS>(SETTINGS_KEY) });
watch(settings, () => remember(SETTINGS_KEY, settings));

export function recallCamera(project: string, path: string): Camera | undefined {
  return recall<Camera>(cameraKey(project, path));
}

export function rememberCamera(project: string, path: string, camera: Camera): void {
  remember(cameraKey(project, path), camera);
}

function cameraKey(project: string, path: string): string {
  return `viewport.camera:${project}/${path}`;
}
