import { defineBuilder, fillTilemap, noise } from "kiln";

// A cave carved out of noise. Reroll the seed for another one.
export default defineBuilder({
  params: {
    columns: { value: 32, min: 8, max: 128, step: 1 },
    rows: { value: 18, min: 8, max: 128, step: 1 },
    openness: { value: 0.55, min: 0.2, max: 0.8, step: 0.01 },
    size: {
      value: 5,
      min: 2,
      max: 16,
      step: 0.5,
      doc: "How many tiles wide the hollows are.",
    },
    tile: {
      type: "image",
      value: "",
      doc: "A sprite of a sheet. Without one, the rock is plain shapes.",
    },
  },

  build({ spawn, params }) {
    const { columns, rows } = params;
    const origin = [-columns / 2, rows / 2] as const;

    function isRock(column: number, row: number): boolean {
      if (
        column === 0 ||
        row === 0 ||
        column === columns - 1 ||
        row === rows - 1
      )
        return true;
      return (
        noise(column / params.size, row / params.size, { octaves: 2 }) >
        params.openness
      );
    }

    const hash = params.tile.lastIndexOf("#");
    if (hash > 0) {
      const [texture, sprite] = [
        params.tile.slice(0, hash),
        params.tile.slice(hash + 1),
      ];
      const map = fillTilemap({ texture, columns, rows }, (column, row) =>
        isRock(column, row) ? sprite : null,
      );
      spawn("rock", {
        position: origin,
        components: {
          "sindri.tilemap": map,
          "kiln.tilemap": { solid: [sprite] },
        },
      });
      return;
    }

    // One shape for each stretch of rock in a row.
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const start = column;
        while (column < columns && isRock(column, row)) column++;
        if (column === start) continue;
        spawn(`rock_${row}_${start}`, {
          position: [origin[0] + (start + column) / 2, origin[1] - row - 0.5],
          scale: [column - start, 1],
          components: {
            "sindri.shape": { kind: "rect", fill: [0.42, 0.38, 0.48, 1] },
          },
        });
      }
    }
  },
});
