import fc from 'fast-check';
import { expect, test } from 'vitest';
import { editBetween } from '../../renderer/features/code/text-edit';

test('only what differs is replaced', () => {
  expect(editBetween('count: 10, gap: 1', 'count: 12, gap: 1')).toEqual({ start: 8, end: 9, text: '2' });
});

test('the edit gives the new text, and splits neither a line end nor a surrogate pair', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', '\r\n', '😀', '😁', '🨀'), maxLength: 8 });
  fc.assert(
    fc.property(text, text, (before, after) => {
      const edit = editBetween(before, after);
      expect(before.slice(0, edit.start) + edit.text + before.slice(edit.end)).toBe(after);
      for (const at of [edit.start, edit.end]) expect(before.slice(at)).not.toMatch(/^[\n\udc00-\udfff]/);
    }),
    { seed: 1, numRuns: 500 },
  );
});
