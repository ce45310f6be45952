/** Kiln never writes what it would refuse to open. The writer sees to the limits on text, and this to the rest. */
import { isFlow, type Flow } from '../base/flow';
import { KilnError } from '../base/problem';
import { readDocument, type SceneDocument } from '../document';
import { findFaults } from '../document/validate';
import { concatBytes, sizeOf } from '../json/text';
import { checkExpansion, type PrefabSource } from './expand';

/** Text up to this size is always read back. */
const SMALL_BYTES = 256 * 1024;

/** Throws unless `content` would open as `file`. A large one is judged by `document`, which it was written from. */
export function checkOpens(
  file: string,
  content: readonly Uint8Array[] | Flow,
  prefabs: PrefabSource,
  document?: SceneDocument,
): void {
  const large = isFlow(content) || sizeOf(content) > SMALL_BYTES;
  if (document && large && isSound(document, prefabs)) return;
  try {
    checkExpansion(readDocument(concatBytes(content), { file }).document.entities, prefabs);
  } catch (error) {
    if (!(error instanceof KilnError)) throw error;
    const message = `Kiln could not open ${file} again, so it has not written it. ${error.message}`;
    throw new KilnError(error.code, message, { file, entity: error.place.entity });
  }
}

function isSound(document: SceneDocument, prefabs: PrefabSource): boolean {
  try {
    // What instances share here, they may not share once they have been read from a file.
    checkExpansion(document.entities, prefabs, { sharing: false });
    return findFaults(document).next().done === true;
  } catch {
    return false;
  }
}
