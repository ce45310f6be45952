import { debug, defineBuilder, noise, scatter } from "kiln";

// Trees inside an outline, clear of whatever you pick or tag "house".
// Move one of those, or paint the ground, and the forest makes way.
export default defineBuilder({
  params: {
    outline: {
      type: "path",
      closed: true,
      value: [
        [-9, -4],
        [0, -5],
        [9, -3],
        [8, 4],
        [-1, 5],
        [-8, 3],
      ],
    },
    avoid: { type: "entities", doc: "Houses, roads and ponds to keep clear." },
    ground: { type: "entity", doc: "A tilemap or value grid to grow on." },
    soil: {
      value: "grass",
      doc: "The name or tag of its tiles that trees grow on.",
    },
    clearance: { value: 0.8, min: 0, max: 5, step: 0.1 },
    spacing: { value: 1, min: 0.4, max: 5, step: 0.1 },
    glades: { value: 0.25, min: 0, max: 0.8, step: 0.01 },
    prefab: {
      type: "prefab",
      value: "",
      doc: "Without one, the trees are plain shapes.",
    },
  },

  build({ spawn, place, scene, params, random }) {
    const obstacles = [...params.avoid, ...scene.findByTag("house")];
    for (const { bounds } of obstacles) debug.box(bounds.centre, bounds.size);

    const ground = params.ground?.tiles;
    const spots = scatter({
      inside: params.outline,
      outside: obstacles,
      margin: params.clearance,
      radius: params.spacing,
    });
    for (const { name, position } of spots) {
      if (noise(position[0] / 4, position[1] / 4) < params.glades) continue;
      const tile = ground?.at(position) ?? null;
      if (ground && tile !== params.soil && !ground.hasTag(tile, params.soil))
        continue;
      if (params.prefab) {
        place(params.prefab, `tree_${name}`, { position });
        continue;
      }
      // Keyed by name, so that a tree stays as it is when others come and go.
      const scale = 0.7 + 0.4 * random(name);
      const green = 0.4 + 0.25 * random(`green ${name}`);
      spawn(`tree_${name}`, {
        position,
        scale,
        components: {
          "sindri.shape": { kind: "ellipse", fill: [0.16, green, 0.24, 1] },
        },
      });
    }
  },
});
