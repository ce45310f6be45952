import type { AssetStore } from './asset-store';

// Only the system's fonts, so that the editor and an exported page agree.
const SANS = 'system-ui, sans-serif';
const BUILTIN_FONTS = new Map([
  ['builtin:serif', 'serif'],
  ['builtin:mono', 'monospace'],
]);

export function isBuiltinFont(path: string): boolean {
  return path === '' || path.startsWith('builtin:');
}

/** A CSS font family list. Until a font has loaded, or if it cannot, text shows in the built-in one. */
export function fontFamily(store: AssetStore, path: string): string {
  if (isBuiltinFont(path)) return BUILTIN_FONTS.get(path) ?? SANS;
  const face = store.font(path).state.value;
  return face ? `${face.family}, ${SANS}` : SANS;
}
