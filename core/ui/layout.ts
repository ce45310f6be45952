import {
  uiBox,
  uiDropdown,
  uiGrid,
  uiImage,
  uiLayout,
  uiOption,
  uiScroll,
  uiShape,
  uiText,
  type Anchor,
} from '../components';
import { EMPTY_OBJECT, type JsonObject } from '../json/value';
import { angle2d, IDENTITY, type Transform3D, type Vec2 } from '../math';
import { arrangeFlex, measureFlex } from './flex';
import { arrangeGrid, measureGrid } from './grid';
import { edgesOn, resize, type Item, type Pair } from './item';

export interface UiElement {
  readonly components: JsonObject;
  readonly transform?: Transform3D;
  /** The index of the nearest ancestor that is an element. It comes earlier in the list. */
  readonly parent?: number;
  /** The measured size of its text, if text is all that it shows. */
  readonly textSize?: Vec2;
}

/** In overlay units: the screen is 2 tall, with its origin at the centre and +Y up. */
export interface UiBox {
  readonly centre: Vec2;
  readonly size: Vec2;
  readonly angle: number;
  readonly z: number;
  /** Inside a dropdown that is closed. */
  readonly hidden: boolean;
  /** Left, top, right and bottom of the scroll areas round it. */
  readonly clip?: readonly [number, number, number, number];
}

interface Node extends Item {
  readonly element: UiElement;
  /** The children that its layout or grid places. */
  readonly flow: Node[];
  flows: boolean;
}

export function isUiElement(components: JsonObject): boolean {
  for (const key in components) if (key.startsWith('sindri.ui.')) return true;
  return false;
}

/** −1, 0 or 1 on each axis, +Y up. */
export function anchorDirection(anchor: Anchor): Vec2 {
  const has = (side: string): number => Number(anchor.includes(side));
  return [has('right') - has('left'), has('top') - has('bottom')];
}

/** A box for each element, on a screen `aspect` times as wide as it is tall. Siblings flow in the order given. */
export function layOutUi(elements: readonly UiElement[], aspect: number): UiBox[] {
  const nodes = elements.map(nodeOf);
  for (const node of nodes) {
    const parent = node.element.parent === undefined ? undefined : nodes[node.element.parent];
    const arranges =
      parent && (uiLayout.of(parent.element.components) ?? uiGrid.of(parent.element.components));
    node.flows = arranges !== undefined && !node.box.absolute;
    if (node.flows) parent?.flow.push(node);
  }
  for (const node of nodes.toReversed()) measure(node);

  const screen: UiBox = { centre: [0, 0], size: [2 * aspect, 2], angle: 0, z: 0, hidden: false };
  const boxes: UiBox[] = [];
  const closed: boolean[] = [];
  for (const node of nodes) {
    const { parent, components } = node.element;
    const inClosed = parent !== undefined && closed[parent];
    const box = parent === undefined ? place(node, screen) : place(node, boxes[parent], nodes[parent]);
    boxes.push(inClosed && uiOption.of(components) ? { ...box, hidden: true } : box);
    closed.push(inClosed || uiDropdown.of(components)?.open === false);
    arrange(node);
  }
  return boxes;
}

function nodeOf(element: UiElement): Node {
  const [width, height] = element.textSize ?? (element.transform ?? IDENTITY).scale;
  const box = uiBox.of(element.components) ?? uiBox.read(EMPTY_OBJECT);
  return { element, box, size: [Math.abs(width), Math.abs(height)], start: [0, 0], flow: [], flows: false };
}

/** The size inside its padding. A scroll area's is as tall as its content. */
function roomOf({ box, size, element }: Node): Pair {
  const [top, right, bottom, left] = box.padding;
  const height = Math.max(size[1], uiScroll.of(element.components)?.content_height ?? 0);
  return [size[0] - left - right, height - top - bottom];
}

function measure(node: Node): void {
  const layout = uiLayout.of(node.element.components);
  const grid = uiGrid.of(node.element.components);
  node.flow.sort((a, b) => a.box.order - b.box.order);
  const needed = grid ? measureGrid(grid, node.flow) : layout && measureFlex(layout, node.flow, roomOf(node));
  for (const axis of [0, 1] as const) {
    const [before, after] = edgesOn(node.box.padding, axis);
    const fits = needed && ((grid ?? layout)?.fit_content[axis] || node.box.fit_content[axis]);
    resize(node, axis, fits ? before + needed[axis] + after : node.size[axis]);
  }
}

function arrange(node: Node): void {
  const layout = uiLayout.of(node.element.components);
  const grid = uiGrid.of(node.element.components);
  if (grid) arrangeGrid(grid, node.flow, roomOf(node));
  else if (layout) arrangeFlex(layout, node.flow, roomOf(node));
}

function place(node: Node, outer: UiBox, parent?: Node): UiBox {
  const { components, transform = IDENTITY, textSize } = node.element;
  const { size, start } = node;
  const room = parent ? roomOf(parent) : outer.size;
  const scroll = parent && uiScroll.of(parent.element.components);
  const left = -outer.size[0] / 2 + (parent?.box.padding[3] ?? 0);
  const top = outer.size[1] / 2 - (parent?.box.padding[0] ?? 0) + (scroll?.offset ?? 0);
  let [x, y] = [left + start[0] + size[0] / 2, top - start[1] - size[1] / 2];
  if (!node.flows) {
    const art = uiImage.of(components) ?? uiShape.of(components) ?? uiText.of(components);
    const [towardsX, towardsY] = anchorDirection(art?.anchor ?? 'center');
    // Art is centred on its point. Text grows inwards from it, so that a longer line stays on the screen.
    const inset = textSize ? size : [0, 0];
    x = left + (room[0] + towardsX * (room[0] - inset[0])) / 2 + transform.position[0];
    y = top - (room[1] - towardsY * (room[1] - inset[1])) / 2 + transform.position[1];
  }
  const [cos, sin] = [Math.cos(outer.angle), Math.sin(outer.angle)];
  return {
    centre: [outer.centre[0] + x * cos - y * sin, outer.centre[1] + x * sin + y * cos],
    size,
    angle: outer.angle + angle2d(transform),
    z: outer.z + transform.position[2],
    hidden: outer.hidden,
    clip: scroll ? clipTo(outer) : outer.clip,
  };
}

function clipTo({ centre: [x, y], size: [width, height], clip }: UiBox): UiBox['clip'] {
  const [left, top, right, bottom] = clip ?? [-Infinity, Infinity, Infinity, -Infinity];
  return [
    Math.max(left, x - width / 2),
    Math.min(top, y + height / 2),
    Math.min(right, x + width / 2),
    Math.max(bottom, y - height / 2),
  ];
}
