import { defineScript } from "kiln";

/** Is taken once, and stays gone when the player comes back to the room. */
export default defineScript({
  start({ self, scene }) {
    if (scene.memory(self).taken) self.despawn();
  },

  collisionStart({ self, scene }, other) {
    if (!other.hasTag("player")) return;
    const { item = "coin", sound } = self.get("game.treasure") ?? {};
    scene.memory(self).taken = true;
    scene.shared[item] = (scene.shared[item] ?? 0) + 1;
    if (sound) scene.playSound(sound, { volume: 0.6 });
    self.burst();
    self.despawn();
  },
});
