import { alongPath, defineBuilder } from "kiln";

// A fence that follows a curve. Drag its points in the viewport.
export default defineBuilder({
  params: {
    route: {
      type: "path",
      smooth: true,
      value: [
        [-5, 0],
        [-2, 2],
        [2, -1],
        [5, 1],
      ],
    },
    spacing: { value: 0.6, min: 0.2, max: 4, step: 0.1 },
    turn: { value: true, label: "Turn with the path" },
    color: { type: "color", value: [0.78, 0.56, 0.36, 1] },
    prefab: {
      type: "prefab",
      value: "",
      doc: "Placed instead of the posts, if you choose one.",
    },
  },

  build({ spawn, place, params }) {
    const stops = alongPath(params.route, {
      spacing: params.spacing,
      smooth: true,
    });

    for (const { index, position, angle } of stops) {
      const name = `post_${index}`;
      const rotation = params.turn ? angle : 0;

      if (params.prefab) {
        place(params.prefab, name, { position, rotation });
      } else {
        spawn(name, {
          position,
          rotation,
          scale: [0.25, 1],
          components: { "sindri.shape": { kind: "rect", fill: params.color } },
        });
      }
    }
  },
});
