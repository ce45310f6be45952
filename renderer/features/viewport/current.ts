import { shallowRef } from 'vue';
import type { Stage } from './stage';

/** The viewport's stage, while its panel is open. */
export const currentStage = shallowRef<Stage>();
