import {
  AppWindow,
  Atom,
  Box,
  Boxes,
  Braces,
  CircleDot,
  Clapperboard,
  Code,
  FlipHorizontal2,
  Folder,
  Frame,
  Grid3x3,
  Hammer,
  Image,
  Layers,
  MapPin,
  Mountain,
  Shapes,
  Sparkles,
  Spline,
  SquareDashed,
  Sun,
  Tag,
  Type,
  Video,
  Volume2,
  Zap,
  DoorOpen,
  Flag,
  Footprints,
  Heart,
  KeyRound,
  MessageSquare,
  Skull,
  Star,
  User,
} from 'lucide-vue-next';
import type { Component } from 'vue';
import type { Entity } from '../../../core/world';
import { useComponents } from './registry';

/** What a definition's `icon` may name. */
const ICONS = new Map<string | undefined, Component>(
  Object.entries({
    atom: Atom,
    bolt: Zap,
    box: Box,
    boxes: Boxes,
    code: Code,
    collider: SquareDashed,
    door: DoorOpen,
    film: Clapperboard,
    flag: Flag,
    flip: FlipHorizontal2,
    grid: Grid3x3,
    hammer: Hammer,
    heart: Heart,
    image: Image,
    key: KeyRound,
    layers: Layers,
    mountain: Mountain,
    outline: Spline,
    person: User,
    pin: MapPin,
    room: Frame,
    shapes: Shapes,
    skull: Skull,
    sound: Volume2,
    sparkles: Sparkles,
    speech: MessageSquare,
    star: Star,
    steps: Footprints,
    sun: Sun,
    tag: Tag,
    text: Type,
    video: Video,
    window: AppWindow,
  }),
);

export const ICON_NAMES = [...ICONS.keys()] as string[];

export function iconNamed(name: string | undefined): Component | undefined {
  return ICONS.get(name);
}

export function componentIcon(key: string, otherwise: Component = Braces): Component {
  return ICONS.get(useComponents().registry.get(key)?.icon) ?? otherwise;
}

/** Component keys by their definitions' `order`, and then by name. */
export function inOrder(keys: readonly string[]): string[] {
  const { registry } = useComponents();
  const orderOf = (key: string): number => registry.get(key)?.order ?? Number.MAX_SAFE_INTEGER;
  return keys.toSorted().sort((a, b) => orderOf(a) - orderOf(b));
}

export function entityIcon({ components }: Entity, hasChildren: boolean): Component {
  const [first = ''] = inOrder(Object.keys(components));
  return componentIcon(first, hasChildren ? Folder : CircleDot);
}
