import type { Vec2 } from '../math/transform';

export type Keys = string | readonly string[];

const MAIN_BUTTON = 'Mouse0';

/** Keys and the pointer as one step sees them. The host reports events; a tap between two steps is not lost. */
export class Input {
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

  get pointer(): { world: Vec2; screen: Vec2; down: boolean; pressed: boolean; released: boolean } {
    return {
      ...this.place,
      down: this.down(MAIN_BUTTON),
      pressed: this.pressed(MAIN_BUTTON),
      released: this.released(MAIN_BUTTON),
    };
  }
}

function anyOf(keys: Keys, codes: ReadonlySet<string>): boolean {
  return typeof keys === 'string' ? codes.has(keys) : keys.some((key) => codes.has(key));
}
