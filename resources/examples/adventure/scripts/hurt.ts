import { defineScript } from "kiln";

/** An enemy's touch sends the player back to where they came into the room. */
export default defineScript({
  state: ({ self }) => ({ entry: self.worldPosition }),

  start({ self, state }) {
    state.entry = self.worldPosition;
  },

  collisionStart({ self, scene, state }, other) {
    if (!other.hasTag("enemy")) return;
    scene.playSound("sounds/ouch.wav", { volume: 0.6 });
    self.burst();
    self.worldPosition = state.entry;
  },
});
