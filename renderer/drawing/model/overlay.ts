import { compareIds } from '../../../core/edit/draw-order';
import { uiImage, uiShape, uiText } from '../../../core/components';
import { quatFromAngle, type Transform3D } from '../../../core/math';
import { layOutUi, type UiElement } from '../../../core/ui';
import { orderOf } from '../../../core/world';
import { fontFamily } from '../assets/fonts';
import { crop } from '../drawers/quads';
import { TextBlock } from '../drawers/text-block';
import type { Figure } from './figure';
import type { Box } from './parts';
import type { Stage } from './stage';

/** Lays the UI out, and gives each element a pose whose scale is its size in overlay units. */
export function poseOverlay(stage: Stage, aspect: number): [Figure, Transform3D][] {
  const order = ({ entity }: Figure): number => orderOf(entity) ?? Number.MAX_VALUE;
  const figures = [...stage.elements].sort(
    (a, b) => a.standing.generation - b.standing.generation || order(a) - order(b) || compareIds(a, b),
  );
  const enabled = figures.filter((figure) => figure.enabled);
  const indices = new Map(enabled.map((figure, index) => [figure, index]));
  const elements = enabled.map(({ entity: { components, transform, parent } }): UiElement => {
    const outer = stage.figure(parent)?.element;
    const text = (uiImage.of(components) ?? uiShape.of(components)) ? undefined : uiText.of(components);
    const textSize = text && TextBlock.of(text, fontFamily(stage.context.store, text.font)).size;
    return { components, transform, parent: outer && indices.get(outer), textSize };
  });
  layOutUi(elements, aspect).forEach((box, index) => (enabled[index].uiBox = box));
  return figures.map((figure) => {
    const { centre = [0, 0], size = [0, 0], angle = 0, z = 0 } = figure.uiBox ?? {};
    const [width, height] = size.map((side) => Math.max(side, 1e-6));
    return [
      figure,
      { position: [centre[0], centre[1], z], rotation: quatFromAngle(angle), scale: [width, height, 1] },
    ];
  });
}

/** Cuts an element's quads to the scroll areas round it. A turned element is left whole. */
export function clipParts(figure: Figure): void {
  if (!figure.uiBox?.clip || figure.uiBox.angle !== 0) return;
  const { centre, size, clip } = figure.uiBox;
  const own = (side: number): number => (clip[side] - centre[side % 2]) / size[side % 2];
  const keep: Box = [own(0), own(1), own(2), own(3)];
  figure.parts = figure.parts.map((part) =>
    part.kind === 'quads' ? { ...part, quads: part.quads.flatMap((quad) => crop(quad, keep)) } : part,
  );
}
