import { defineScript } from "kiln";

// Its settings are the entity's Patrol component.
export default defineScript({
  // The path lies round the place where the entity began, and does not walk along with it.
  state: ({ self }) => ({
    home: self.worldPosition,
    at: self.worldPosition,
    turn: 0,
    waiting: 0,
  }),

  update({ self, state, dt }) {
    const {
      path = [],
      speed = 2,
      loop,
      wait = 0,
    } = self.get("game.patrol") ?? {};
    const [x, y] = self.worldPosition;
    // If something else has moved it, such as a drag in the editor, the path goes there too.
    if (Math.hypot(x - state.at[0], y - state.at[1]) > 0.001)
      state.home = self.worldPosition;
    state.at = self.worldPosition;
    if (path.length === 0 || (state.waiting -= dt) > 0) return;

    const route = loop ? path : [...path, ...path.slice(1, -1).reverse()];
    const [fromHereX, fromHereY] = self.toWorld(
      route[state.turn % route.length],
    );
    const [dx, dy] = [
      fromHereX - x + state.home[0] - x,
      fromHereY - y + state.home[1] - y,
    ];
    const share = Math.min(1, (speed * dt) / (Math.hypot(dx, dy) || 1e-9));
    self.worldPosition = [x + dx * share, y + dy * share];
    state.at = self.worldPosition;
    if (Math.abs(dx) > 0.001) self.set("kiln.sprite", { flip_x: dx < 0 });
    if (share < 1) return;
    state.turn++;
    state.waiting = wait;
  },
});
