import { createGrid, debug, defineBuilder, type GridCell } from "kiln";

// Rooms joined by corridors, with the exit as far from the start as can be.
export default defineBuilder({
  params: {
    columns: { value: 36, min: 16, max: 128, step: 1 },
    rows: { value: 20, min: 12, max: 128, step: 1 },
    rooms: { value: 7, min: 2, max: 60, step: 1 },
    tile: {
      type: "image",
      value: "",
      doc: "A sprite of a sheet. Without one, the walls are plain shapes.",
    },
    showDistances: false,
  },

  build({ spawn, params, random }) {
    const { columns, rows } = params;
    const corner = [-columns / 2, rows / 2] as const;
    const centreOf = ([column, row]: GridCell) =>
      [corner[0] + column + 0.5, corner[1] - row - 0.5] as const;
    const between = (low: number, high: number) =>
      low + Math.floor(random() * (high - low + 1));

    const map = createGrid<"rock" | "floor">(columns, rows, "rock");
    const centres: GridCell[] = [];
    for (let tries = 0; tries < 500 && centres.length < params.rooms; tries++) {
      const [width, height] = [between(4, 7), between(3, 5)];
      const column = between(1, columns - width - 1);
      const row = between(1, rows - height - 1);
      const centre = [column + (width >> 1), row + (height >> 1)] as const;
      const isNear = ([x, y]: GridCell) =>
        Math.abs(x - centre[0]) < 9 && Math.abs(y - centre[1]) < 7;
      if (centres.some(isNear)) continue;
      map.fill("floor", { column, row, columns: width, rows: height });
      centres.push(centre);
    }

    // Digging costs more than walking, so corridors share what is there.
    const [start] = centres;
    for (const centre of centres) {
      const way = map.findPath(centre, start, {
        through: ["floor"],
        costs: [["rock", 6]],
      });
      for (const [column, row] of way ?? []) map.set(column, row, "floor");
    }

    const distances = map.distanceField([start], { through: ["floor"] });
    const [exit] = centres.toSorted(
      (a, b) => distances.get(...b)! - distances.get(...a)!,
    );
    if (params.showDistances) debug.grid(distances, { position: corner });

    for (const [name, cell, fill] of [
      ["start", start, [0.3, 0.75, 0.4, 1]],
      ["exit", exit, [0.9, 0.55, 0.2, 1]],
    ] as const) {
      debug.label(centreOf(cell), name);
      spawn(name, {
        position: centreOf(cell),
        components: { "sindri.shape": { kind: "ellipse", fill } },
      });
    }

    const hash = params.tile.lastIndexOf("#");
    if (hash > 0) {
      const sprite = params.tile.slice(hash + 1);
      spawn("walls", {
        position: corner,
        components: {
          "sindri.tilemap": map.toTilemap(
            { texture: params.tile.slice(0, hash) },
            (value) => (value === "rock" ? sprite : null),
          ),
          "kiln.tilemap": { solid: [sprite] },
        },
      });
      return;
    }
    for (const { column, row, length } of map.strips("rock")) {
      spawn(`wall_${row}_${column}`, {
        position: centreOf([column + (length - 1) / 2, row]),
        scale: [length, 1],
        components: {
          "sindri.shape": { kind: "rect", fill: [0.38, 0.38, 0.46, 1] },
        },
      });
    }
  },
});
