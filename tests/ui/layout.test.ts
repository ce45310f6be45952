import { expect, test } from 'vitest';
import type { Json } from '../../core/json/value';
import { IDENTITY, type Vec2 } from '../../core/math';
import { layOutUi, textContent, type UiElement } from '../../core/ui';

function element(
  parts: Record<string, Json>,
  [width, height]: Vec2,
  parent?: number,
  [x, y]: Vec2 = [0, 0],
): UiElement {
  const components = Object.fromEntries(
    Object.entries(parts).map(([type, payload]) => [`sindri.ui.${type}`, payload]),
  );
  return { components, parent, transform: { ...IDENTITY, position: [x, y, 0], scale: [width, height, 1] } };
}

/** Each as x, y, width and height. */
const boxes = (...elements: UiElement[]): number[][] =>
  layOutUi(elements, 2).map(({ centre, size }) =>
    [...centre, ...size].map((value) => Math.round(value * 1000) / 1000 + 0),
  );

test("a child is anchored within its parent's box and is not scaled by it", () => {
  expect(
    boxes(
      element({ image: { anchor: 'top_right' } }, [1, 0.5], undefined, [-1, -0.5]),
      element({ shape: { anchor: 'bottom_left' } }, [0.2, 0.2], 0, [0.1, 0.1]),
    ),
  ).toEqual([
    [1, 0.5, 1, 0.5],
    [0.6, 0.35, 0.2, 0.2],
  ]);
});

test('text grows inwards from its anchor', () => {
  expect(boxes({ ...element({ text: { anchor: 'top_left' } }, [1, 1]), textSize: [0.6, 0.2] })).toEqual([
    [-1.7, 0.9, 0.6, 0.2],
  ]);
});

test('a row honours padding, order, grow and stretch, and leaves an absolute child alone', () => {
  const row = element(
    { layout: { direction: 'row', spacing: 0.1, align: 'stretch' }, box: { padding: [0.1, 0.1, 0.1, 0.1] } },
    [2, 1],
  );
  const children = [
    element({ box: { grow: 1, order: 1 } }, [0.2, 0.2], 0),
    element({ box: { align_self: 'end' } }, [0.4, 0.2], 0),
    element({ box: { absolute: true } }, [0.1, 0.1], 0, [0.3, 0]),
  ];
  expect(boxes(row, ...children).slice(1)).toEqual([
    [0.25, 0, 1.3, 0.8],
    [-0.7, -0.3, 0.4, 0.2],
    [0.3, 0, 0.1, 0.1],
  ]);
});

test('a row wraps, and fits its height to its lines', () => {
  const row = element(
    {
      layout: {
        direction: 'row',
        spacing: 0,
        wrap: true,
        justify: 'space_between',
        fit_content: [false, true],
      },
    },
    [1, 9],
  );
  const child = element({}, [0.4, 0.2], 0);
  expect(boxes(row, child, child, child)).toEqual([
    [0, 0, 1, 0.4],
    [-0.3, 0.1, 0.4, 0.2],
    [0.3, 0.1, 0.4, 0.2],
    [-0.3, -0.1, 0.4, 0.2],
  ]);
});

test('a grid shares out its tracks and fills round a pinned child', () => {
  const grid = element({ grid: { columns: [0.5, '1fr'], rows: ['1fr', '3fr'], gap: [0, 0] } }, [2, 1]);
  const free = element({}, [0.1, 0.1], 0);
  const pinned = element({ box: { grid_column: [1, 1], grid_row: [1, 2] } }, [0.1, 0.1], 0);
  expect(boxes(grid, free, free, pinned).slice(1)).toEqual([
    [0.25, 0.375, 1.5, 0.25],
    [0.25, -0.125, 1.5, 0.75],
    [-0.75, 0, 0.5, 1],
  ]);
});

test('a scroll area moves and clips its content, and a closed dropdown hides its options', () => {
  const [, row, , option] = layOutUi(
    [
      element({ scroll: { offset: 0.25 } }, [1, 1]),
      element({ image: { anchor: 'top' } }, [1, 0.2], 0),
      element({ dropdown: {} }, [1, 1]),
      element({ option: {} }, [1, 1], 2),
    ],
    1,
  );
  expect([row.centre, row.clip, option.hidden]).toEqual([[0, 0.75], [-0.5, 0.5, 0.5, -0.5], true]);
});

test('a chain 10,000 deep is laid out', () => {
  const chain = Array.from({ length: 10_000 }, (_, at) =>
    element({}, [1, 1], at > 0 ? at - 1 : undefined, [1, 0]),
  );
  expect(layOutUi(chain, 1).at(-1)?.centre).toEqual([10_000, 0]);
});

test('values fill the gaps of a text, and 0 fills the rest', () => {
  expect(textContent({ text: 'hp {} / {} ({})', values: [0.10000000149, 10], case: 'upper' })).toBe(
    'HP 0.1 / 10 (0)',
  );
});
