export { describePath } from './decode';
export { isEmptyOverride } from './entity-writer';
export { documentKindOf, emptyDocument, FORMAT_VERSION } from './kind';
export { DocumentLocator } from './locate';
export { readDocument, type ReadOptions, type ReadResult } from './read';
export type * from './types';
export { isValidId, validateDocument } from './validate';
export { canonicalBytes, canonicalPieces, DocumentWriter, writeDocument } from './write';
