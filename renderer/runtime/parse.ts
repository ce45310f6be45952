import { KilnError } from '../../core/base/problem';
import { DocumentDecoder } from '../../core/document/decode';
import { documentKindOf, FORMAT_VERSION } from '../../core/document/kind';
import type { SceneDocument } from '../../core/document/types';
import { findFaults } from '../../core/document/validate';
import { decodeText } from '../../core/json/text';
import { objectAt, type Json } from '../../core/json/value';

/** `readDocument` less its own JSON reader and the migrations, which are a third of its weight. */
export function parseDocument(
  bytes: Uint8Array,
  file: string,
  kind = documentKindOf(file) ?? 'scene',
): SceneDocument {
  try {
    const root = objectAt(JSON.parse(decodeText(bytes)) as Json);
    if (root.format_version !== FORMAT_VERSION[kind])
      throw new Error(
        `Its format_version is not ${FORMAT_VERSION[kind]}. Save an older ${kind} in Kiln to upgrade it.`,
      );
    const document = new DocumentDecoder().finish(root, kind);
    for (const fault of findFaults(document)) throw fault;
    return document;
  } catch (error) {
    throw new KilnError('unreadable-document', `"${file}" cannot be read. ${(error as Error).message}`, {
      file,
    });
  }
}
