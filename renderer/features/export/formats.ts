import type { ExportFormat } from '../../../core/export/listed';

export type ExportChoice =
  { readonly format: ExportFormat } | { readonly format: 'png'; readonly scale: number };

export const FORMATS: readonly { value: ExportFormat; label: string; doc: string }[] = [
  {
    value: 'kiln',
    label: "Kiln's files",
    doc: 'With every prefab, image and script that it uses, and nothing else.',
  },
  { value: 'web', label: 'Web page', doc: "Kiln's files, and a page that plays them." },
  { value: 'tmj', label: 'Tiled JSON (.tmj)', doc: 'A Tiled map with its images. For Phaser and Godot.' },
  {
    value: 'tmx',
    label: 'Tiled XML (.tmx)',
    doc: 'A Tiled map with its images. For Godot, Unity, Bevy and LÖVE.',
  },
  {
    value: 'json',
    label: 'Flat JSON',
    doc: 'One file with all looked up, and its images. For an engine of your own.',
  },
];
