export { describeConflict } from './conflicts';
export { mergeToText } from './files';
export { mergeOfferingBoth } from './keep-both';
export { readMarkers } from './markers';
export { mergeDocuments } from './merge';
export type { Choice, Chooser, Conflict, MergeResult, MergeSides, Side } from './types';
