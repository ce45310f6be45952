import { defineScript } from "kiln";

/** Counts the coins that are gone, and shows the banner when none is left. */
export default defineScript({
  state: ({ scene }) => ({ total: scene.findByTag("coin").length }),

  update({ self, scene, input, state }) {
    const left = scene.findByTag("coin").length;
    self.set("sindri.ui.text", { values: [state.total - left, state.total] });

    const banner = scene.find("banner");
    if (banner) banner.disabled = left > 0;
    if (input.pressed("KeyR")) scene.restart();
  },
});
