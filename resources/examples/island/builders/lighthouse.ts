import { defineBuilder } from "kiln";

/** A striped tower of half-size blocks, with a lamp that lights the island. */
export default defineBuilder({
  params: { floors: { value: 8, min: 2, max: 20, step: 1 } },

  build({ spawn, params: { floors } }) {
    const cells: { position: [number, number, number]; tile: string }[] = [];
    const slab = (level: number, width: number, tile: string): void => {
      const inset = (5 - width) / 2;
      for (let i = 0; i < width * width; i++) {
        cells.push({
          position: [inset + (i % width), inset + Math.floor(i / width), level],
          tile,
        });
      }
    };

    slab(0, 5, "stone");
    for (let floor = 1; floor <= floors; floor++)
      slab(floor, 3, floor % 4 < 2 ? "red-brick" : "white-brick");
    slab(floors + 1, 5, "stone");
    slab(floors + 2, 3, "lamp");
    slab(floors + 3, 3, "red-brick");
    slab(floors + 4, 1, "red-brick");

    spawn("tower", {
      position: [-1.25, -0.5, -1.25],
      scale: [0.5, 0.5, 0.5],
      components: {
        "sindri.tile_grid": { columns: 5, rows: 5, space: "solid" },
        "sindri.tile_volume": { tileset: "art/blocks.tileset", cells },
      },
    });
    spawn("lamp", {
      position: [0, floors / 2 + 0.75, 0],
      components: {
        "sindri.light": {
          kind: "point",
          color: [1, 0.8, 0.4],
          intensity: 0.6,
          range: 9,
        },
      },
    });
  },
});
