import { defineScript } from "kiln";

export default defineScript({
  properties: { speed: 5 },

  update({ self, scene, input, properties }) {
    let [x, y] = input.stick();
    if (x === 0 && y === 0) {
      x = input.axis(
        ["ArrowLeft", "KeyA", "PadLeft"],
        ["ArrowRight", "KeyD", "PadRight"],
      );
      y = input.axis(
        ["ArrowDown", "KeyS", "PadDown"],
        ["ArrowUp", "KeyW", "PadUp"],
      );
    }
    const speed = properties.speed / Math.max(1, Math.hypot(x, y));
    self.velocity = [x * speed, y * speed];

    // Plays the first of these clips that the entity has.
    const facing = Math.abs(y) > Math.abs(x) ? (y > 0 ? "up" : "down") : "side";
    const clips = self.get("sindri.animation.sprite")?.clips ?? {};
    const clip = (
      x === 0 && y === 0 ? ["idle"] : ["walk_" + facing, "walk", "run"]
    ).find((name) => clips[name]);
    if (clip) self.play(clip);
    if (x !== 0) self.set("kiln.sprite", { flip_x: x < 0 });

    // Past the room's edge, go on in the room that lies there on the world map. With none there, stay inside.
    const [px, py] = self.worldPosition;
    const room = scene.bounds;
    const holds = (area: NonNullable<typeof room>) =>
      px >= area.left &&
      px <= area.right &&
      py >= area.bottom &&
      py <= area.top;
    if (!room || holds(room)) return;
    const next = scene
      .neighbours()
      .find(
        ({ side, bounds }) =>
          side !== "above" && side !== "below" && holds(bounds),
      );
    if (next) return scene.goTo(next);
    self.worldPosition = [
      Math.min(room.right, Math.max(room.left, px)),
      Math.min(room.top, Math.max(room.bottom, py)),
    ];
  },
});
