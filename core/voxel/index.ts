export * from './builtin-blocks';
export * from './terrain';
export * from './tile-set';
export * from './voxels';
