export { newEntityId } from '../base/ids';
