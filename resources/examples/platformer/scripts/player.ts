import { defineScript } from "kiln";

// A jump still works this long after leaving a ledge, or before landing.
const GRACE = 0.1;

export default defineScript({
  properties: { speed: 7, jumpSpeed: 16.5 },
  state: ({ self }) => ({
    home: self.worldPosition,
    inAir: 0,
    sinceJumpKey: Infinity,
  }),

  update({ self, input, dt, properties, state }) {
    const direction = input.axis(["ArrowLeft", "KeyA"], ["ArrowRight", "KeyD"]);
    const jumpKeys = ["Space", "ArrowUp", "KeyW"];
    let [across, up] = self.velocity;

    state.inAir = self.grounded ? 0 : state.inAir + dt;
    state.sinceJumpKey = input.pressed(jumpKeys) ? 0 : state.sinceJumpKey + dt;
    if (state.inAir < GRACE && state.sinceJumpKey < GRACE) {
      up = properties.jumpSpeed;
      state.inAir = state.sinceJumpKey = Infinity;
    } else if (input.released(jumpKeys) && up > 0) {
      up /= 2; // A tap gives a small hop.
    }
    across += (direction * properties.speed - across) * Math.min(1, 18 * dt);
    self.velocity = [across, up];

    if (direction !== 0) self.set("kiln.sprite", { flip_x: direction < 0 });
    if (state.inAir > GRACE) self.play(up > 0 ? "jump" : "fall");
    else self.play(direction === 0 ? "idle" : "run");
  },

  collisionStart({ self, scene, state, properties }, other) {
    if (
      other.hasTag("enemy") &&
      self.worldPosition[1] > other.worldPosition[1] + 0.3
    ) {
      other.burst();
      other.despawn();
      self.velocity = [self.velocity[0], properties.jumpSpeed * 0.7];
    } else if (other.hasTag("enemy") || other.hasTag("hazard")) {
      self.burst();
      scene.shake(0.8);
      self.worldPosition = state.home;
      self.velocity = [0, 0];
    }
  },
});
