export * from './clipboard';
export * from './components';
export { duplicateEntities } from './copy';
export { newEntityId } from '../base/ids';
export * from './in-front';
export * from './order';
export * from './reparent';
export * from './settings';
export * from './structure';
