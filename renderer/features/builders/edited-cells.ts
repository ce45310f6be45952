/** Shows in the viewport which cells of a built map were painted by hand. */
import { shallowRef } from 'vue';
import { cellsOf, listNotes, type FieldRow } from '../../../core/build/notes';
import { cellRuns } from '../../../core/fields';
import type { World } from '../../../core/world';
import { tintedCells, useDocuments, type Area } from '../../shell/app';
import { scopesOf } from './rows';

/** The pin that the pointer rests on. Pins need no decision, so they show only then. */
export const pointedPin = shallowRef<FieldRow>();

/** Reactive. */
export function editedCells(): Area[] {
  const document = useDocuments().active;
  if (document?.selection.ids.length !== 1) return [];
  const { live, selection } = document;
  const notes = scopesOf(live, selection.primary).flatMap(({ target, only }) =>
    listNotes(live, target, only),
  );
  return [
    ...notes.flatMap((note) => areaOf(live, note, 'hot')),
    ...(pointedPin.value ? areaOf(live, pointedPin.value, 'highlight') : []),
  ];
}

function areaOf(world: World, row: FieldRow, tone: Area['tone']): Area[] {
  const { cells = {}, map } =
    cellsOf(world, { ...row, entity: row.entity && world.tryGet(row.entity.handle) }) ?? {};
  return map ? tintedCells(world, map.handle, cellRuns(cells), tone) : [];
}
