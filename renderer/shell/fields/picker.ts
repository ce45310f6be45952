import type { Component } from 'vue';

export interface PickerItem {
  readonly value: string;
  readonly label: string;
  readonly detail?: string;
  readonly tooltip?: string;
  /** A heading, shown above the first of a run of items that share it. */
  readonly group?: string;
  readonly icon?: Component;
  /** A sprite reference to show as a thumbnail. */
  readonly texture?: string;
}

/** The items that match a search. Only as many are taken as the list shows. */
export type PickerSource = (query: string) => Iterable<PickerItem>;

/** Whether `text` has every word of the query, in any letter case. */
export function matcher(query: string): (text: string) => boolean {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return (text) => {
    const lower = text.toLowerCase();
    return words.every((word) => lower.includes(word));
  };
}

export function searchIn(items: () => Iterable<PickerItem>): PickerSource {
  return function* (query) {
    const matches = matcher(query);
    for (const item of items()) if (matches(`${item.label} ${item.value}`)) yield item;
  };
}
