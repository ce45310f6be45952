import { app, session } from 'electron';

const PERMISSIONS = new Set(['clipboard-read', 'clipboard-sanitized-write', 'pointerLock']);

/** Holds for every page the app ever shows: it stays where it is and opens nothing. */
export function confinePages(): void {
  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-frame-navigate', (event) => {
      // Under `npm run dev`, Vite reloads the page.
      if (!import.meta.env.DEV || event.url !== contents.getURL()) event.preventDefault();
    });
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  });
}

/** The editor's page gets the clipboard, and no device, download or spelling dictionary. */
export function limitPermissions(): void {
  const editor = session.defaultSession;
  editor.setPermissionRequestHandler((_contents, name, answer) => answer(PERMISSIONS.has(name)));
  editor.setPermissionCheckHandler((_contents, name) => PERMISSIONS.has(name));
  editor.on('will-download', (event) => event.preventDefault());
  editor.setSpellCheckerLanguages([]);
  editor.setSpellCheckerEnabled(false);
}
