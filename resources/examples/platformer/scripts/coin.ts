import { defineScript } from "kiln";

export default defineScript({
  collisionStart({ self }, other) {
    if (!other.hasTag("player")) return;
    self.burst();
    self.despawn();
  },
});
