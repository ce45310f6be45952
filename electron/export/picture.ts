/** Pictures are drawn by a second Kiln that has no window and needs no display: `picture-page.ts` is its side. */
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { KilnError, type Problem } from '../../core/base/problem';
import type { PageAnswer, PagePlan, PicturePlan } from '../../core/export/picture-plan';
import { appPath } from '../paths';
import { writeFileAtomically } from '../project/atomic-write';
import { writing } from '../project/file-errors';
import { realPath } from '../project/locate';
import { findEditor, sandboxFlags, SOFTWARE_GL_FLAGS } from '../runtime';

/** Names the folder that holds the plan, and takes the answer. */
export const PICTURE_FOLDER = 'KILN_PICTURE_FOLDER';
export const PLAN_FILE = 'plan.json';
export const ANSWER_FILE = 'answer.json';

async function ask(plan: PagePlan): Promise<PageAnswer> {
  const [program] = findEditor('Drawing a picture');
  const folder = fs.mkdtempSync(join(tmpdir(), 'kiln-picture-'));
  try {
    fs.writeFileSync(join(folder, PLAN_FILE), JSON.stringify(plan));
    const { ELECTRON_RUN_AS_NODE: _asNode, ...env } = process.env;
    // In software, the picture is the same whatever the machine's GPU.
    const flags = [...sandboxFlags(), ...SOFTWARE_GL_FLAGS, `--user-data-dir=${join(folder, 'data')}`];
    if (process.platform === 'linux') flags.push('--ozone-platform=headless');
    const stopped = await promisify(execFile)(program, [appPath(), ...flags], {
      env: { ...env, [PICTURE_FOLDER]: folder },
      maxBuffer: Infinity,
    }).catch((error: { stderr?: string; message: string }) => ({ stderr: error.stderr || error.message }));
    const answer = join(folder, ANSWER_FILE);
    if (fs.existsSync(answer)) return JSON.parse(fs.readFileSync(answer, 'utf8')) as PageAnswer;
    const cause = stopped.stderr.trim().split('\n').at(-1);
    throw new KilnError('picture-failed', `Electron stopped before it had drawn the picture: ${cause}`);
  } finally {
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Answers with the problems. With any error among them, nothing is written. */
export async function writePicture(
  plan: PicturePlan,
  root: string,
  out: string,
): Promise<readonly Problem[]> {
  const used = [...plan.files.keys()].find((path) => realPath(join(root, path)) === realPath(out));
  if (used !== undefined)
    throw new KilnError('picture-target', `The scene uses ${used}, so the picture cannot go there.`);
  const files = [...plan.files].map(
    ([path, bytes]) => [path, Buffer.from(bytes).toString('base64')] as const,
  );
  const { png, problems } = await ask({ ...plan, files });
  if (png !== undefined) {
    writing(out, () => fs.mkdirSync(dirname(resolve(out)), { recursive: true }));
    writeFileAtomically(realPath(out), [Buffer.from(png, 'base64')]);
  }
  return problems;
}
