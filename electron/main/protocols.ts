import { readFile, stat } from 'node:fs/promises';
import { protocol } from 'electron';
import { shippedImage } from '../../core/export/aseprite';
import { extensionOf } from '../../core/project';
import { appPath } from '../paths';
import { DiskFiles } from '../project/disk-files';
import { CONTENT_POLICY } from './content-policy';

export const EDITOR_ORIGIN = 'kiln-app://editor';

const MAX_SERVED_BYTES = 256 * 2 ** 20;

/** A project's files are only ever pictures or plain data, whatever their names claim. */
const ASSET_TYPES = new Map([
  ['.png', 'image/png'],
  ['.jpg', 'image/jpeg'],
  ['.jpeg', 'image/jpeg'],
  ['.webp', 'image/webp'],
  ['.gif', 'image/gif'],
  ['.bmp', 'image/bmp'],
  ['.avif', 'image/avif'],
]);
const APP_TYPES = new Map([
  ...ASSET_TYPES,
  ['.html', 'text/html'],
  ['.js', 'text/javascript'],
  ['.css', 'text/css'],
  ['.svg', 'image/svg+xml'],
]);

async function serve(
  request: Request,
  files: DiskFiles | undefined,
  types: ReadonlyMap<string, string>,
  headers: Record<string, string>,
): Promise<Response> {
  try {
    const path = decodeURIComponent(new URL(request.url).pathname.slice(1));
    const real = files?.resolve(path) ?? '';
    const stats = await stat(real);
    if (!stats.isFile()) return new Response(null, { status: 404, headers });
    if (stats.size > MAX_SERVED_BYTES) return new Response(null, { status: 413, headers });
    // An element that shows an image cannot read Aseprite's files, so it gets what an export would.
    const isShown = request.headers.get('accept')?.startsWith('image/');
    const [name, bytes] = isShown ? shippedImage(path, await readFile(real)) : [path, await readFile(real)];
    const type = types.get(extensionOf(name)) ?? 'application/octet-stream';
    return new Response(bytes, {
      headers: { ...headers, 'Content-Type': type, 'X-Content-Type-Options': 'nosniff' },
    });
  } catch {
    // A file outside the project gets the same answer as a missing one.
    return new Response(null, { status: 404, headers });
  }
}

/** Must run before the app is ready. */
export function registerSchemes(): void {
  const privileges = { standard: true, secure: true, supportFetchAPI: true };
  protocol.registerSchemesAsPrivileged([
    { scheme: 'kiln-app', privileges: { ...privileges, codeCache: true } },
    { scheme: 'kiln-asset', privileges: { ...privileges, corsEnabled: true } },
  ]);
}

/** Serves the editor's own page, and each window's project as `kiln-asset://<host>/<encoded path>`. */
export function serveSchemes(project: (host: string) => DiskFiles | undefined): void {
  const page = new DiskFiles(appPath('out/renderer'));
  protocol.handle('kiln-app', (request) =>
    serve(request, page, APP_TYPES, { 'Content-Security-Policy': CONTENT_POLICY }),
  );
  protocol.handle('kiln-asset', (request) =>
    serve(request, project(new URL(request.url).host), ASSET_TYPES, {
      'Access-Control-Allow-Origin': '*',
      'Cache-Control': 'no-store',
      'Content-Security-Policy': "default-src 'none'; sandbox",
    }),
  );
}
