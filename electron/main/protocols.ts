import { extname, join } from 'node:path';
import { protocol, type ProtocolRequest, type ProtocolResponse } from 'electron';
import { appPath } from '../paths';
import { isInside, realPath } from '../project/locate';
import { CONTENT_POLICY } from './content-policy';

export const EDITOR_ORIGIN = 'kiln-app://editor';

/** Chromium's number for it. */
const FILE_NOT_FOUND = -6;
const PAGE_HEADERS = { 'Content-Security-Policy': CONTENT_POLICY, 'X-Content-Type-Options': 'nosniff' };

/** Must run before the app is ready. */
export function registerSchemes(): void {
  const privileges = { standard: true, secure: true, supportFetchAPI: true };
  protocol.registerSchemesAsPrivileged([
    { scheme: 'kiln-app', privileges: { ...privileges, codeCache: true } },
    { scheme: 'kiln-asset', privileges: { ...privileges, corsEnabled: true } },
  ]);
}

function fileIn(folder: string, url: string): string | undefined {
  try {
    const file = realPath(join(folder, decodeURIComponent(new URL(url).pathname)));
    return isInside(folder, file) ? file : undefined;
  } catch {
    return undefined;
  }
}

// Both use the older of Electron's two ways. `handle` would first load Node's `fetch`, for which a start would wait.

export function serveAssets(
  serve: (request: ProtocolRequest) => Promise<ProtocolResponse> | undefined,
): void {
  protocol.registerBufferProtocol('kiln-asset', (request, answer) => {
    void Promise.resolve(serve(request)).then((response) => answer(response ?? { error: FILE_NOT_FOUND }));
  });
}

/** Serves the editor's own page, and resolves when that has asked for a file of each kind that it starts with. */
export function servePage(): Promise<void> {
  const folder = realPath(appPath('out/renderer'));
  const awaited = new Set(['.js', '.css', '.woff2']);
  return new Promise((resolve) =>
    protocol.registerFileProtocol('kiln-app', ({ url }, answer) => {
      const path = fileIn(folder, url);
      answer(path === undefined ? { error: FILE_NOT_FOUND } : { path, headers: PAGE_HEADERS });
      awaited.delete(extname(url));
      if (awaited.size === 0) resolve();
    }),
  );
}
