import { defineBuilder, pick, scatter, type Color } from "kiln";

const COLORS: [Color, number][] = [
  [[0.36, 0.68, 0.38, 1], 5],
  [[0.24, 0.52, 0.34, 1], 3],
  [[0.92, 0.74, 0.32, 1], 1],
];

// Things spread evenly over an area.
// Drag the corner in the viewport, or reroll the seed.
export default defineBuilder({
  params: {
    corner: {
      type: "point",
      value: [6, 3],
      doc: "The area reaches this far to each side.",
    },
    spacing: { value: 1.2, min: 0.4, max: 5, step: 0.1 },
    prefab: {
      type: "prefab",
      value: "",
      doc: "Placed instead of the dots, if you choose one.",
    },
  },

  build({ spawn, place, params, random }) {
    const size = [
      Math.abs(params.corner[0]) * 2,
      Math.abs(params.corner[1]) * 2,
    ] as const;

    for (const point of scatter({ size, radius: params.spacing })) {
      const name = `item_${point.name}`;
      const { position } = point;

      if (params.prefab) {
        place(params.prefab, name, { position });
      } else {
        // With a key, a random number stays the same whatever else changes.
        const fill = pick(COLORS, random(`color ${name}`));
        const scale = 0.5 + 0.5 * random(`size ${name}`);
        spawn(name, {
          position,
          scale,
          components: { "sindri.shape": { kind: "ellipse", fill } },
        });
      }
    }
  },
});
