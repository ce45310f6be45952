/** Scripts for a game of several rooms. Their settings are components that the project declares, so that they show in the viewport. */
import type { JsonObject } from '../../json/value';

export interface Declaration {
  readonly type: string;
  readonly declaration: JsonObject;
}

export const TOP_DOWN = `import { defineScript } from "kiln";

export default defineScript({
  properties: { speed: 5 },

  update({ self, scene, input, properties }) {
    let [x, y] = input.stick();
    if (x === 0 && y === 0) {
      x = input.axis(["ArrowLeft", "KeyA", "PadLeft"], ["ArrowRight", "KeyD", "PadRight"]);
      y = input.axis(["ArrowDown", "KeyS", "PadDown"], ["ArrowUp", "KeyW", "PadUp"]);
    }
    const speed = properties.speed / Math.max(1, Math.hypot(x, y));
    self.velocity = [x * speed, y * speed];

    // Plays the first of these clips that the entity has.
    const facing = Math.abs(y) > Math.abs(x) ? (y > 0 ? "up" : "down") : "side";
    const clips = self.get("sindri.animation.sprite")?.clips ?? {};
    const clip = (x === 0 && y === 0 ? ["idle"] : ["walk_" + facing, "walk", "run"]).find((name) => clips[name]);
    if (clip) self.play(clip);
    if (x !== 0) self.set("kiln.sprite", { flip_x: x < 0 });

    // Past the room's edge, go on in the room that lies there on the world map. With none there, stay inside.
    const [px, py] = self.worldPosition;
    const room = scene.bounds;
    const holds = (area: NonNullable<typeof room>) =>
      px >= area.left && px <= area.right && py >= area.bottom && py <= area.top;
    if (!room || holds(room)) return;
    const next = scene.neighbours().find(({ side, bounds }) => side !== "above" && side !== "below" && holds(bounds));
    if (next) return scene.goTo(next);
    self.worldPosition = [Math.min(room.right, Math.max(room.left, px)), Math.min(room.top, Math.max(room.bottom, py))];
  },
});
`;

export const DOOR_FIELDS: Declaration = {
  type: 'game.door',
  declaration: {
    doc: 'Takes the player to another entity, in this room or another.',
    icon: 'door',
    color: [0.35, 0.7, 1, 1],
    fields: {
      target: { kind: 'entity', doc: 'Where it leads. Without one, it is a gate to walk through.' },
      locked: { kind: 'boolean', doc: 'Solid until a trigger switches it on.' },
      sound: { kind: 'asset', asset: 'audio' },
    },
  },
};

export const DOOR = `import { defineScript } from "kiln";

// Its settings are the entity's Door component.
export default defineScript({
  update({ self, scene }) {
    const { locked } = self.get("game.door") ?? {};
    const shut = !!locked && !scene.memory(self).on && scene.entrance !== self;
    if (self.solid !== shut) self.solid = shut;

    const clip = shut ? "closed" : "open";
    if (self.get("sindri.animation.sprite")?.clips?.[clip]) self.play(clip);
    else if (locked && self.get("sindri.sprite")) self.set("sindri.sprite", { tint: [1, 1, 1, shut ? 1 : 0.25] });
  },

  collisionStart({ self, scene }, other) {
    const { target, sound } = self.get("game.door") ?? {};
    // A player who has just come in by this door must step off it first.
    if (!other.hasTag("player") || self.solid || scene.entrance === self || !target) return;
    if (sound) scene.playSound(sound);
    scene.goTo(target);
  },
});
`;

export const TRIGGER_FIELDS: Declaration = {
  type: 'game.trigger',
  declaration: {
    doc: 'Switches another entity on when the player touches it.',
    icon: 'bolt',
    color: [1, 0.78, 0.3, 1],
    fields: {
      target: {
        kind: 'entity',
        doc: 'In any room. A door is unlocked, and a disabled entity here is enabled.',
      },
      once: { kind: 'boolean', default: true, doc: 'If not, each touch switches it over.' },
      sound: { kind: 'asset', asset: 'audio' },
    },
  },
};

export const TRIGGER = `import { defineScript } from "kiln";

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
`;

export const PATROL_FIELDS: Declaration = {
  type: 'game.patrol',
  declaration: {
    doc: 'Walks along a path.',
    icon: 'steps',
    color: [1, 0.45, 0.45, 1],
    fields: {
      path: {
        kind: 'path',
        closedBy: 'loop',
        default: [
          [-1, 0],
          [-4, 0],
        ],
        doc: 'Drag its points in the viewport.',
      },
      speed: { kind: 'number', default: 2, min: 0 },
      loop: {
        kind: 'boolean',
        doc: 'From the last point straight to the first, and not back the way it came.',
      },
      wait: { kind: 'number', min: 0, unit: 's', doc: 'The pause at each point.' },
    },
  },
};

export const PATROL = `import { defineScript } from "kiln";

// Its settings are the entity's Patrol component.
export default defineScript({
  // The path lies round the place where the entity began, and does not walk along with it.
  state: ({ self }) => ({ home: self.worldPosition, at: self.worldPosition, turn: 0, waiting: 0 }),

  update({ self, state, dt }) {
    const { path = [], speed = 2, loop, wait = 0 } = self.get("game.patrol") ?? {};
    const [x, y] = self.worldPosition;
    // If something else has moved it, such as a drag in the editor, the path goes there too.
    if (Math.hypot(x - state.at[0], y - state.at[1]) > 0.001) state.home = self.worldPosition;
    state.at = self.worldPosition;
    if (path.length === 0 || (state.waiting -= dt) > 0) return;

    const route = loop ? path : [...path, ...path.slice(1, -1).reverse()];
    const [fromHereX, fromHereY] = self.toWorld(route[state.turn % route.length]);
    const [dx, dy] = [fromHereX - x + state.home[0] - x, fromHereY - y + state.home[1] - y];
    const share = Math.min(1, (speed * dt) / (Math.hypot(dx, dy) || 1e-9));
    self.worldPosition = [x + dx * share, y + dy * share];
    state.at = self.worldPosition;
    if (Math.abs(dx) > 0.001) self.set("kiln.sprite", { flip_x: dx < 0 });
    if (share < 1) return;
    state.turn++;
    state.waiting = wait;
  },
});
`;
