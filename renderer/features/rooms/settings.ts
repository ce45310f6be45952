import { storedSettings } from '../../kit/storage';

/** `template` is the scene that the last new room was copied from. */
export const roomSettings = storedSettings('rooms.settings', { neighbours: true, template: '' });
