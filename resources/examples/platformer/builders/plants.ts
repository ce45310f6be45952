import { defineBuilder, pick } from "kiln";

/** Where things grow: the left end of each ledge, and its width. */
const LEDGES = [
  { name: "start", x: 0, y: 0, width: 8 },
  { name: "bank", x: 8, y: 1, width: 4.5 },
  { name: "garden", x: 20.5, y: 1, width: 6.5 },
  { name: "step", x: 29, y: 2, width: 3 },
  { name: "yard", x: 32, y: 3, width: 2 },
  { name: "perch", x: 23, y: 4, width: 3 },
  { name: "orchard", x: 16, y: 6, width: 5 },
  { name: "crag", x: 10, y: 7, width: 4 },
  { name: "summit", x: 4, y: 8, width: 4 },
];

const PLANTS: [string, number][] = [
  ["grass", 4],
  ["tall-grass", 4],
  ["daisy", 3],
  ["poppy", 3],
  ["bluebell", 2],
  ["sunflower", 1],
  ["bush", 2],
  ["mushroom", 1],
  ["rock", 1],
];

// Each plant has its own `random(key)`, so adding one moves no other.
export default defineBuilder({
  params: { density: { value: 0.8, min: 0, max: 1, step: 0.05 } },

  build({ spawn, params, random }) {
    for (const { name, x, y, width } of LEDGES) {
      for (let i = 0; i < Math.floor(width); i++) {
        const key = `${name}_${i}`;
        if (random(`grow ${key}`) > params.density) continue;
        const plant = pick(PLANTS, random(`kind ${key}`));
        const pixels = Math.round(random(`shift ${key}`) * 6) - 3;
        spawn(key, {
          position: [x + i + 0.5 + pixels / 16, y],
          components: {
            "sindri.sprite": { texture: `art/props.png#${plant}`, layer: -2 },
          },
        });
      }
    }
  },
});
