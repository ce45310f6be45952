import { defineScript } from "kiln";

// Its settings are the entity's Door component.
export default defineScript({
  update({ self, scene }) {
    const { locked } = self.get("game.door") ?? {};
    const shut = !!locked && !scene.memory(self).on && scene.entrance !== self;
    if (self.solid !== shut) self.solid = shut;

    const clip = shut ? "closed" : "open";
    if (self.get("sindri.animation.sprite")?.clips?.[clip]) self.play(clip);
    else if (locked && self.get("sindri.sprite"))
      self.set("sindri.sprite", { tint: [1, 1, 1, shut ? 1 : 0.25] });
  },

  collisionStart({ self, scene }, other) {
    const { target, sound } = self.get("game.door") ?? {};
    // A player who has just come in by this door must step off it first.
    if (
      !other.hasTag("player") ||
      self.solid ||
      scene.entrance === self ||
      !target
    )
      return;
    if (sound) scene.playSound(sound);
    scene.goTo(target);
  },
});
