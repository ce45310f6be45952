import { readFileSync } from 'node:fs';
import { KilnError } from '../../core/base/problem';
import type { GameFiles } from '../../core/export';
import type { ExportFormat } from '../../core/export/listed';
import type { PageGame } from '../../core/play/page';
import { fileNameOf, type ProjectFiles } from '../../core/project';
import { appPath } from '../paths';
import type { Export } from './folder';

const GAME_PREFIX = 'globalThis.kilnGame = ';
export const PAGE_FILES = { page: 'index.html', game: 'kiln-game.js', player: 'kiln-player.js' } as const;

function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function pageHtml(scene: string): string {
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>${escapeHtml(fileNameOf(scene).replace(/\.(scene(\.json)?|prefab)$/i, ''))}</title>
    <link rel="icon" href="data:," />
    <style>
      html, body { height: 100%; margin: 0; overflow: hidden; background: #000; color: #fff; }
      canvas { position: absolute; inset: 0; margin: auto; outline: none; touch-action: none; }
      [role='alert'] { position: fixed; inset: auto 0 0; margin: 0; padding: 12px 16px; background: #7a1f2b; font: 14px system-ui; }
    </style>
  </head>
  <body>
    <script src="${PAGE_FILES.game}"></script>
    <script src="${PAGE_FILES.player}"></script>
  </body>
</html>
`;
}

/** The page that plays a game. Its data comes as a script, because a page opened from disk cannot fetch. */
export function gamePage({ scene, files }: GameFiles, editor?: PageGame['editor']): Map<string, Uint8Array> {
  const game: PageGame = {
    scene,
    files: [...files].map(([path, bytes]) => [path, Buffer.from(bytes).toString('base64')]),
    editor,
  };
  return new Map([
    [PAGE_FILES.page, Buffer.from(pageHtml(scene))],
    [PAGE_FILES.game, Buffer.from(`${GAME_PREFIX}${JSON.stringify(game)};\n`)],
    [PAGE_FILES.player, readFileSync(appPath('out/player', PAGE_FILES.player))],
  ]);
}

/** What `gatherExport` gave, ready for a folder. */
export function gameExport(game: GameFiles, format: ExportFormat): Export {
  const files = new Map(game.files);
  for (const [path, bytes] of format === 'web' ? gamePage(game) : []) {
    if (files.has(path))
      throw new KilnError('export-folder', `The game uses a file named "${path}", as the page does.`);
    files.set(path, bytes);
  }
  return { name: game.scene, files };
}

/** What a web export wrote to this folder. Its page has a copy of every file, which serves where it left no record. */
export function filesOfPage(folder: ProjectFiles): Map<string, Uint8Array> {
  try {
    const [data, player] = [folder.read(PAGE_FILES.game)!, folder.read(PAGE_FILES.player)];
    const { scene, files } = JSON.parse(
      Buffer.from(data).toString().slice(GAME_PREFIX.length, -2),
    ) as PageGame;
    return new Map<string, Uint8Array>([
      ...files.map(([path, base64]) => [path, Buffer.from(base64, 'base64')] as const),
      [PAGE_FILES.page, Buffer.from(pageHtml(scene))],
      [PAGE_FILES.game, data],
      [PAGE_FILES.player, player ?? new Uint8Array()],
    ]);
  } catch {
    return new Map();
  }
}
