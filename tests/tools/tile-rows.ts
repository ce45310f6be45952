/** The middle of a cell, counted from the world's origin. */
export const cell = (column: number, row: number) => [column + 0.5, -row - 0.5] as const;

/** The frames in a row of such cells of a saved tilemap; flips follow a colon. */
export function framesIn({ components, transform_3d }, column: number, row: number, count: number): string {
  const { palette, tiles, columns } = components['sindri.tilemap'];
  const first = (row + transform_3d.position[1]) * columns + column - transform_3d.position[0];
  const flipsOf = (entry: number) => components['kiln.tilemap']?.flips?.[entry] || [];
  return tiles
    .slice(first, first + count)
    .map((entry) => (entry === null ? '.' : [palette[entry], flipsOf(entry)].flat().join(':')))
    .join(' ');
}
