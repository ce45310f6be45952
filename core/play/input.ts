import type { Vec2 } from '../math/transform';
import { misuse } from './scripts/values';

/** A KeyboardEvent code such as "Space", "ArrowLeft" or "KeyA", or a list of which any will do. */
export type Keys = string | readonly string[];

export interface GameInput {
  down(keys: Keys): boolean;
  /** Went down since the last step. */
  pressed(keys: Keys): boolean;
  released(keys: Keys): boolean;
  /** -1, 0 or 1. */
  axis(negative: Keys, positive: Keys): number;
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

/** Keys and the pointer as one step sees them. The host reports events; a tap between two steps is not lost. */
export class Input implements GameInput {
  private readonly held = new Set<string>();
  private readonly wentDown = new Set<string>();
  private readonly wentUp = new Set<string>();
  private place: { readonly world: Vec2; readonly screen: Vec2 } = { world: [0, 0], screen: [0, 0] };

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
