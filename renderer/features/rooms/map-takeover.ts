import { on, runAction, type Takeover } from '../../shell/app';
import { nudgeRooms, openRoom, removeRooms, renameRooms } from './commands';
import { useRooms } from './store';

const NUDGES = { Left: [-1, 0], Right: [1, 0], Up: [0, 1], Down: [0, -1] } as const;

/** What the editor's ordinary actions do on a world map. */
export function mapTakeover(): Takeover {
  const store = useRooms();
  const nudges = Object.entries(NUDGES).flatMap(([name, direction]) => [
    [`view.nudge${name}`, () => nudgeRooms(direction, false)],
    [`view.nudge${name}Far`, () => nudgeRooms(direction, true)],
  ]);

  return {
    applies: () => store.map !== undefined,
    disables:
      /^(entity\.(?!locked|hidden)|arrange\.|tool\.|tiles\.|rules\.|prefabs\.|builder\.|asset\.addSprite|edit\.(pasteAsChild|selectChildren)|view\.(3d|camera|snap|colliders)|play\.fromCursor)/,
    runs: {
      ...(Object.fromEntries(nudges) as Takeover['runs']),
      'edit.rename': renameRooms,
      'edit.delete': removeRooms,
      'edit.selectAll': () => store.map!.selection.select(store.floor.map(({ id }) => id)),
    },
  };
}

/** A game starts in a room: the selected one, or else the map's. One that runs is stopped as anywhere. */
export function playTakeover(): Takeover {
  const store = useRooms();
  let playing = false;
  on('play.state', ({ state }) => (playing = state !== 'stopped'));
  return {
    applies: () => store.map !== undefined && !playing,
    runs: {
      async 'play.toggle'() {
        await openRoom(store.selected.at(-1) ?? store.start ?? store.floor.find(({ failure }) => !failure));
        if (!store.map) await runAction('play.toggle');
      },
    },
  };
}
