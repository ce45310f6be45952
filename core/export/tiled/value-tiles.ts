import { digest } from '../../build/keys';
import { withTiles } from '../../sheet';
import { paintedArt } from '../level/assets';
import { WHITE, type Tiles, type ValueCells } from '../level/model';

/** A value grid is a hidden tile layer, with one plain tile for each value. */
export function valueTiles({ entity, layout, values, cells }: ValueCells, density: number): Tiles {
  const [width, height] = layout.cellSize.map((side, axis) =>
    Math.max(Math.round(Math.abs(side * entity.pose.scale[axis]) * density), 1),
  );
  const columns = Math.max(values.length, 1);
  const name = `values-${digest(JSON.stringify([values, width, height])).slice(-6)}`;
  const image = paintedArt(name, [columns * width, height], (x) => {
    const [red, green, blue, alpha] = (values[Math.floor(x / width)]?.color ?? WHITE).map((part) =>
      Math.round(part * 255),
    );
    return [red, green, blue, alpha];
  });
  const names = values.map((value) => value.name);
  const sheet = withTiles({ grid: { columns, rows: 1, names } }, names, (_, value) => ({ data: { value } }));
  const [x, y] = layout.cellSize.map((side) => side / 2);
  return {
    ...{ kind: 'tiles', entity, layout, cells, layer: 0, tint: WHITE, hidden: true },
    art: { ...image, sheet },
    box: [-x, y, x, -y],
    palette: names.map((frame) => ({ frame, flips: 0 })),
    options: { solid: values.filter(({ solid }) => solid).map((value) => value.name) },
  };
}
