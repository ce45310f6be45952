import { defineScript } from "kiln";

/** Shows the coins, and the room's hint: a field of the room, in the Inspector with nothing selected. */
export default defineScript({
  update({ self, scene }) {
    const { hint = "", unlocked } = scene.room?.get("game.hint") ?? {};
    const isOpen = scene.memory("rooms/shrine.scene#gate").on;
    const text = scene.shared.ember
      ? "You found the ember. The kiln will burn again!"
      : (isOpen && unlocked) || hint;
    self.child("Hint")?.set("sindri.ui.text", { text });
    self
      .child("Coins")
      ?.set("sindri.ui.text", { values: [scene.shared.coin ?? 0] });
  },
});
