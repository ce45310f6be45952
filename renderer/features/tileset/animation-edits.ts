import type { Frame } from '../../shell/assets/frames';
import type { TilesetDraft } from './draft';

const FIRST_SECONDS = 0.15;

/**
 * Adds a frame to the first selected tile's animation, before step `at`. Each other selected tile gets the frame that
 * lies as far from it, so that a block is animated at once.
 */
export function addStep(draft: TilesetDraft, dropped: Frame, at = Infinity): void {
  const [first] = draft.chosen.value;
  draft.changeTiles(({ animation }, name) => {
    const own = draft.byName.value.get(name)!;
    const frame = draft.frameAt([own.x + dropped.x - first.x + 0.5, own.y + dropped.y - first.y + 0.5]);
    const seconds = animation.at(-1)?.seconds || FIRST_SECONDS;
    return frame ? { animation: animation.toSpliced(at, 0, { frame: frame.name, seconds }) } : {};
  });
}

/** Makes the selected tiles the frames of the first. */
export function animateFirst(draft: TilesetDraft): void {
  const animation = draft.selected.value.map((frame) => ({ frame, seconds: FIRST_SECONDS }));
  draft.selected.value = draft.selected.value.slice(0, 1);
  draft.changeTiles(() => ({ animation }));
}
