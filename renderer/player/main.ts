// The entry of the one bundle that plays a game, under the editor and in an exported page alike.
import { fromBase64 } from '@exodus/bytes/base64.js';
import { formatProblem, toProblem, type Problem } from '../../core/base/problem';
import { REPORT_PREFIX, type PageGame, type PlayerReport } from '../../core/play/page';
import { MemoryFiles } from '../../core/project';
import { redirectConsole } from './console';
import { Player } from './player';

const page = globalThis as { kilnGame?: PageGame; kilnPlayer?: Player };
const { scene, files, editor } = page.kilnGame!;
/** Taken before the console is redirected. */
const { info } = console;

function report(message: PlayerReport): void {
  if (editor) info(REPORT_PREFIX + JSON.stringify(message));
  else if ('problem' in message) showProblem(message.problem);
}

function showProblem(problem: Problem): void {
  console[problem.severity === 'error' ? 'error' : 'warn'](formatProblem(problem));
  if (problem.severity !== 'error' || document.querySelector('[role=alert]')) return;
  const alert = Object.assign(document.createElement('p'), {
    role: 'alert',
    textContent: formatProblem(problem),
  });
  document.body.append(alert);
}

async function play(): Promise<void> {
  const project = new MemoryFiles();
  for (const [path, content] of files) project.set(path, fromBase64(content));
  const player = (page.kilnPlayer = await Player.open(project, scene, {
    startAt: editor?.startAt,
    mayAutoplay: !!editor,
    report,
  }));
  if (editor) player.engine.timeScale = editor.timeScale;
  if (editor) redirectConsole((log) => report({ log }));
  player.start();
}

// WebRTC is the one way to the network that a session's request filter does not see.
if (editor)
  for (const name of ['RTCPeerConnection', 'webkitRTCPeerConnection'])
    Reflect.deleteProperty(globalThis, name);
play().catch((error: unknown) => report({ problem: toProblem(error), fatal: true }));
