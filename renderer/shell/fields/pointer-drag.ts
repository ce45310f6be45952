export interface DragHandlers {
  move(event: PointerEvent): void;
  /** Esc cancels. */
  end(cancelled: boolean): void;
}

/** Follows the pointer from `start` until it is released, wherever it goes. */
export function followPointer(start: PointerEvent, { move, end }: DragHandlers): void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  const finish = (cancelled: boolean): void => {
    listening.abort();
    end(cancelled);
  };
  const escape = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape') return;
    event.preventDefault();
    event.stopImmediatePropagation();
    finish(true);
  };
  window.addEventListener(
    'pointermove',
    (event) => event.pointerId === start.pointerId && move(event),
    options,
  );
  window.addEventListener('pointerup', () => finish(false), options);
  window.addEventListener('pointercancel', () => finish(true), options);
  window.addEventListener('keydown', escape, options);
}
