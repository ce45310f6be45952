import fs from 'node:fs';
import { crc32, deflateSync } from 'node:zlib';
import type { Locator, Page } from '@playwright/test';
import { PNG } from 'pngjs';
import { fromRoot } from '../../scripts/root';

const PALETTE_SIZE = 256;

/** With KILN_PICTURES set, saves what is shown as the manual's `docs/images/<name>.png`. */
export async function picture(subject: Page | Locator, name: string): Promise<void> {
  if (!process.env.KILN_PICTURES) return;
  const shown = PNG.sync.read(await subject.screenshot({ animations: 'disabled' }));
  fs.writeFileSync(fromRoot('docs/images', `${name}.png`), withPalette(shown));
}

/** A third of the bytes of a true-colour file. */
function withPalette({ width, height, data }: PNG): Buffer {
  const colours = Array.from({ length: width * height }, (_, pixel) => data.readUIntBE(pixel * 4, 3));
  const [palette, indexOf] = choosePalette(colours);
  const rows = Buffer.alloc((width + 1) * height);
  colours.forEach((colour, pixel) => (rows[pixel + Math.floor(pixel / width) + 1] = indexOf.get(colour)!));
  const header = Buffer.concat([uint32(width), uint32(height), Buffer.from([8, 3, 0, 0, 0])]);
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', header),
    chunk('PLTE', Buffer.from(palette.flatMap((colour) => [colour >> 16, colour >> 8, colour]))),
    chunk('IDAT', deflateSync(rows, { level: 9 })),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}

/** Takes, again and again, the colour that is served worst. Flat areas keep their exact colour. */
function choosePalette(pixels: readonly number[]): [palette: number[], indexOf: Map<number, number>] {
  const counts = new Map<number, number>();
  for (const colour of pixels) counts.set(colour, (counts.get(colour) ?? 0) + 1);
  const entries = [...counts].map(([colour, count]) => ({ colour, count, error: 2 ** 18, index: 0 }));
  const palette: number[] = [];
  while (palette.length < Math.min(PALETTE_SIZE, entries.length)) {
    const { colour } = entries.reduce((a, b) => (b.error * b.count > a.error * a.count ? b : a));
    for (const entry of entries) {
      const error = distance(entry.colour, colour);
      if (error < entry.error) Object.assign(entry, { error, index: palette.length });
    }
    palette.push(colour);
  }
  return [palette, new Map(entries.map(({ colour, index }) => [colour, index]))];
}

function distance(a: number, b: number): number {
  return [0, 8, 16].reduce((sum, shift) => sum + (((a >> shift) & 255) - ((b >> shift) & 255)) ** 2, 0);
}

function chunk(type: string, content: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), content]);
  return Buffer.concat([uint32(content.length), body, uint32(crc32(body))]);
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
