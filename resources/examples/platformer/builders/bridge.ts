import { alongPath, defineBuilder } from "kiln";

const PLANK_COLLIDER = {
  shape: { shape: "box", half_extents: [0.3, 0.15] },
  offset: [0, 0.15],
  rotation: 0,
  sensor: false,
  friction: 0.5,
  restitution: 0,
  layers: { memberships: 0xffffffff, filter: 0xffffffff },
} as const;

// A rope bridge. Drag its points in the viewport, and the planks follow.
export default defineBuilder({
  params: {
    route: {
      type: "path",
      smooth: true,
      value: [
        [0, 0],
        [3.5, -0.5],
        [7, 0],
      ],
    },
    planks: { value: 15, min: 2, max: 60, step: 1 },
  },

  build({ spawn, params }) {
    const steps = alongPath(params.route, {
      count: params.planks,
      smooth: true,
    });

    for (const { index, position, angle } of steps) {
      const plank = spawn(`plank_${index}`, {
        position: [position[0], position[1] - 0.3],
        rotation: angle,
        components: {
          ...sprite("plank", 2),
          "sindri.physics2d.collider": PLANK_COLLIDER,
        },
      });
      spawn("rope", {
        parent: plank,
        position: [0, 0.75],
        components: sprite("rope", -2),
      });
      if (index % 7 === 0) {
        spawn("post", {
          parent: plank,
          position: [0, 0.25],
          components: sprite("post", -1),
        });
      }
    }
  },
});

function sprite(name: string, layer: number) {
  return { "sindri.sprite": { texture: `art/props.png#${name}`, layer } };
}
