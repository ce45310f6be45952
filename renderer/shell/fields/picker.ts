import type { Component } from 'vue';
import { search } from '../../kit';
import type { DraggedAsset } from '../app';

export interface PickerItem {
  readonly value: string;
  readonly label: string;
  readonly detail?: string;
  readonly tooltip?: string;
  /** A heading, shown above the first of a run of items that share it. */
  readonly group?: string;
  readonly icon?: Component;
  /** An image of the project, or one frame of it, to show as a thumbnail. */
  readonly image?: DraggedAsset;
  readonly shortcut?: string;
  readonly disabled?: boolean;
}

/** The items that match a search, best first. */
export type PickerSource = (query: string) => readonly PickerItem[];

/** Searches the items' labels, and then their values. */
export function searchIn(items: () => readonly PickerItem[]): PickerSource {
  return (query) => search(items(), query, ({ label, value }) => [label, value]);
}
