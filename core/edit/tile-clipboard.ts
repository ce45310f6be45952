/** A piece on the clipboard is JSON that names no open document, so it can be pasted into any scene. */
import { z } from 'zod';
import { KilnError } from '../base/problem';
import { finish } from '../base/steps';
import { tilemap } from '../components';
import type { DocumentKind } from '../document/types';
import { cellRuns } from '../fields';
import { joinSpans, renumber, type Cell, type Span } from '../grid';
import type { Transaction } from '../history';
import { getKey, numberOf } from '../json/value';
import type { Vec3 } from '../math';
import { fileNameOf } from '../project';
import {
  carrySpans,
  layerCells,
  middleOf,
  movePiece,
  onMap,
  poseOf,
  putDown,
  readerOf,
  TileReader,
} from '../tiles';
import type { Floating, Piece } from '../tiles';
import { closest, displayName, type Handle, type World } from '../world';
import { copyText, pasteEntities, readClipboard, type ClipboardContext } from './clipboard';
import { listLast } from './in-front';
import { layersOf } from './layers';
import { parentForNew } from './structure';

const FORMAT = '{"kiln_tiles":1,';

const POINT = z.tuple([z.number(), z.number(), z.number()]);
/** Cells by their lasting addresses, with where in the world the address 0, 0 lay. */
const PLACED = z.object({
  zero: POINT,
  cells: z.record(z.string(), z.string()),
});
const COPIED = z.object({
  path: z.string(),
  cut: z.boolean(),
  middle: POINT,
  area: PLACED.extend({ id: z.string() }),
  layers: z.array(PLACED.extend({ id: z.string(), name: z.string(), art: z.string() })),
  /** Each text holds the children of one parent, and `orders` their places among its children. */
  groups: z.array(
    z.object({ parent: z.string().optional(), text: z.string(), orders: z.record(z.string(), z.number()) }),
  ),
});

/** Where in the world the tiles on the clipboard lay. Undefined if it holds something else. */
export function copiedMiddle(text: string): Vec3 | undefined {
  return text.startsWith(FORMAT) ? readCopied(text).middle : undefined;
}

/** Tiles mean the same only on maps that agree in this. */
function artOf({ world, handle }: TileReader): string {
  const texture = tilemap.of(world.get(handle).components)?.texture;
  return texture === undefined ? 'values' : `tiles of ${fileNameOf(texture)}`;
}

export function copyPiece(world: World, context: ClipboardContext, piece: Piece, cut: boolean): string {
  const zeroOf = (map: TileReader): [number, number, number] => [
    ...map.centreOf([-map.grid.left, -map.grid.top]),
  ];
  const lead = readerOf(world, piece.map);
  const families = new Map<Handle | undefined, Handle[]>();
  for (const { handle, parent } of piece.entities.map(({ entity }) => world.get(world.require(entity))))
    families.set(parent, [...(families.get(parent) ?? []), handle]);
  const copied: z.infer<typeof COPIED> = {
    path: context.path,
    cut,
    middle: [...lead.centreOf(middleOf(lead, piece.area))],
    area: {
      id: piece.map,
      zero: zeroOf(lead),
      cells: layerCells(
        '',
        piece.area.map((span) => ({ ...span, value: '' })),
      ).cells,
    },
    layers: piece.layers.map(({ entity, cells }) => {
      const map = readerOf(world, entity);
      return {
        id: entity,
        name: displayName(world.get(map.handle)),
        art: artOf(map),
        zero: zeroOf(map),
        cells,
      };
    }),
    groups: Array.from(families, ([parent, handles]) => ({
      parent: parent === undefined ? undefined : world.get(parent).id,
      text: finish(copyText(world, context, handles, cut)),
      orders: Object.fromEntries(
        handles
          .map((handle) => world.get(handle))
          .flatMap(({ id, editor }) => ('order' in editor ? [[id!, numberOf(editor.order) ?? 0]] : [])),
      ),
    })),
  };
  return FORMAT + JSON.stringify(copied).slice(1);
}

function readCopied(text: string): z.infer<typeof COPIED> {
  try {
    return COPIED.parse(JSON.parse(text));
  } catch {
    throw new KilnError('not-tiles', 'The clipboard holds no tiles to paste.');
  }
}

export function pastePiece(
  tx: Transaction,
  context: ClipboardContext & { readonly kind: DocumentKind },
  text: string,
  target: Handle,
  at?: Vec3,
): Floating {
  const { world } = tx;
  const { path, cut, area, layers, groups } = readCopied(text);
  const lead = new TileReader(world, target);
  const landed = <T extends Span>(map: TileReader, zero: Vec3, spans: readonly T[]): readonly T[] => {
    const from: Cell = [-map.grid.left, -map.grid.top];
    return renumber(carrySpans(map, onMap(map, spans), from, map.cellAt(zero)), map.origin);
  };

  let free = layersOf(world).flatMap(({ handle }) => TileReader.of(world, handle) ?? []);
  const homeOf = ({ id, name, art }: (typeof layers)[number]): TileReader => {
    const own = path === context.path ? world.find(id) : undefined;
    const alone = layers.length === 1 && id === area.id && groups.length === 0 && artOf(lead) === art;
    const named = free.find((map) => artOf(map) === art && displayName(world.get(map.handle)) === name);
    const home =
      (alone && lead) ||
      (own !== undefined && TileReader.of(world, own)) ||
      named ||
      (layers.length === 1 && lead);
    if (home && artOf(home) === art) return home;
    throw new KilnError(
      'no-tilemap',
      `The clipboard holds ${art}. Add a layer of them named "${name}" to paste them on.`,
    );
  };
  const cells = layers.map((layer) => {
    const map = homeOf(layer);
    free = free.filter(({ handle }) => handle !== map.handle);
    if (closest(world, map.handle, ({ editor }) => editor.locked === true))
      throw new KilnError(
        'locked',
        `"${displayName(world.get(map.handle))}" is locked. Unlock it to paste there.`,
      );
    return layerCells(world.get(map.handle).id!, landed(map, layer.zero, cellRuns(layer.cells)));
  });

  const entities = groups.flatMap(({ parent, text: scene, orders }) => {
    const above = parent === undefined || path !== context.path ? undefined : world.find(parent);
    const pasted = finish(
      pasteEntities(tx, context, readClipboard(scene), parentForNew(world, context.kind, above)),
    );
    const returns = cut && path === context.path;
    if (!returns) listLast(tx, pasted);
    else for (const handle of pasted) tx.setEditorKey(handle, 'order', getKey(orders, world.get(handle).id!));
    return pasted.map((handle) => ({
      entity: world.get(handle).id!,
      pose: poseOf(world, world.get(handle)),
    }));
  });

  const piece = {
    map: world.get(target).id!,
    area: joinSpans(landed(lead, area.zero, cellRuns(area.cells))),
    layers: cells,
    entities,
  };
  return putDown(tx, at ? movePiece(world, piece, lead.centreOf(middleOf(lead, piece.area)), at) : piece);
}
