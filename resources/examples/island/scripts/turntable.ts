import { defineScript } from "kiln";

/** Turns slowly by itself, or with the arrow keys, or by dragging. */
export default defineScript({
  properties: { degreesPerSecond: 10 },
  state: () => ({ degrees: 45, pointerX: 0 }),

  update({ self, input, dt, properties, state }) {
    const { down, pressed, screen } = input.pointer;
    if (down && !pressed) state.degrees += (screen[0] - state.pointerX) * 90;
    else
      state.degrees +=
        (input.axis("ArrowLeft", "ArrowRight") * 90 ||
          properties.degreesPerSecond) * dt;
    state.pointerX = screen[0];

    const half = (state.degrees * Math.PI) / 360;
    self.transform.rotation = [0, Math.sin(half), 0, Math.cos(half)];
  },
});
