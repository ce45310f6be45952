import { reactive, watch } from 'vue';
import { recall, remember } from '../../kit/storage';

const KEY = 'rooms.settings';
/** `template` is the scene that the last new room was copied from. */
const DEFAULTS = { neighbours: true, template: '' };

export const roomSettings = reactive({ ...DEFAULTS, ...recall<typeof DEFAULTS>(KEY) });
watch(roomSettings, () => remember(KEY, roomSettings));
