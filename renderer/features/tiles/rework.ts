/** What the menus and keys do to the selected tiles. */
import { copiedMiddle } from '../../../core/edit';
import { areaBlock, renumber, type Reorientation } from '../../../core/grid';
import type { Vec3 } from '../../../core/math';
import { onMap, reorientPiece, TileReader, type Floating } from '../../../core/tiles';
import { notify, request, useDocuments, useViewport, type Takeover } from '../../shell/app';
import { isLocked } from '../../shell/tools/picking';
import { useTiles } from './store';
import { useTileSelection } from './tile-selection';

const REORIENT_LABELS = { flipX: 'Flip tiles', flipY: 'Flip tiles', turn: 'Turn tiles' } as const;

/** A command that waits for the ones before it, and is dropped if the map is put away meanwhile. */
function inTurn<Args extends unknown[]>(
  run: (...args: Args) => Promise<void>,
): (...args: Args) => Promise<void> {
  return (...args) => {
    const [tiles, documents] = [useTiles(), useDocuments()];
    const [document, map] = [documents.activeId, tiles.target?.id];
    return useTileSelection().inTurn(() =>
      documents.activeId === document && tiles.target?.id === map ? run(...args) : undefined,
    );
  };
}

function currentMap(): TileReader {
  return new TileReader(useDocuments().world!, useTiles().target!.handle);
}

/** Says why not. */
export function mayChangeMap(): boolean {
  const locked = isLocked(useDocuments().world!, useTiles().target!.handle);
  if (locked) notify('This layer is locked. Unlock it in the Tiles panel to change it.');
  return !locked;
}

/** The selection, or else the block just picked. Says so if there is neither. */
function lifted(): Floating | undefined {
  const { current, picked, lift } = useTileSelection();
  const selected = current ?? picked;
  if (!selected) notify('No tiles are selected. Press M and drag over some.');
  return selected && lift(selected);
}

const copyTiles = inTurn(async (cut: boolean) => {
  const floating = (!cut || mayChangeMap()) && lifted();
  if (!floating) return;
  const document = useDocuments().activeId!;
  await navigator.clipboard.writeText(await request('tiles.copy', { document, piece: floating.piece, cut }));
  // Only once the clipboard has them.
  if (cut) await request('tiles.remove', { document, label: 'Cut tiles', ...floating });
});

const deleteTiles = inTurn(async () => {
  const floating = mayChangeMap() && lifted();
  if (floating)
    await request('tiles.remove', { document: useDocuments().activeId!, label: 'Delete tiles', ...floating });
});

function isInView(point: Vec3): boolean {
  const projection = useTileSelection().context?.projection;
  const [x, y] = projection?.toScreen(point) ?? [-1, -1];
  return !projection || (x >= 0 && y >= 0 && x <= projection.width && y <= projection.height);
}

/** Where they were copied, if that is in view. Whatever else the clipboard holds is pasted as entities. */
const pasteTiles = inTurn(async (atPointer: boolean) => {
  const [viewport, { id: document, world, selection }] = [useViewport(), useDocuments().active!];
  const { id: entity, handle } = useTiles().target!;
  const text = await navigator.clipboard.readText();
  const middle = copiedMiddle(text);
  if (!middle) return selection.select(await request('edit.paste', { document, text }));
  const [x, y] = (atPointer && viewport.cursor) || viewport.centre;
  const at =
    atPointer || !isInView(middle) ? ([x, y, world.worldTransform(handle).position[2]] as const) : undefined;
  await useTileSelection().follow(request('tiles.paste', { document, entity: entity!, text, at }));
  if (!viewport.tool.startsWith('tiles.select')) viewport.tool = 'tiles.select';
});

export function pasteAtPointer(): Promise<void> {
  return pasteTiles(true);
}

export const reorientSelection = inTurn(async (how: Reorientation) => {
  const floating = mayChangeMap() && lifted();
  if (!floating) return;
  const { id: document, world } = useDocuments().active!;
  const piece = reorientPiece(world, floating.piece, how);
  await useTileSelection().follow(
    request('tiles.put', { document, label: REORIENT_LABELS[how], ...floating, piece }),
  );
});

export const fillSelection = inTurn(async () => {
  const [tiles, within] = [useTiles(), useTileSelection().current?.area];
  if (!within || !mayChangeMap()) return;
  const map = currentMap();
  const { column, row } = areaBlock(onMap(map, within));
  await request('tiles.paint', {
    ...{ document: useDocuments().activeId!, entity: tiles.target!.id!, label: 'Fill tiles' },
    ...{ shape: 'selection', within, origin: map.centreOf([column, row]), points: [] },
    ...{ ink: tiles.nextInk()!, terrains: [...(tiles.source?.terrains.values() ?? [])] },
  });
});

export const cropToSelection = inTurn(async () => {
  const { current } = useTileSelection();
  if (!current || !mayChangeMap()) return;
  const { column: left, row: top, columns, rows } = areaBlock(current.area);
  const edges = { left, top, right: left + columns, bottom: top + rows };
  await request('tiles.resize', {
    document: useDocuments().activeId!,
    entity: useTiles().target!.id!,
    edges,
    together: current.allLayers,
  });
});

function selectAll(): void {
  const [map, selection] = [currentMap(), useTileSelection()];
  selection.select(renumber(map.area, map.origin), selection.allLayers);
}

/** With a tile tool in hand, the Edit menu means tiles, not the map's entity. In the Hierarchy it means that still. */
export const TILE_EDITS: Takeover = {
  applies: () => useTileSelection().painting && !document.activeElement?.closest('[data-panel=hierarchy]'),
  runs: {
    'edit.cut': () => copyTiles(true),
    'edit.copy': () => copyTiles(false),
    'edit.paste': () => pasteTiles(false),
    'edit.pasteAsChild': pasteAtPointer,
    'edit.delete': deleteTiles,
    'edit.selectAll': selectAll,
    'edit.selectNone': () => useTileSelection().select([]),
  },
};
