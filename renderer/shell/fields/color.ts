export interface Hsv {
  /** In degrees. */
  readonly hue: number;
  readonly saturation: number;
  readonly value: number;
}

const clamp = (channel: number): number => Math.min(1, Math.max(0, channel));

/** Three decimals tell all 256 levels apart, and keep files readable. */
export function roundChannel(channel: number): number {
  return Math.round(channel * 1000) / 1000;
}

/** `#rrggbb`, with `aa` unless the colour is opaque. */
export function toHex(color: readonly number[]): string {
  const channels = color.length === 4 && color[3] >= 1 ? color.slice(0, 3) : color;
  return `#${channels
    .map((channel) =>
      Math.round(clamp(channel) * 255)
        .toString(16)
        .padStart(2, '0'),
    )
    .join('')}`;
}

/** Reads 3, 4, 6 or 8 hex digits into `size` channels. */
export function parseHex(text: string, size: number): number[] | undefined {
  const digits = /^#?([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.exec(text.trim())?.[1];
  if (!digits) return undefined;
  const pairs = digits.length <= 4 ? [...digits].map((digit) => digit + digit) : digits.match(/../g)!;
  if (pairs.length > size) return undefined;
  return [...pairs.map((pair) => roundChannel(parseInt(pair, 16) / 255)), 1].slice(0, size);
}

export function toHsv(color: readonly number[]): Hsv {
  const [r, g, b] = color.map(clamp);
  const value = Math.max(r, g, b);
  const chroma = value - Math.min(r, g, b);
  if (chroma === 0) return { hue: 0, saturation: 0, value };
  const sector = value === r ? (g - b) / chroma : value === g ? 2 + (b - r) / chroma : 4 + (r - g) / chroma;
  return { hue: (sector * 60 + 360) % 360, saturation: chroma / value, value };
}

export function fromHsv({ hue, saturation, value }: Hsv): number[] {
  return [5, 3, 1].map((offset) => {
    const sector = (offset + hue / 60) % 6;
    return roundChannel(value * (1 - saturation * clamp(Math.min(sector, 4 - sector))));
  });
}
