import { reactive, watch } from 'vue';
import type { Camera } from './camera';

// Local storage lies in the user's data folder, so none of this reaches a project.
const SETTINGS_KEY = 'viewport.settings';

const DEFAULTS = { snap: false, snapStep: 0.5, angleStep: 15, grid: true, gridSize: 1, colliders: false };

export const settings = reactive({ ...DEFAULTS, ...recall<typeof DEFAULTS>(SETTINGS_KEY) });
watch(settings, () => localStorage.setItem(SETTINGS_KEY, JSON.stringify(settings)));

export function recallCamera(project: string, path: string): Camera | undefined {
  return recall<Camera>(cameraKey(project, path));
}

export function rememberCamera(project: string, path: string, camera: Camera): void {
  localStorage.setItem(cameraKey(project, path), JSON.stringify(camera));
}

function cameraKey(project: string, path: string): string {
  return `viewport.camera:${project}/${path}`;
}

function recall<T>(key: string): T | undefined {
  try {
    return (JSON.parse(localStorage.getItem(key) ?? 'null') as T | null) ?? undefined;
  } catch {
    return undefined;
  }
}
