import { alongPath, defineBuilder } from "kiln";

// Each instance of bridge.prefab can have its own length: select one and drag its end.
export default defineBuilder({
  params: { end: { type: "point", value: [3, 0] } },

  build({ spawn, params, random }) {
    const planks = alongPath([[0, 0], params.end], { spacing: 0.5 });
    for (const { index, position, angle } of planks) {
      const isEnd = index === 0 || index === planks.length - 1;
      const frame = isEnd ? "posts" : random(index) < 0.3 ? "worn" : "plank";
      spawn(`plank_${index}`, {
        position,
        rotation: angle,
        scale: [0.5, 2],
        components: {
          "sindri.sprite": { texture: `art/bridge.png#${frame}`, layer: 2 },
        },
      });
    }
  },
});
