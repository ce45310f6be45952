import type { Component } from 'vue';

export interface PickerItem {
  readonly id: string;
  readonly label: string;
  readonly detail?: string;
  readonly searchText: string;
  readonly icon?: Component;
  readonly shortcut?: string;
  readonly disabled?: boolean;
}
