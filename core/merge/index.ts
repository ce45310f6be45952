export { describeConflict, describePlace } from './conflicts';
export { mergeToText } from './files';
export { mergeOfferingBoth } from './keep-both';
export { MARKER_SIZE, readMarkers } from './markers';
export { mergeDocuments } from './merge';
export { mergeRulesToText } from './rules';
export type { Choice, Chooser, Conflict, MergeResult, MergeSides, Side } from './types';
