import { defineScript } from "kiln";

/** Walks to and fro, up to `range` each side of where it was placed. */
export default defineScript({
  properties: { speed: 1.2, range: 1.5 },
  state: ({ self }) => ({ home: self.transform.position[0], direction: 1 }),

  update({ self, dt, properties, state }) {
    const [x, y] = self.transform.position;
    if ((x - state.home) * state.direction > properties.range)
      state.direction *= -1;
    self.transform.position = [x + state.direction * properties.speed * dt, y];
    self.set("kiln.sprite", { flip_x: state.direction < 0 });
  },
});
