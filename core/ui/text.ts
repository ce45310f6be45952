import type { ComponentValue, uiText } from '../components';

/** What a text component says, with its values filled in and its case applied. */
export function textContent(style: Pick<ComponentValue<typeof uiText>, 'text' | 'values' | 'case'>): string {
  let next = 0;
  // Seven digits hide the noise of a value that was once a 32-bit float.
  const spell = (value: number): string =>
    String(Number.isInteger(value) ? value : Number(value.toPrecision(7)));
  const text = style.text.replaceAll('{}', () => spell(style.values[next++] ?? 0));
  if (style.case === 'as_written') return text;
  return style.case === 'upper' ? text.toUpperCase() : text.toLowerCase();
}
