import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export type FileTree = Readonly<Record<string, string | Uint8Array>>;

export function writeTree(folder: string, files: FileTree): void {
  for (const [path, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(folder, path)), { recursive: true });
    fs.writeFileSync(join(folder, path), content);
  }
}

/** A new folder holding `files`, which the end of the test run removes. */
export function temporaryFolder(files: FileTree = {}): string {
  const folder = fs.realpathSync(fs.mkdtempSync(join(process.env.KILN_TEST_FOLDER ?? tmpdir(), 'kiln-')));
  writeTree(folder, files);
  return folder;
}

/** Called once before a test run; answers with its clean-up. */
export default function setUpFolders(): () => void {
  const folder = temporaryFolder();
  process.env.KILN_TEST_FOLDER = folder;
  return () => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
}
