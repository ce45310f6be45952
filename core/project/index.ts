export * from './file-index';
export * from './files';
export * from './memory-files';
export * from './names';
export * from './paths';
export * from './sounds';
