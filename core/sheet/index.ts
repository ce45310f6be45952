export * from './types';
export { cellName, sheetAnchor, sheetBorder, sheetFrames, sheetPathsOf, WHOLE_IMAGE } from './frames';
export { checkImageSize, checkPixelSize, declaredSize } from './image-size';
export { MAX_SHEET_CELLS, readSheet, sheetFault } from './read';
export { writeSheet } from './write';
