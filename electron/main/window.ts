import { app, BrowserWindow, screen } from 'electron';
import { appPath } from '../paths';
import { EDITOR_ORIGIN } from './protocols';
import type { UserState, WindowPlace } from './user-state';

/** The host of the first window's `kiln-asset:` addresses. */
export const FIRST_HOST = 'project';

/** A page that dies this often is left dead, since loading it again would not help. */
const CRASH_LIMIT = { count: 5, withinMs: 20_000 };

function isOnScreen({ bounds }: WindowPlace): boolean {
  const area = screen.getDisplayMatching(bounds).workArea;
  const across = bounds.x < area.x + area.width && bounds.x + bounds.width > area.x;
  return across && bounds.y >= area.y && bounds.y < area.y + area.height;
}

/** A little off `window`, so that both are seen. */
function beside(window: BrowserWindow): WindowPlace {
  const bounds = window.getNormalBounds();
  return { bounds: { ...bounds, x: bounds.x + 28, y: bounds.y + 28 }, maximized: window.isMaximized() };
}

export function createWindow(state: UserState, front?: BrowserWindow): BrowserWindow {
  const place = front ? beside(front) : state.window;
  const { width, height } = screen.getPrimaryDisplay().workAreaSize;
  const window = new BrowserWindow({
    ...(place && isOnScreen(place)
      ? place.bounds
      : { width: Math.min(1440, width), height: Math.min(900, height) }),
    minWidth: 800,
    minHeight: 520,
    title: 'Kiln',
    backgroundColor: '#141417',
    icon: appPath('resources/icons/window.png'),
    webPreferences: {
      preload: appPath('out/preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  if (place?.maximized) window.maximize();
  window.on('page-title-updated', (event) => event.preventDefault());
  window.on('close', () => {
    state.window = { bounds: window.getNormalBounds(), maximized: window.isMaximized() };
  });
  return window;
}

/** Shows the editor's page, and again whenever its process dies. The documents live on in this process. */
export function keepPageLoaded(window: BrowserWindow, assetHost = FIRST_HOST): void {
  const development = app.isPackaged ? undefined : process.env.ELECTRON_RENDERER_URL;
  const page = development ?? `${EDITOR_ORIGIN}/index.html`;
  const url = assetHost === FIRST_HOST ? page : `${page}?assets=${assetHost}`;
  const load = (): void => void window.loadURL(url).catch(console.error);
  let crashes: number[] = [];
  window.webContents.on('render-process-gone', () => {
    crashes = [...crashes.filter((time) => time > Date.now() - CRASH_LIMIT.withinMs), Date.now()];
    // Navigating from inside this event can take the main process down too.
    if (crashes.length < CRASH_LIMIT.count) setImmediate(() => window.isDestroyed() || load());
  });
  load();
}
