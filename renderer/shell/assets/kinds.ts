import {
  Blocks,
  Box,
  File,
  FileAudio,
  FileCode2,
  FileText,
  Globe,
  Grid2x2,
  Image,
  Map as MapIcon,
  WandSparkles,
} from 'lucide-vue-next';
import type { Component } from 'vue';
import { fileKindOf, isSoundPath, type FileKind } from '../../../core/project';

const ICONS: Record<FileKind, Component> = {
  scene: MapIcon,
  worldmap: Globe,
  prefab: Box,
  image: Image,
  script: FileCode2,
  sheet: Grid2x2,
  tileset: Blocks,
  rules: WandSparkles,
  other: File,
};

export function iconOf(path: string): Component {
  const kind = fileKindOf(path);
  if (isSoundPath(path)) return FileAudio;
  return kind === 'other' && opensAsText(path) ? FileText : ICONS[kind];
}

/** Whether the code pane can edit this file. */
export function opensAsText(path: string): boolean {
  const kind = fileKindOf(path);
  return kind === 'script' || (kind === 'other' && /\.json$/i.test(path));
}

export function opensAsDocument(path: string): boolean {
  return ['scene', 'prefab', 'worldmap'].includes(fileKindOf(path));
}
