export * from './arrange';
export * from './neighbours';
export * from './rect';
export * from './room';
export * from './world-map';
