import { session, type Session } from 'electron';
import { PAGE_FILES } from '../export/page';

/** Never looked up: every request for it is answered in this process. */
const ORIGIN = 'https://play.kiln.invalid';
export const PAGE_URL = `${ORIGIN}/${PAGE_FILES.page}`;

// Scripts are compiled in the page, hence eval. The sandbox denies it an origin, frames' globals and storage.
const POLICY = [
  "default-src 'none'",
  `script-src ${ORIGIN} 'unsafe-eval'`,
  "style-src 'unsafe-inline'",
  'img-src data: blob:',
  "form-action 'none'",
  'sandbox allow-scripts',
].join('; ');

let sessions = 0;

/** A browser session that can reach one game's page and nothing else. */
export class SealedSession {
  readonly session: Session = session.fromPartition(`kiln-play-${sessions++}`, { cache: false });
  page: ReadonlyMap<string, Uint8Array> = new Map();

  constructor() {
    const { protocol, webRequest } = this.session;
    protocol.handle('https', ({ url }) => this.serve(url));
    webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: !url.startsWith(`${ORIGIN}/`) }));
    this.session.setPermissionRequestHandler((_contents, _name, answer) => answer(false));
    this.session.setPermissionCheckHandler(() => false);
    this.session.setSpellCheckerLanguages([]);
    this.session.setSpellCheckerEnabled(false);
    this.session.on('will-download', (event) => event.preventDefault());
  }

  private serve(url: string): Response {
    const name = url.slice(ORIGIN.length + 1);
    const bytes = this.page.get(name);
    if (!bytes) return new Response(null, { status: 404 });
    const type = name === PAGE_FILES.page ? 'text/html' : 'text/javascript';
    return new Response(bytes as Uint8Array<ArrayBuffer>, {
      headers: {
        'Content-Type': `${type}; charset=utf-8`,
        'Content-Security-Policy': POLICY,
        'X-DNS-Prefetch-Control': 'off',
      },
    });
  }
}
