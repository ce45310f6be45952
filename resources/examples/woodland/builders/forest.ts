import { defineBuilder, noise, pick, scatter } from "kiln";

// A forest that reads the level. Drag the house or paint a road, and the trees make way.
export default defineBuilder({
  params: {
    ground: { type: "entity", doc: "Trees grow on its tiles tagged grass." },
    roads: { type: "entities", doc: "Trees keep off whatever these paint." },
    spacing: { value: 1.3, min: 0.8, max: 4, step: 0.1 },
    clearing: { value: 1.6, min: 0, max: 6, step: 0.1 },
  },

  build({ scene, params, place, random }) {
    const ground = params.ground?.tiles;
    if (!params.ground || !ground) return;
    const houses = scene.findByTag("house");
    const isFree = (x: number, y: number) =>
      ground.hasTag(ground.at([x, y]), "grass") &&
      !params.roads.some((road) => road.tiles?.at([x, y]));

    const { size } = params.ground.bounds;
    for (const { name, position } of scatter({
      size,
      radius: params.spacing,
    })) {
      const [x, y] = position;
      // Its crown must not hide a road either.
      if (!isFree(x - 0.4, y) || !isFree(x + 0.4, y) || !isFree(x, y + 1))
        continue;
      if (houses.some((house) => house.distanceTo(position) < params.clearing))
        continue;

      const pines = noise(x / 7, y / 7) > 0.5 ? 12 : 1;
      const tree = pick(
        [
          ["prefabs/oak.prefab", 6],
          ["prefabs/pine.prefab", pines],
          ["prefabs/cherry.prefab", 1],
        ],
        random(name),
      );
      place(tree, `tree_${name}`, { position });
    }
  },
});
