import {
  collider,
  physicsWorld,
  polygonCollider,
  rigidBody,
  tags,
  type ComponentRegistry,
} from '../../components';
import { addComponent, setField } from '../../edit';
import type { Transaction } from '../../history';
import { getPath, type Json, type JsonPath } from '../../json/value';
import type { ScriptTemplateName } from '../../protocol/features/play';
import type { Handle } from '../../world';
import * as rooms from './room-templates';

/** A working script, and the components that it needs on its entity. */
interface ScriptTemplate {
  readonly text: string;
  /** A component that it reads. It is declared, unless the project has it already, and added. */
  readonly fields?: rooms.Declaration;
  equip?(tx: Transaction, registry: ComponentRegistry, handle: Handle): void;
}

const MOVER = `import { defineScript } from "kiln";

export default defineScript({
  // These show in the inspector.
  properties: { speed: 4 },

  // Runs 60 times a second. Press F5 to try it.
  update({ self, input, dt, properties }) {
    const [x, y] = self.transform.position;
    const step = properties.speed * dt;
    self.transform.position = [
      x + input.axis("ArrowLeft", "ArrowRight") * step,
      y + input.axis("ArrowDown", "ArrowUp") * step,
    ];
  },

  // Needs a collider on both entities, and a rigid body on one.
  collisionStart({ self }, other) {
    console.log(\`\${self.name} touched \${other.name}\`);
  },
});
`;

const PLATFORMER = `import { defineScript } from "kiln";

// A jump still works this long after leaving a ledge.
const GRACE = 0.1;

export default defineScript({
  // These show in the inspector. Below "lowest", the player starts again.
  properties: { speed: 7, jumpSpeed: 16.5, lowest: -30 },
  state: ({ self }) => ({ home: self.worldPosition, inAir: 0 }),

  update({ self, input, dt, properties, state }) {
    const direction = input.axis(["ArrowLeft", "KeyA", "PadLeft"], ["ArrowRight", "KeyD", "PadRight"]);
    const jumpKeys = ["Space", "ArrowUp", "KeyW", "PadA"];
    let up = self.velocity[1];

    state.inAir = self.grounded ? 0 : state.inAir + dt;
    if (input.pressed(jumpKeys) && state.inAir < GRACE) {
      up = properties.jumpSpeed;
      state.inAir = GRACE;
    } else if (input.released(jumpKeys) && up > 0) {
      up /= 2; // A tap gives a small hop.
    }
    self.velocity = [direction * properties.speed, up];

    if (self.worldPosition[1] < properties.lowest) {
      self.worldPosition = state.home;
      self.velocity = [0, 0];
    }

    // Plays whichever of these clips the entity has.
    const onGround = direction === 0 ? "idle" : "run";
    const clip = state.inAir < GRACE ? onGround : up > 0 ? "jump" : "fall";
    if (self.get("sindri.animation.sprite")?.clips?.[clip]) self.play(clip);
    if (direction !== 0) self.set("kiln.sprite", { flip_x: direction < 0 });
  },
});
`;

const PICKUP = `import { defineScript } from "kiln";

export default defineScript({
  properties: { points: 1 },

  collisionStart({ self, scene, properties }, other) {
    if (!other.hasTag("player")) return;
    scene.shared.score = (scene.shared.score ?? 0) + properties.points;
    console.log(\`Score: \${scene.shared.score}\`);

    // A UI Text named Score shows the total.
    scene.find("Score")?.set("sindri.ui.text", { text: String(scene.shared.score) });
    self.despawn();
  },
});
`;

/** The fall that the platformer's jump is tuned for, in units per second squared. */
const PLATFORMER_GRAVITY = 40;

function equipPlayer(tx: Transaction, registry: ComponentRegistry, handle: Handle): void {
  const { components } = tx.world.get(handle);
  const set = (type: string, path: JsonPath, value: Json): void =>
    setField(tx, registry, handle, type, path, value);
  const settings = tx.world.entities().find((entity) => physicsWorld.of(entity.components));
  const [, gravity] = physicsWorld.read(settings?.components[physicsWorld.type]).gravity;
  set(rigidBody.type, ['lock_rotation'], true);
  if (gravity < 0)
    set(rigidBody.type, ['gravity_scale'], Number((PLATFORMER_GRAVITY / -gravity).toPrecision(2)));
  if (!collider.of(components)) set(collider.type, ['pieces', 0, 'shape', 'half_extents'], [0.35, 0.5]);
  makePlayer(tx, registry, handle);
}

function equipTopDown(tx: Transaction, registry: ComponentRegistry, handle: Handle): void {
  setField(tx, registry, handle, rigidBody.type, ['lock_rotation'], true);
  setField(tx, registry, handle, rigidBody.type, ['gravity_scale'], 0);
  // A circle slips round corners, and through a gap of one tile.
  if (!collider.of(tx.world.get(handle).components))
    setField(tx, registry, handle, collider.type, ['pieces', 0, 'shape'], { shape: 'circle', radius: 0.35 });
  makePlayer(tx, registry, handle);
}

function makePlayer(tx: Transaction, registry: ComponentRegistry, handle: Handle): void {
  const { components } = tx.world.get(handle);
  const set = (type: string, path: JsonPath, value: Json): void =>
    setField(tx, registry, handle, type, path, value);
  // With friction, pushing against a wall would hold the player up.
  set(collider.type, [...firstPiece(tx, handle), 'friction'], 0);
  const words = tags.of(components)?.tags ?? [];
  if (!words.includes('player')) set(tags.type, ['tags'], [...words, 'player']);
}

function equipSensor(tx: Transaction, registry: ComponentRegistry, handle: Handle): void {
  const has = (type: string): boolean => tx.world.component(handle, type) !== undefined;
  if (!has(polygonCollider.type)) addComponent(tx, registry, [handle], collider.type);
  if (has(polygonCollider.type)) setField(tx, registry, handle, polygonCollider.type, ['sensor'], true);
  else setField(tx, registry, handle, collider.type, [...firstPiece(tx, handle), 'sensor'], true);
}

/** A collider is a list of pieces, as a new one is, or else one piece. */
function firstPiece({ world }: Transaction, handle: Handle): JsonPath {
  return getPath(world.component(handle, collider.type), ['shape']) === undefined ? ['pieces', 0] : [];
}

export const SCRIPT_TEMPLATES: Readonly<Record<ScriptTemplateName, ScriptTemplate>> = {
  mover: { text: MOVER },
  platformer: { text: PLATFORMER, equip: equipPlayer },
  pickup: { text: PICKUP, equip: equipSensor },
  topDown: { text: rooms.TOP_DOWN, equip: equipTopDown },
  door: { text: rooms.DOOR, fields: rooms.DOOR_FIELDS, equip: equipSensor },
  trigger: { text: rooms.TRIGGER, fields: rooms.TRIGGER_FIELDS, equip: equipSensor },
  patrol: { text: rooms.PATROL, fields: rooms.PATROL_FIELDS },
};
