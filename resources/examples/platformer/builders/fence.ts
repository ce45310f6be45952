import { defineBuilder } from "kiln";

/** A picket fence. Change a number here, and watch the viewport. */
export default defineBuilder({
  params: {
    count: { value: 9, min: 1, max: 40, step: 1 },
    gap: { value: 0.375, min: 0.25, max: 1, step: 0.125 },
  },

  build({ spawn, params }) {
    for (let i = 0; i < params.count; i++) {
      spawn(`picket_${i}`, {
        position: [i * params.gap, 0],
        components: {
          "sindri.sprite": { texture: "art/props.png#picket", layer: -3 },
        },
      });
    }
  },
});
