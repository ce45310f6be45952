import type { Vec2 } from '../../core/math';
import type { Game, Input } from '../../core/play';

/** Keys that would scroll a page that embeds the game. */
const SCROLL_KEYS = /^(Arrow|Space$|Page)/;

/** Gamepads send no events, so this is called in every frame. A page that may not use them has none. */
export function pollGamepads(input: Input): void {
  try {
    input.readPads(navigator.getGamepads().filter((pad) => pad !== null));
  } catch {
    input.readPads([]);
  }
}

/** Passes the page's keys and buttons to a game. Answers with a way to ask where the pointer is, in pixels. */
export function connectControls(canvas: HTMLCanvasElement, game: Game): () => Vec2 | undefined {
  const { input } = game;
  let pointer: Vec2 | undefined;
  window.addEventListener('keydown', (event) => {
    if (SCROLL_KEYS.test(event.code) || (event.code === 'Tab' && game.widgets.all.length > 0))
      event.preventDefault();
    input.press(event.code);
  });
  window.addEventListener('keyup', ({ code }) => input.release(code));
  // A key let go in another window would otherwise stay down.
  window.addEventListener('blur', () => input.releaseAll());

  // Unlike `button`, the mask also tells of a second button pressed while the first is held.
  const follow = ({ offsetX, offsetY, buttons }: PointerEvent): void => {
    pointer = [offsetX, offsetY];
    [1, 4, 2].forEach((bit, button) => input[buttons & bit ? 'press' : 'release'](`Mouse${button}`));
  };
  for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const)
    canvas.addEventListener(type, follow);
  canvas.addEventListener('pointerdown', ({ pointerId }) => canvas.setPointerCapture(pointerId));
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  return () => pointer;
}
