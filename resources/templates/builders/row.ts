import { defineBuilder } from "kiln";

// A row of blocks. The viewport follows as you type,
// and each param is a control in the inspector.
export default defineBuilder({
  params: {
    count: { value: 8, min: 1, max: 50, step: 1 },
    spacing: { value: 1.25, min: 0.25, max: 4, step: 0.25 },
    color: { type: "color", value: [0.96, 0.62, 0.26, 1] },
    prefab: {
      type: "prefab",
      value: "",
      doc: "Placed instead of the blocks, if you choose one.",
    },
  },

  build({ spawn, place, params }) {
    for (let i = 0; i < params.count; i++) {
      // An entity is known by its name, so give each its own.
      const name = `item_${i}`;
      const position = [i * params.spacing, 0] as const;

      if (params.prefab) {
        place(params.prefab, name, { position });
      } else {
        spawn(name, {
          position,
          components: {
            "sindri.shape": {
              kind: "rect",
              fill: params.color,
              corner_radius: 0.15,
            },
          },
        });
      }
    }
  },
});
