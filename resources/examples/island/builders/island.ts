import { defineBuilder, noise, pick } from "kiln";

const SEA = 1;

/** Raises an island out of noise. Drag a param or reroll the seed, and it grows again. */
export default defineBuilder({
  params: {
    size: { value: 22, min: 10, max: 48, step: 2 },
    peak: { value: 7, min: 2, max: 14, step: 1 },
    trees: { value: 0.3, min: 0, max: 1, step: 0.05 },
  },

  build({ spawn, place, params: { size, peak, trees }, random }) {
    const half = size / 2;
    const heightAt = (column: number, row: number): number => {
      const fromCentre =
        Math.hypot(column + 0.5 - half, row + 0.5 - half) / half;
      const hill =
        (1 - fromCentre) * peak * (0.2 + noise(column / 6, row / 6) * 1.3);
      return Math.max(0, Math.floor(hill + 0.3));
    };

    const cells: { position: [number, number, number]; tile: string }[] = [];
    let summit = {
      height: -1,
      position: [0, 0, 0] as [number, number, number],
    };
    const clearings: { name: string; position: [number, number, number] }[] =
      [];

    for (let row = 0; row < size; row++) {
      for (let column = 0; column < size; column++) {
        if (Math.hypot(column + 0.5 - half, row + 0.5 - half) > half) continue;
        const height = heightAt(column, row);
        // Only what can be seen: the top block, and the cliff down to the lowest neighbour.
        const neighbours = [
          [1, 0],
          [-1, 0],
          [0, 1],
          [0, -1],
        ].map(([x, y]) => heightAt(column + x, row + y));
        for (
          let level = Math.min(height, Math.min(...neighbours) + 1);
          level <= height;
          level++
        ) {
          cells.push({
            position: [column, row, level],
            tile: blockFor(level, height),
          });
        }

        const position: [number, number, number] = [
          column + 0.5 - half,
          height + 1,
          row + 0.5 - half,
        ];
        if (height > summit.height) summit = { height, position };
        if (height > SEA && (column + row) % 2 === 0)
          clearings.push({ name: `${column}_${row}`, position });
      }
    }

    spawn("land", {
      position: [-half, 0, -half],
      components: {
        "sindri.tile_grid": { columns: size, rows: size, space: "solid" },
        "sindri.tile_volume": { tileset: "art/blocks.tileset", cells },
      },
    });

    // A builder inside a builder: the lighthouse owns its own blocks.
    spawn("lighthouse", {
      position: summit.position,
      components: { "kiln.builder": { source: "builders/lighthouse.ts" } },
    });

    const wood = spawn("wood");
    for (const { name, position } of clearings) {
      const nearLighthouse =
        Math.hypot(
          position[0] - summit.position[0],
          position[2] - summit.position[2],
        ) < 2.5;
      if (nearLighthouse || random(`tree ${name}`) >= trees) continue;
      const prefab = pick(
        [
          ["prefabs/oak.prefab", 1],
          ["prefabs/cherry.prefab", 1],
        ],
        random(`kind ${name}`),
      );
      place(prefab, `tree_${name}`, { parent: wood, position });
    }
  },
});

function blockFor(level: number, height: number): string {
  if (height < SEA) return "water";
  if (height === SEA) return "sand";
  return level === height ? "grass" : level === height - 1 ? "earth" : "stone";
}
