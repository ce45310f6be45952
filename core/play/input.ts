import type { Vec2 } from '../math/transform';
import { misuse } from './scripts/values';

/** A KeyboardEvent code such as "Space", "ArrowLeft" or "KeyA", a gamepad's button such as "PadA", or a list of which any will do. */
export type Keys = string | readonly string[];

export interface GameInput {
  down(keys: Keys): boolean;
  /** Went down since the last step. */
  pressed(keys: Keys): boolean;
  released(keys: Keys): boolean;
  /** -1, 0 or 1. */
  axis(negative: Keys, positive: Keys): number;
  /** A gamepad's stick, +Y up, at most 1 long. The left one also presses "PadLeft", "PadUp" and the like. */
  stick(side?: 'left' | 'right'): Vec2;
  /** The mouse or a finger. The main button is also the key "Mouse0", and the others "Mouse1" and "Mouse2". */
  readonly pointer: {
    /** Where it points in the plane Z = 0. */
    readonly world: Vec2;
    /** In UI units: the view is 2 tall, with the origin at its centre. */
    readonly screen: Vec2;
    readonly down: boolean;
    readonly pressed: boolean;
    readonly released: boolean;
  };
}

const MAIN_BUTTON = 'Mouse0';

/** A gamepad as the browser's standard mapping has it. */
export interface PadState {
  readonly buttons: readonly { readonly pressed: boolean }[];
  readonly axes: readonly number[];
}

/** In the order of that mapping. */
const PAD_BUTTONS = 'A B X Y LB RB LT RT Back Start LS RS Up Down Left Right'
  .split(' ')
  .map((name) => `Pad${name}`);
/** A stick at rest is seldom quite centred. */
const DEAD_ZONE = 0.2;
const STICK_PRESSES_AT = 0.5;

function stickOf(pads: readonly PadState[], first: number): Vec2 {
  for (const { axes } of pads) {
    const [x = 0, down = 0] = axes.slice(first);
    const length = Math.hypot(x, down);
    const scale = Math.min(1, (length - DEAD_ZONE) / (1 - DEAD_ZONE)) / length;
    if (length > DEAD_ZONE) return [x * scale, -down * scale + 0];
  }
  return [0, 0];
}

/** Keys and the pointer as one step sees them. The host reports events; a tap between two steps is not lost. */
export class Input implements GameInput {
  private readonly held = new Set<string>();
  private readonly wentDown = new Set<string>();
  private readonly wentUp = new Set<string>();
  private place: { readonly world: Vec2; readonly screen: Vec2 } = { world: [0, 0], screen: [0, 0] };

  private sticks: { readonly left: Vec2; readonly right: Vec2 } = { left: [0, 0], right: [0, 0] };
  /** False until the pointer has been over the game. */
  hasPointer = false;

  /** Takes the state of every connected gamepad. They all act as one. */
  readPads(pads: readonly PadState[]): void {
    this.sticks = { left: stickOf(pads, 0), right: stickOf(pads, 2) };
    const [x, y] = this.sticks.left;
    const pushed: Record<string, number> = { PadLeft: -x, PadRight: x, PadUp: y, PadDown: -y };
    PAD_BUTTONS.forEach((name, index) => {
      const down = pushed[name] > STICK_PRESSES_AT || pads.some(({ buttons }) => buttons[index]?.pressed);
      this[down ? 'press' : 'release'](name);
    });
  }

  stick(side: 'left' | 'right' = 'left'): Vec2 {
    return [...this.sticks[side === 'right' ? side : 'left']];
  }

  press(code: string): void {
    if (!this.held.has(code)) this.wentDown.add(code);
    this.held.add(code);
  }

  release(code: string): void {
    if (this.held.delete(code)) this.wentUp.add(code);
  }

  releaseAll(): void {
    for (const code of this.held) this.release(code);
  }

  movePointer(world: Vec2, screen: Vec2): void {
    this.place = { world, screen };
    this.hasPointer = true;
  }

  endStep(): void {
    this.wentDown.clear();
    this.wentUp.clear();
  }

  down(keys: Keys): boolean {
    return anyOf(keys, this.held) || this.pressed(keys);
  }

  pressed(keys: Keys): boolean {
    return anyOf(keys, this.wentDown);
  }

  released(keys: Keys): boolean {
    return anyOf(keys, this.wentUp);
  }

  axis(negative: Keys, positive: Keys): number {
    return Number(this.down(positive)) - Number(this.down(negative));
  }

  get pointer(): GameInput['pointer'] {
    return {
      ...this.place,
      down: this.down(MAIN_BUTTON),
      pressed: this.pressed(MAIN_BUTTON),
      released: this.released(MAIN_BUTTON),
    };
  }
}

function anyOf(keys: Keys, codes: ReadonlySet<string>): boolean {
  return (Array.isArray(keys) ? keys : [keys]).map(checked).some((code) => codes.has(code));
}

/** Every code is a capitalised word, so "a" and "space" would wait for a key that never comes. */
function checked(key: unknown): string {
  if (typeof key === 'string' && /^[A-Z]\w/.test(key)) return key;
  throw misuse(
    `There is no key ${JSON.stringify(key)}. Keys have names such as "KeyA", "Digit1", "Space" and "ArrowLeft".`,
  );
}
