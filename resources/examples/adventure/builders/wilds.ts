import { defineBuilder, noise, pick, scatter } from "kiln";

// Reads the painted ground. Paint a road or a pond, and the trees make way and reeds line the shore.
export default defineBuilder({
  params: {
    ground: { type: "entity", doc: "Its tiles are tagged grass or shore." },
    walls: { type: "entity", doc: "Nothing grows where this has a value." },
    trees: { value: 0.5, min: 0, max: 1, step: 0.05 },
  },

  build({ scene, params, place, spawn, random }) {
    const ground = params.ground?.tiles;
    if (!params.ground || !ground) return;
    const { size } = params.ground.bounds;
    const outside = scene.findByTag("clearing");
    const is = (tag: string, x: number, y: number) =>
      ground.hasTag(ground.at([x, y]), tag) && !params.walls?.tiles?.at([x, y]);

    for (const { name, position } of scatter({
      size,
      radius: 1.15,
      outside,
      margin: 1.1,
    })) {
      const [x, y] = position;
      // Woods thicken towards the room's edges.
      const edge = Math.max(Math.abs(x) / size[0], Math.abs(y) / size[1]) * 2;
      const wooded =
        noise(x / 4, y / 4) * 0.6 + edge ** 3 * 0.6 > 1 - params.trees;
      // A crown must not hide the road, or reach into the next room.
      const fits =
        Math.abs(x) < size[0] / 2 - 0.6 &&
        y < size[1] / 2 - 1.9 &&
        is("grass", x, y) &&
        is("grass", x, y + 1.2);
      if (!wooded || !fits) continue;
      const pines = noise(x / 6, y / 6, { layer: 1 }) > 0.5 ? 10 : 1;
      const kind = pick(
        [
          ["oak", 6],
          ["pine", pines],
          ["cherry", 1],
        ],
        random(name),
      );
      place("prefabs/tree.prefab", `tree_${name}`, {
        position,
        components: { "sindri.sprite": { texture: `art/trees.png#${kind}` } },
      });
    }

    for (const { name, position } of scatter({
      size,
      radius: 1.7,
      outside,
      margin: 0.5,
      key: "plants",
    })) {
      const [x, y] = position;
      // The dry half of a shore tile lies next to grass.
      const reed =
        is("grass", x, y) &&
        [
          [0.8, 0],
          [-0.8, 0],
          [0, 0.8],
          [0, -0.8],
        ].some(([dx, dy]) => is("shore", x + dx, y + dy));
      if (
        !is("grass", x, y) ||
        y > size[1] / 2 - 0.6 ||
        (!reed && random(`skip ${name}`) < 0.35)
      )
        continue;
      const kind = reed
        ? "tall-grass"
        : pick(
            [
              ["grass", 3],
              ["daisy", 2],
              ["poppy", 2],
              ["bluebell", 1],
              ["mushroom", 1],
              ["rock", 1],
            ],
            random(name),
          );
      spawn(`plant_${name}`, {
        position,
        components: {
          "sindri.sprite": { texture: `art/props.png#${kind}`, layer: 2 },
        },
      });
    }
  },
});
