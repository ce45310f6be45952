import type { Vec2 } from '../../core/math';
import type { Input } from '../../core/play';

/** Keys that would scroll a page that embeds the game. */
const SCROLL_KEYS = /^(Arrow|Space$|Page)/;

/** Passes the page's keys and buttons to a game. Answers with a way to ask where the pointer is, in pixels. */
export function connectControls(canvas: HTMLCanvasElement, input: Input): () => Vec2 | undefined {
  let pointer: Vec2 | undefined;
  window.addEventListener('keydown', (event) => {
    if (SCROLL_KEYS.test(event.code)) event.preventDefault();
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
