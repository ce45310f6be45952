export * from './compose';
export * from './quaternion';
export * from './tidy';
export * from './transform';
export * from './transform2d';
export * from './vector';
