import { readFile, stat } from 'node:fs/promises';
import type { ProtocolRequest, ProtocolResponse } from 'electron';
import { shippedImage } from '../../core/export/aseprite';
import { extensionOf } from '../../core/project';
import type { DiskFiles } from '../project/disk-files';

const MAX_SERVED_BYTES = 256 * 2 ** 20;

/** A project's files are only ever pictures or plain data, whatever their names claim. */
const TYPES = new Map([
  ['.png', 'image/png'],
  ['.jpg', 'image/jpeg'],
  ['.jpeg', 'image/jpeg'],
  ['.webp', 'image/webp'],
  ['.gif', 'image/gif'],
  ['.bmp', 'image/bmp'],
  ['.avif', 'image/avif'],
]);
const headers = {
  'Access-Control-Allow-Origin': '*',
  'Cache-Control': 'no-store',
  'Content-Security-Policy': "default-src 'none'; sandbox",
};

const refusal = (statusCode: number): ProtocolResponse => ({ statusCode, headers, data: Buffer.alloc(0) });

/** Answers a request for `kiln-asset://<host>/<encoded path>` from the project of that host's window. */
export async function serveAsset(
  request: ProtocolRequest,
  files: DiskFiles | undefined,
): Promise<ProtocolResponse> {
  try {
    const path = decodeURIComponent(new URL(request.url).pathname.slice(1));
    const real = files?.resolve(path) ?? '';
    const stats = await stat(real);
    if (!stats.isFile()) return refusal(404);
    if (stats.size > MAX_SERVED_BYTES) return refusal(413);
    // An element that shows an image cannot read Aseprite's files, so it gets what an export would.
    const isShown = request.headers.Accept?.startsWith('image/');
    const [name, bytes] = isShown ? shippedImage(path, await readFile(real)) : [path, await readFile(real)];
    const type = TYPES.get(extensionOf(name)) ?? 'application/octet-stream';
    return {
      data: Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length),
      mimeType: type,
      headers: { ...headers, 'Content-Type': type, 'X-Content-Type-Options': 'nosniff' },
    };
  } catch {
    // A file outside the project gets the same answer as a missing one.
    return refusal(404);
  }
}
