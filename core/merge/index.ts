export { describeConflict, describePlace } from './conflicts';
export { mergeToFile, type MergedFile } from './files';
export { mergeOfferingBoth } from './keep-both';
export { MARKER_SIZE, readMarked, readMarkers } from './markers';
export { mergeDocuments } from './merge';
export { mergeRules, mergeRulesToText, NO_RULES } from './rules';
export type { Choice, Chooser, Conflict, MergeResult, MergeSides, Side } from './types';
