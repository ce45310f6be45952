import { readFileSync } from 'node:fs';
import type { GameFiles } from '../../core/export';
import type { PageGame } from '../../core/play/page';
import { fileNameOf } from '../../core/project';
import { appPath } from '../paths';

export const PAGE_FILES = { page: 'index.html', game: 'kiln-game.js', player: 'kiln-player.js' } as const;

function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** The page that plays a game. Its data comes as a script, because a page opened from disk cannot fetch. */
export function gamePage({ scene, files }: GameFiles, editor?: PageGame['editor']): Map<string, Uint8Array> {
  const game: PageGame = {
    scene,
    files: [...files].map(([path, bytes]) => [path, Buffer.from(bytes).toString('base64')]),
    editor,
  };
  const html = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>${escapeHtml(fileNameOf(scene).replace(/\.(scene(\.json)?|prefab)$/i, ''))}</title>
    <link rel="icon" href="data:," />
    <style>
      html, body { height: 100%; margin: 0; overflow: hidden; background: #000; color: #fff; }
      canvas { display: block; outline: none; touch-action: none; }
      [role='alert'] { position: fixed; inset: auto 0 0; margin: 0; padding: 12px 16px; background: #7a1f2b; font: 14px system-ui; }
    </style>
  </head>
  <body>
    <script src="${PAGE_FILES.game}"></script>
    <script src="${PAGE_FILES.player}"></script>
  </body>
</html>
`;
  return new Map([
    [PAGE_FILES.page, Buffer.from(html)],
    [PAGE_FILES.game, Buffer.from(`globalThis.kilnGame = ${JSON.stringify(game)};\n`)],
    [PAGE_FILES.player, readFileSync(appPath('out/player', PAGE_FILES.player))],
  ]);
}
