import { defineScript } from "kiln";

// Its settings are the entity's Trigger component. Any script can ask scene.memory(self).on whether it was switched on.
export default defineScript({
  update({ self, scene }) {
    const { target } = self.get("game.trigger") ?? {};
    const { on } = scene.memory(self);
    const clip = on ? "on" : "off";
    if (self.get("sindri.animation.sprite")?.clips?.[clip]) self.play(clip);
    const nearby = on && target ? scene.find(target) : undefined;
    if (nearby?.disabled) nearby.disabled = false;
  },

  collisionStart({ self, scene }, other) {
    const { target, once = true, sound } = self.get("game.trigger") ?? {};
    const memory = scene.memory(self);
    if (!other.hasTag("player") || (once && memory.on)) return;
    memory.on = !memory.on;
    if (target) scene.memory(target).on = memory.on;
    if (sound) scene.playSound(sound);
  },
});
