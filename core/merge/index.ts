export { describeConflict } from './conflicts';
export { mergeToText } from './files';
export { readMarkers } from './markers';
export { mergeDocuments } from './merge';
export type { Chooser, Conflict, MergeResult, MergeSides, Side } from './types';
